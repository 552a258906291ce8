"""The error near one point, for a search that tries many small moves from it."""

from collections.abc import Callable

import numpy as np

from fuzzylang.regression.cuts.error import CutError
from fuzzylang.solvers.marquardt import linearise
from fuzzylang.values.arrays import Floats
from fuzzylang.values.tnorms import MIN

# Under any t-norm but `min` the error has kinks, which a sample must be larger to show.
SAMPLE_ROWS, KINKED_ROWS = 50, 500


def sample_for(error: CutError) -> CutError:
    """The error on enough rows to show how it curves, or the error itself if fewer rows would save little."""
    count = SAMPLE_ROWS if error.trials.curve.tnorm == MIN else KINKED_ROWS
    return error.sample(count) if error.trials.by_row and len(error.trials.curve.rows) > 2 * count else error


class Surroundings:
    """The error at nearby points is that of the tangent in all rows, plus what it misses in a sample."""

    def __init__(
        self, error: CutError, sample: CutError, steps: Callable[[Floats], Floats], here: Floats
    ) -> None:
        self.is_exact, self._sample = sample is error, sample
        self._tangent = _Tangent(error, here, steps(here))
        self._sample_tangent = self._tangent if self.is_exact else _Tangent(sample, here, steps(here))
        self.cost = self._tangent.cost
        counts = len(error.trials.curve.rows) / len(sample.trials.curve.rows)
        self._weight = counts * (sample.trials.scale / error.trials.scale) ** 2

    def costs(self, points: Floats) -> Floats:
        costs = self._sample(points)
        if self.is_exact:
            return costs
        return self._tangent.costs(points) + self._weight * (costs - self._sample_tangent.costs(points))

    def least_rise(self, old: Floats, new: Floats) -> Floats:
        """What these moves would add to the error, if it curved half as much as it does here.

        Most moves climb a wall, and this refuses them without evaluating the expression.
        """
        before, change = self._tangent.residuals(old), (new - old) @ self._tangent.slopes
        rises: Floats = np.einsum("ij,ij->i", change, 2 * before + change / 2)
        return rises


class _Tangent:
    """The linearised residuals, turned so that there is only one more of them than of variables."""

    def __init__(self, error: CutError, here: Floats, steps: Floats) -> None:
        (cost,), (triangle,) = linearise(error.residuals, here, steps)
        self.cost, self._here = float(cost), here
        self.slopes, self._residuals = triangle[:, :-1].T, triangle[:, -1]

    def residuals(self, points: Floats) -> Floats:
        residuals: Floats = self._residuals + (points - self._here) @ self.slopes
        return residuals

    def costs(self, points: Floats) -> Floats:
        costs: Floats = np.square(self.residuals(points)).sum(axis=1)
        return costs
