"""A linear or integer programme as matrices, and what a solver makes of it."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from fuzzylang.values.arrays import Floats, Indices, Mask


class Programme:
    """Minimise cost·x subject to row_lower ≤ A x ≤ row_upper and lower ≤ x ≤ upper.

    It is stated a block at a time, and A is held by rows with its zeros left out.
    """

    def __init__(self) -> None:
        self.cost = self.lower = self.upper = np.empty(0)
        self.integer: Mask = np.empty(0, dtype=bool)
        self._families: list[tuple[str, int, int]] = []
        self._blocks: list[tuple[Indices, Indices, Floats, Floats, Floats]] = []

    def variables(
        self,
        name: str,
        count: int,
        cost: ArrayLike = 0,
        lower: ArrayLike = -math.inf,
        upper: ArrayLike = math.inf,
        integer: bool = False,
        first: int = 1,
    ) -> Indices:
        """Add the variables `name_first`, `name_first+1` and so on, and give their places in x."""

        def extended(old: Floats, new: ArrayLike) -> Floats:
            return np.concatenate([old, np.full(count, new)])

        self.cost = extended(self.cost, cost)
        self.lower = extended(self.lower, lower)
        self.upper = extended(self.upper, upper)
        self.integer = np.concatenate([self.integer, np.full(count, integer)])
        self._families.append((name, first, count))
        return np.arange(len(self.cost) - count, len(self.cost))

    def constrain(
        self, *terms: tuple[ArrayLike, Indices], lower: ArrayLike = -math.inf, upper: ArrayLike = math.inf
    ) -> None:
        """Add the rows lower ≤ Σ factors · x[places] ≤ upper.

        Each term is (factors, places), which broadcast to one line of entries for each row. A variable
        may stand only once in a row.
        """
        pairs = [np.broadcast_arrays(np.asarray(factors, dtype=float), places) for factors, places in terms]
        factors, places = (np.hstack(part) for part in zip(*pairs, strict=True))
        kept = factors != 0
        row_lower, row_upper = (np.full(len(kept), end, dtype=float) for end in (lower, upper))
        self._blocks.append((kept.sum(axis=1), places[kept], factors[kept], row_lower, row_upper))

    def rows(self) -> "SparseRows":
        counts, places, factors, lower, upper = map(np.concatenate, zip(*self._blocks, strict=True))
        return SparseRows(np.concatenate([[0], np.cumsum(counts)]), places, factors, lower, upper)

    def names(self) -> list[str]:
        return [f"{name}_{first + k}" for name, first, count in self._families for k in range(count)]


class SparseRows(NamedTuple):
    starts: Indices
    places: Indices
    factors: Floats
    lower: Floats
    upper: Floats


class Solution(NamedTuple):
    status: Literal["optimal", "stopped", "infeasible", "failed"]
    values: Floats | None = None  # the best point found, if any
    bound: float = -math.inf  # what an integer programme's objective is proven not to go below
    duals: Floats | None = None  # for each row; only HiGHS, called directly, gives them
