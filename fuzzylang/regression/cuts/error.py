"""The squared error on cuts, as a function of the coefficients' centers and spreads.

With m levels α = 1/m, …, 1 it is (1/m) Σ_rows Σ_α α [(error of the lower end)² + (error of the upper end)²],
and for IFNs the mean of that for μ and for 1 − ν.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.regression.cuts.trials import BLOCK, Trials
from fuzzylang.solvers.marquardt import sums_of_squares
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.lists import List
from fuzzylang.values.tnorms import TNorm
from fuzzylang.values.uncertain import construct
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.ifn import IFN

POINTS_AT_ONCE = 256


class CutEnds:
    """Reads the ends of each value's cuts, which come with the square roots of their weights."""

    def __init__(self, level_count: int, intuitionistic: bool) -> None:
        self.levels = np.arange(1, level_count + 1) / level_count
        self.intuitionistic = intuitionistic
        curves = 1 + intuitionistic
        self.weights = np.tile(np.sqrt(self.levels / level_count / curves), 2 * curves)[:, None]

    def __call__(self, values: List) -> Floats:
        if not isinstance(values, Uncertain):
            return np.broadcast_to(np.asarray(values), (len(self.weights), lists.length(values)))
        if isinstance(values, IFN):
            return np.concatenate([*values.mu.cuts(self.levels), *values.wide.cuts(self.levels)])
        return np.concatenate(values.cuts(self.levels) * (1 + self.intuitionistic))


def cut_error(observed: List, fitted: List, level_count: int = 10) -> float:
    read = CutEnds(level_count, isinstance(observed, IFN) or isinstance(fitted, IFN))
    runs = blocks(lists.length(observed), BLOCK)
    errors = (read(lists.take(fitted, run)) - read(lists.take(observed, run)) for run in runs)
    return float(sum(np.square(read.weights * each).sum() for each in errors))


class CutError:
    """That error for a curve, in units of its response's scale.

    A point holds every coefficient's center, then the left spreads, then the right ones. For IFNs, how much
    further 1 − ν reaches on the left and on the right follow. All but the centers are at least 0.
    """

    def __init__(self, trials: Trials, read: CutEnds) -> None:
        self.trials = trials
        self.read = read
        self.size = len(trials.curve.names)
        self.parts = 5 if read.intuitionistic else 3
        response = trials.curve.response
        self._observed = read(response) if lists.length(response) <= BLOCK else None

    def sample(self, count: int) -> Self:
        trials = self.trials.sample(count)
        return self if trials is self.trials else type(self)(trials, self.read)

    def under(self, tnorm: TNorm) -> "CutError":
        return CutError(Trials(replace(self.trials.curve, tnorm=tnorm), self.trials.by_row), self.read)

    def quicker(self) -> "CutError":
        """The same but for the error of tables of cuts, if that is quicker to evaluate."""
        return self

    def coefficients(self, points: Floats) -> Sequence[List]:
        """For each coefficient, a list of its values at these points."""
        by_coefficient = points.reshape(len(points), self.parts, self.size).T
        return [self._triangles(parts) for parts in np.ascontiguousarray(by_coefficient)]

    def residuals(self, points: Floats) -> Iterator[Floats]:
        weights = self.read.weights / self.trials.scale
        for run, fitted in self.trials.blocks(points, self.coefficients, self.read):
            errors = np.subtract(fitted, self._observed_in(run), order="C")
            errors *= weights
            yield errors.reshape(len(points), -1)

    def __call__(self, points: Floats) -> Floats:
        runs = blocks(len(points), POINTS_AT_ONCE)
        return np.concatenate([sums_of_squares(self.residuals, points[run]) for run in runs])

    def _triangles(self, parts: Floats) -> List:
        center, left, right, *further = parts
        if not further:
            return lists.as_list(construct.fuzzy(center, left, right))
        return lists.as_list(construct.ifn(center, left, right, left + further[0], right + further[1]))

    def _observed_in(self, run: slice) -> Floats:
        if self._observed is None:
            return self.read(lists.take(self.trials.curve.response, run))
        return self._observed[:, run]
