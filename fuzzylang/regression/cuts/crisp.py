"""Least squares with crisp coefficients, which needs no starting values.

Coefficients in which the expression is linear are solved for exactly at each value of the others (variable
projection), so only those others are searched, and the size of the response does not matter.
"""

from collections.abc import Callable, Iterator

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.regression.columns import centers
from fuzzylang.regression.cuts.guesses import Guesses
from fuzzylang.regression.cuts.trials import Trials
from fuzzylang.solvers.marquardt import (
    EXACT_FIT,
    LEAST_DAMPING,
    Descent,
    damped_steps,
    descend,
    sums_of_squares,
)
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.lists import List

FAR = 2.0**60  # a coefficient so large that its term's values drown the rest of the expression
MANY_DECADES = 1e4  # a coefficient beyond this, or its inverse, may have many more decades to go
MOST_ROUNDS = 20  # of fresh guesses; in a long curved valley each would gain a little, without end
VALUES_AT_ONCE = 65_536
TIE = 1e-4  # fits whose errors differ by less than this share are equally good


def linear_coefficients(trials: Trials) -> Mask:
    """A largest set of coefficients in which, taken together, the expression is linear."""
    start = trials.curve.start
    direction = np.random.default_rng(0).uniform(1, 2, len(start))
    distances = np.array([0, FAR, -FAR, 1e9, 1e4, 1, -1, 1e-4, 1e-9])[:, None]

    def slope(chosen: Mask, others: Floats = start) -> Floats | None:
        values = trials.crisp_values(np.where(chosen, distances * direction, others))
        line = values[0] + distances / FAR * (values[1] - values[0])
        straight = np.abs(values - line) <= 1e-9 * (np.abs(values) + np.abs(values[0])).max(axis=1)[:, None]
        return values[1] - values[0] if straight.all() else None

    linear = np.ones(len(start), dtype=bool)
    if slope(linear) is not None:
        return linear
    linear[:] = False
    untried = list(np.eye(len(start), dtype=bool))
    # A term as small as exp(-0.3 * year) shows only once the other linear terms are 0.
    for zeroed in False, True:
        drowned = []
        for alone in untried:
            change = slope(alone, np.where(linear & zeroed, 0, start))
            if change is not None and not change.any():
                drowned.append(alone)
            elif change is not None and (not linear.any() or slope(linear | alone) is not None):
                linear |= alone
        untried = drowned
    return linear


