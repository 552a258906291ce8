"""Least absolute errors: a linear programme with few variables and many rows."""

import math
from typing import NamedTuple, Protocol

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.solvers import linear
from fuzzylang.solvers.programme import Programme, Solution
from fuzzylang.values.arrays import Floats, Indices, Mask

TOLERANCE = 1e-10
TIE_BREAK = 1e-7  # a cost that decides only among equal fits
DIRECT_ROWS = 600


class ImplicitMatrix(Protocol):
    """A matrix that need not be written out."""

    def __matmul__(self, x: Floats, /) -> Floats: ...

    def __getitem__(self, rows: Indices, /) -> Floats: ...


class LeastAbsolute(NamedTuple):
    """Minimise cost·x + Σᵢ maxₖ |targetₖᵢ − matrixₖᵢ·x| subject to sides·x ≥ floors.

    With one form k this is the usual sum of absolute errors. Scale the errors to about 1.
    """

    matrix: Floats  # forms × rows × variables
    target: Floats  # forms × rows
    cost: Floats
    sides: ImplicitMatrix
    floors: Floats

    def solve_plainly(self, solver: str | None) -> Floats:
        programme = Programme()
        x = programme.variables("x", len(self.cost), self.cost)
        add_absolute_errors(programme, "error", self.matrix, x, self.target)
        programme.constrain((self.sides[np.arange(len(self.floors))], x), lower=self.floors)
        return linear.solve(programme, solver)[x]

    def solve(self, jitter: Floats | float = 0) -> Floats:
        """The exact optimum, found the sooner the nearer it is to 0.

        A row's error is the largest of its signed forms. The *leader* is the largest at 0, and only the
        *rivals* closest behind their leaders enter the programme, with the nearest sides. That can only lower
        the objective, so its answer is exact once no other rival has overtaken and no other side is broken.
        `jitter` moves the target for this ranking alone.
        """
        ranked, rows = _signed(self.target + jitter), np.arange(self.target.shape[1])
        leaders = ranked.argmax(axis=0)
        signed = _signed(self.target)
        gaps = signed[leaders, rows] - signed
        lengths = np.sqrt(np.einsum("kij,kij->i", self.matrix, self.matrix))
        nearness = (ranked[leaders, rows] - ranked) / np.maximum(lengths, TOLERANCE)
        nearness[leaders, rows] = math.inf
        signs = np.zeros(self.target.shape)
        signs[leaders % len(signs), rows] = np.where(leaders < len(signs), -1, 1)
        gradient = self.cost + signs.ravel() @ self.matrix.reshape(signs.size, -1)
        count, most = 100 + 2 * math.isqrt(len(rows) * len(self.cost)), signed.size - len(rows)
        rivals, sides = np.zeros(signed.shape, dtype=bool), np.zeros(len(self.floors), dtype=bool)
        while True:
            checkpoint()
            rivals.flat[_least(nearness.ravel(), min(count, most))] = True
            sides[_least(-self.floors, min(count, len(sides)))] = True
            solution = self._solve_dual(gradient, leaders, rivals, gaps, np.flatnonzero(sides))
            whole = count >= max(most, len(sides))
            if solution.status == "optimal" or whole:
                x = linear.optimal(solution, solution.duals)[: len(self.cost)]
                if whole:
                    return x
                signed = _signed(self.target - self.matrix @ x)
                best_rival = signed.max(0, where=rivals, initial=-math.inf)
                leads = signed - np.maximum(signed[leaders, rows], best_rival)
                leads[leaders, rows] = 0
                overtaking = np.flatnonzero(leads > TOLERANCE)
                broken = np.flatnonzero(~sides & (self.sides @ x < self.floors - TOLERANCE))
                if not len(overtaking) + len(broken):
                    return x
                if len(overtaking) + len(broken) < count:
                    rivals.flat[overtaking] = sides[broken] = True
                    count += count // 8
                    continue
            count *= 3

    def _slopes(self, signed_forms: Indices, rows: Indices) -> Floats:
        negated, forms = np.divmod(signed_forms, len(self.matrix))
        slopes = self.matrix[forms, rows]
        slopes *= (2.0 * negated - 1)[:, None]
        return slopes

    def _solve_dual(
        self, gradient: Floats, leaders: Indices, rivals: Mask, gaps: Floats, sides: Indices
    ) -> Solution:
        """Each rival takes a share u ≥ 0 of its row from the leader, and each side has a price v ≥ 0.

        Minimise gaps·u + slacks·v so that the gradient vanishes. The multipliers are x.
        """
        forms, rows = np.nonzero(rivals)
        changes = self._slopes(leaders[rows], rows) - self._slopes(forms, rows)
        dual = Programme()
        shares = np.zeros(rivals.shape, dtype=np.intp)
        shares[rivals] = dual.variables("share", len(rows), gaps[rivals], 0, 1)
        prices = dual.variables("price", len(sides), -self.floors[sides], 0)
        dual.constrain(
            (changes.T, shares[rivals]), (self.sides[sides].T, prices), lower=gradient, upper=gradient
        )
        if len(self.matrix) > 1:
            contested = rivals.sum(axis=0) > 1
            dual.constrain((rivals.T[contested], shares.T[contested]), upper=1)
        solution = linear.attempt(dual)
        return solution._replace(duals=None if solution.duals is None else -solution.duals)


