"""Where a search for fuzzy coefficients starts, and how far each of them must move to matter."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fuzzylang.regression.columns import centers, support
from fuzzylang.regression.cuts.crisp import Projection, linear_coefficients
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.trials import Trials, crisp
from fuzzylang.solvers.marquardt import linearise
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.lists import List


class Start(NamedTuple):
    points: Floats  # the paper's start, and others around the fit of the centers
    linear: Mask  # the coefficients in which the expression is linear
    units: Floats  # for each coefficient, the shift that moves the fit by the response's own size
    effects: Floats  # a triangle with the same angles between its columns as the coefficients' effects

    def steps(self, points: Floats) -> Floats:
        """Finite differences. A larger one rounds less, and a smaller one sees less of any curve."""
        sizes = np.maximum(np.abs(points[:, : len(self.units)]), self.units)
        steps = np.where(self.linear, 1e-7, 3e-8 * np.sqrt(self.units / sizes)) * sizes
        return np.tile(steps, points.shape[1] // len(self.units))


def find_start(error: CutError) -> Start:
    trials = error.trials.sample(100 + 20 * error.size)
    linear = linear_coefficients(trials)
    center = Projection(trials, linear).anywhere()
    ends = [Projection(trials, linear, read).near(center) for read in _end_readers(error.parts)]
    paper = as_point(np.sort([center, *ends], axis=0))
    units, effects = _sensitivity(error.trials, center)
    lo, hi = support(trials.curve.response, widest=True)
    even = np.tile(units, error.parts - 1) * np.mean(hi - lo) / trials.scale / (error.parts - 1) / error.size
    spreads = [share * each for each in (paper[error.size :], even) for share in (1, 1 / 4, 1 / 16)]
    others = [np.concatenate([center, each]) for each in (*spreads, 0 * even)]
    return Start(np.array([paper, *others]), linear, units, effects)


def as_point(corners: Floats) -> Floats:
    """From corners in rising order, by corner and then coefficient along the last two axes, to a point."""
    middle = corners.shape[-2] // 2
    gaps = np.diff(corners, axis=-2)[..., [1, 2, 0, 3] if middle == 2 else [0, 1], :]
    return np.concatenate([corners[..., middle : middle + 1, :], gaps], axis=-2).reshape(
        *corners.shape[:-2], -1
    )


def as_corners(point: Floats, parts: int) -> Floats:
    center, *spreads = point.reshape(parts, -1)
    lefts, rights = np.cumsum(spreads[0::2], axis=0), np.cumsum(spreads[1::2], axis=0)
    return np.vstack([center - lefts[::-1], center, center + rights])


def _end_readers(parts: int) -> Iterator[Callable[[List], Floats]]:
    for widest in (False, True)[: parts // 2]:
        for side in (0, 1):
            yield lambda values, widest=widest, side=side: support(values, widest)[side]  # type: ignore[misc]


def _sensitivity(trials: Trials, center: Floats) -> tuple[Floats, Floats]:
    """Each step is tuned to move the fit by about a millionth, which neither rounds away nor curves."""

    def values(points: Floats) -> Iterator[Floats]:
        for _, block in trials.blocks(points, crisp, lambda fitted: centers(fitted)[None]):
            yield block[:, 0] / trials.scale

    steps = 1e-6 * np.where(center == 0, 1, np.abs(center))
    for _ in range(6):
        effects = linearise(values, center[None], steps)[1][0, :-1, :-1] * steps
        moved = np.linalg.norm(effects, axis=0) / np.sqrt(len(trials.curve.rows))
        ratios = 1e-6 / np.maximum(moved, 1e-14)
        if ((ratios > 1e-3) & (ratios < 1e3)).all():
            break
        steps = np.maximum(steps * ratios, 1e-13 * np.abs(center))
    else:
        ratios = np.ones_like(steps)
    units = np.where(moved > 0, 1e6 * steps * ratios, np.abs(center) + (center == 0))
    return units, effects
