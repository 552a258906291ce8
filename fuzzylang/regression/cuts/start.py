"""Where a search for fuzzy coefficients starts, and how far each of them must move to matter."""

from functools import partial
from typing import NamedTuple

import numpy as np

from fuzzylang.regression.columns import support
from fuzzylang.regression.cuts.crisp import Projection, linear_coefficients
from fuzzylang.regression.cuts.effects import Effects, effects_at
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.trials import Trials
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.lists import List


class Start(NamedTuple):
    points: Floats  # the paper's start, and others around the fit of the centers
    center: Floats  # the fit of the centers
    linear: Mask  # the coefficients in which the expression is linear
    effects: Effects  # at `center`
    lone_spreads: Floats  # about what each spread would be if it alone gave the response's

    @property
    def units(self) -> Floats:
        return self.effects.units

    def steps(self, points: Floats) -> Floats:
        """Finite differences. A larger one rounds less, and a smaller one sees less of any curve."""
        sizes = np.maximum(np.abs(points[:, : len(self.units)]), self.units)
        steps = np.where(self.linear, 1e-7, 3e-8 * np.sqrt(self.units / sizes)) * sizes
        return np.tile(steps, points.shape[1] // len(self.units))


def crisp_sample(trials: Trials) -> Trials:
    """The rows on which crisp coefficients are sought."""
    return trials.sample(100 + 20 * len(trials.curve.names))


def find_start(error: CutError) -> Start:
    trials = crisp_sample(error.trials)
    linear = linear_coefficients(trials)
    center = Projection(trials, linear).anywhere()
    layers = (False, True) if error.read.intuitionistic else (False,)
    readers = [partial(_end, widest=widest, side=side) for widest in layers for side in (0, 1)]
    ends = [Projection(trials, linear, read).near(center) for read in readers]
    paper = as_point(np.sort([center, *ends], axis=0))
    effects = effects_at(error.trials, center)
    lo, hi = support(trials.curve.response, widest=True)
    sides = error.parts - 1
    # The spreads with which each side of each coefficient gives an equal part of the response's width.
    even = np.tile(effects.units, sides) * np.mean(hi - lo) / trials.scale / sides / error.size
    spreads = [share * each for each in (paper[error.size :], even) for share in (1, 1 / 4, 1 / 16)]
    others = [np.concatenate([center, each]) for each in (*spreads, 0 * even)]
    return Start(np.array([paper, *others]), center, linear, effects, even * error.size)


def as_point(corners: Floats) -> Floats:
    """From corners in rising order, by corner and then coefficient along the last two axes, to a point."""
    middle = corners.shape[-2] // 2
    gaps = np.diff(corners, axis=-2)[..., [1, 2, 0, 3] if middle == 2 else [0, 1], :]
    parts = np.concatenate([corners[..., middle : middle + 1, :], gaps], axis=-2)
    return parts.reshape(*corners.shape[:-2], -1)


def as_corners(point: Floats, parts: int) -> Floats:
    center, *spreads = point.reshape(parts, -1)
    lefts, rights = np.cumsum(spreads[0::2], axis=0), np.cumsum(spreads[1::2], axis=0)
    return np.vstack([center - lefts[::-1], center, center + rights])


def _end(values: List, widest: bool, side: int) -> Floats:
    return support(values, widest)[side]
