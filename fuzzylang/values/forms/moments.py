"""Integrals over the levels, from which the expected value and the centroid come."""

from functools import cache
from typing import NamedTuple

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.forms.form import Form, row_blocks
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.tabulated import level_at, level_slope
from fuzzylang.values.reals import Reals, binary_scale

_POINTS = 16  # one more than this in each panel, and every other one of them to judge the error
_MOST_SPLITS = 24


class Moments(NamedTuple):
    """Of the ends lo(α) and hi(α), measured from the center in units of the support's width."""

    center: Reals
    unit: Reals
    middle: Reals  # ∫ (lo + hi)/2 dα
    area: Reals  # ∫ (hi − lo) dα
    moment: Reals  # ∫ (hi² − lo²)/2 dα


def moments(form: Form) -> Moments:
    """Call it with NumPy's warnings off."""
    center = reals.midpoint(*form.core)
    # A power of two, so that scaling rounds nothing.
    unit = binary_scale(form.support[1] - form.support[0])
    if isinstance(form, LR):
        half_core = (form.core[1] - form.core[0]) / unit / 2
        left, right = form.left / unit, form.right / unit
        lean = right * form.right_shape.mean - left * form.left_shape.mean
        area = 2 * half_core + right * form.right_shape.mean + left * form.left_shape.mean
        squares = right * right * form.right_shape.mean_square - left * left * form.left_shape.mean_square
        return Moments(center, unit, lean / 2, area, half_core * lean + squares / 2)
    listed = form if form.dimensions else form.repeat(1)
    centers, units = np.atleast_1d(center, unit)
    integrals = np.empty((3, len(centers)))
    for rows in row_blocks(len(centers), _POINTS):
        integrals[:, rows] = _integrate(listed.take(rows), centers[rows], units[rows])
    return Moments(center, unit, *(integrals if form.dimensions else integrals[:, 0]))


def _integrate(form: Form, centers: Floats, units: Floats) -> Floats:
    """Each row's panels are halved until they agree with a coarser rule, which closes in on any kink."""
    nodes, fine, coarse = _rules()
    # Rounding is the limit for a narrow number far from zero.
    tolerances = (1e-10 if form.exact else 1e-6) + 8 * np.spacing(np.abs(centers)) / units
    totals = np.zeros((3, len(centers)))
    rows: Indices = np.tile(np.arange(len(centers)), 2)
    starts, width = np.repeat([0.0, 0.5], len(centers)), 0.5
    for split in range(_MOST_SPLITS + 1):
        positions = starts + width * nodes[:, None]
        lo, hi = ((end - centers[rows]) / units[rows] for end in form.take(rows).cuts(level_at(positions)))
        weights = width * level_slope(positions)
        values = np.stack([(lo + hi) / 2, hi - lo, (hi - lo) * (hi + lo) / 2]) * weights
        estimates = fine @ values
        rough = (np.abs(estimates - coarse @ values).max(axis=0) > tolerances[rows]) & (split < _MOST_SPLITS)
        np.add.at(totals.T, rows[~rough], estimates.T[~rough])
        if not rough.any():
            break
        width /= 2
        rows, starts = np.tile(rows[rough], 2), np.concatenate([starts[rough], starts[rough] + width])
    return totals


@cache
def _rules() -> tuple[Floats, Floats, Floats]:
    """Clenshaw–Curtis nodes on [0, 1], their weights, and the weights for every other node."""

    def weights(count: int) -> Floats:
        degrees = np.arange(count + 1)
        integrals = np.zeros(count + 1)
        integrals[::2] = 1 / (1 - degrees[::2] ** 2)
        return np.linalg.solve(np.cos(np.outer(degrees, degrees) * np.pi / count), integrals).astype(float)

    coarse = np.zeros(_POINTS + 1)
    coarse[::2] = weights(_POINTS // 2)
    return (1 - np.cos(np.arange(_POINTS + 1) * np.pi / _POINTS)) / 2, weights(_POINTS), coarse