class Projection:
    """The fit of one part of the values, such as their centers, given the nonlinear coefficients."""

    def __init__(self, trials: Trials, linear: Mask, read: Callable[[List], Floats] = centers) -> None:
        self.trials = trials
        self.linear = linear
        self._read = read
        self._target = read(trials.curve.response)

    def solve(self, nonlinear: Floats) -> tuple[Floats, Floats]:
        """For each row of nonlinear coefficients, all the coefficients and their residuals."""
        count, size = len(nonlinear), int(self.linear.sum())
        points = np.empty((count, size + 1, len(self.linear)))
        points[..., ~self.linear] = nonlinear[:, None]
        points[..., self.linear] = FAR * np.eye(size + 1, size)
        values = self.trials.crisp_values(points.reshape(-1, len(self.linear)), self._read)
        systems = values.reshape(count, size + 1, -1).mT / self.trials.scale
        systems[..., :size] = (systems[..., :size] - systems[..., size:]) / FAR
        systems[..., size] -= self._target / self.trials.scale
        rejected = ~np.isfinite(systems.sum(axis=(1, 2)))
        systems[rejected] = 0
        solved = damped_steps(systems, LEAST_DAMPING)
        residuals = np.einsum("snk,sk->sn", systems[..., :size], solved) + systems[..., size]
        residuals[rejected] = np.nan
        points[:, size, self.linear] = solved
        return points[:, size], residuals

    def residuals(self, nonlinear: Floats) -> Iterator[Floats]:
        yield self.solve(nonlinear)[1]

    def improve(self, nonlinear: Floats, iterations: int = 100, damping: float = 1e-4) -> Descent:
        floor: Floats = 1e-3 * np.where(nonlinear == 0, 1, np.abs(nonlinear)).min(axis=0)

        def steps(points: Floats) -> Floats:
            return 1e-8 * np.maximum(np.abs(points), floor)

        return descend(
            self.residuals, nonlinear, steps, damping=damping, tolerance=1e-7, iterations=iterations
        )

    def _improve_in_decades(self, nonlinear: Floats) -> Floats:
        """Go on in the logarithms of huge or tiny coefficients.

        For `1 / (1 + A * exp(B * year))` the valley is straight in log A, and too curved to follow in A.
        """
        logarithms = np.log(np.abs(nonlinear) + (nonlinear == 0))
        is_far = np.abs(logarithms) > np.log(MANY_DECADES)
        if not is_far.any():
            return nonlinear

        def restored(points: Floats) -> Floats:
            return np.where(is_far, np.sign(nonlinear) * np.exp(np.minimum(points, 709)), points)

        found = descend(
            lambda points: self.residuals(restored(points)),
            np.where(is_far, logarithms, nonlinear),
            lambda points: 1e-9 * (np.abs(points) + (points == 0)),
        )
        return restored(found.points)

    def near(self, point: Floats) -> Floats:
        """The best coefficients downhill from these."""
        nonlinear = point[None, ~self.linear]
        if nonlinear.size:
            nonlinear = self._improve_in_decades(self.improve(nonlinear).points)
        points, residuals = self.solve(nonlinear)
        return points[0] if np.isfinite(residuals).all() else point

    def anywhere(self) -> Floats:
        """The best coefficients found from the curve's start and from many guesses."""
        curve = self.trials.curve
        size = int((~self.linear).sum())
        if curve.local or not size:
            return self.near(curve.start)
        guesses = Guesses(curve.inputs.take(curve.rows), curve.response)
        count, kept = min(200 * 3 ** (size - 1), 3000), min(6 * size - 2, 24)
        start = curve.start[None, ~self.linear]
        found = self._descend_from_best(start, guesses.draw(count, size), kept)
        # Often all but one coefficient are right, so each round guesses one afresh in the best fits.
        fruitless = 0
        for _ in range(MOST_ROUNDS):
            if fruitless == min(size - 1, 3) or found.costs.min() <= EXACT_FIT:
                break
            parents = found.points[np.argsort(found.costs)[guesses.generator.integers(kept // 2, size=count)]]
            parents[np.arange(count), np.arange(count) % size] = guesses.draw(count)
            again = self._descend_from_best(_preferred(found)[None], parents, kept)
            fruitless += bool(again.costs.min() >= found.costs.min() * (1 - TIE))
            found = again
        point = curve.start.copy()
        point[~self.linear] = _preferred(found)
        return self.near(point)

    def _descend_from_best(self, favourite: Floats, candidates: Floats, count: int) -> Descent:
        values = len(self.trials.curve.rows) * (1 + int(self.linear.sum()))  # for each candidate
        runs = blocks(len(candidates), max(VALUES_AT_ONCE // values, 1))
        costs = np.concatenate([sums_of_squares(self.residuals, candidates[run]) for run in runs])
        # Guesses that saturate the expression all cost the same, and one of them is enough.
        _, distinct = np.unique(np.round(np.log(costs + EXACT_FIT), 3), return_index=True)
        starts = np.concatenate([favourite, candidates[np.resize(distinct, count)]])
        return self.improve(starts, iterations=25, damping=0.05)


def _preferred(found: Descent) -> Floats:
    """The best point. Of equals, such as a wave's aliases, the first start's or else the smallest."""
    equals = found.costs <= found.costs.min() * (1 + TIE) + EXACT_FIT
    points = found.points[equals]
    point: Floats = points[0 if equals[0] else np.abs(points).prod(axis=1).argmin()]
    return point