def _signed(errors: Floats) -> Floats:
    return np.concatenate([errors, -errors])


def _least(numbers: Floats, count: int) -> Indices:
    return np.argpartition(numbers, count - 1)[:count]


def least_absolute_fit(matrix: Floats, target: Floats, non_negative: bool, solver: str | None) -> Floats:
    """The x with the least Σ |target − matrix·x|, for columns of about 1 and a target in any units.

    Among equal fits, an x that must not be negative has the least sum.
    """
    x, jitter = _guess(matrix, target, non_negative), np.zeros(1)
    errors = target - matrix @ x
    unit, before = _typical(errors, target), math.inf
    if np.count_nonzero(np.abs(errors) < 1e-8 * unit) > DIRECT_ROWS + 20 * len(x) and not solver:
        # Many rows lie exactly on the fit, as with constant spreads. A fit to jittered data ranks them.
        jitter = np.random.default_rng(len(target)).uniform(-1e-3, 1e-3, len(target)) * unit
        x = least_absolute_fit(matrix, target + jitter, non_negative, None)
    sides, cost = np.eye(len(x))[: len(x) * non_negative], np.full(len(x), TIE_BREAK * non_negative)
    # Tolerances are relative to the errors at the start. So solve again if those were far larger.
    while unit < before / 100:
        step = LeastAbsolute(matrix[None], (target - matrix @ x)[None] / unit, cost, sides, -sides @ x / unit)
        x = x + unit * (step.solve_plainly(solver) if solver else step.solve(jitter / unit))
        unit, before = _typical(target - matrix @ x, target), unit
    return x


def _guess(matrix: Floats, target: Floats, non_negative: bool) -> Floats:
    checkpoint()
    rows, size = matrix.shape
    if rows <= DIRECT_ROWS + 20 * size:
        return np.zeros(size)
    sample = np.random.default_rng(0).choice(rows, rows // 8, replace=False)
    return least_absolute_fit(matrix[sample], target[sample], non_negative, None)


def _typical(errors: Floats, target: Floats) -> float:
    """The size of most errors, but well above the rounding of most targets."""
    sizes = np.maximum(np.abs(errors), 1e-4 * np.abs(target))
    return float(np.quantile(sizes[sizes > 0], 0.5, method="higher")) if sizes.any() else 1.0


def add_absolute_errors(
    programme: Programme, name: str, matrix: Floats, x: Indices, target: Floats
) -> Indices:
    """Add Σᵢ maxₖ |targetₖᵢ − matrixₖᵢ·x| to the objective, and give the variable for each row's error."""
    errors = programme.variables(name, target.shape[1], 1, 0)
    for form, goal in zip(matrix, target, strict=True):
        programme.constrain((form, x), (1, errors[:, None]), lower=goal)
        programme.constrain((form, x), (-1, errors[:, None]), upper=goal)
    return errors
