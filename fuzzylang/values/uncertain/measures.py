"""How well fitted memberships match observed ones: KB, S and SM.

With P and Q the areas under the two and A the area between them, KB = A/P, S = (P + Q − A)/(P + Q + A) and
SM = 1 − A/(P + Q). Areas are summed over the levels: at each, A is the length that just one cut covers.
"""

from typing import Any, NamedTuple

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.form import Form
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.shapes import LINEAR
from fuzzylang.values.forms.tabulated import level_at, level_slope
from fuzzylang.values.reals import Ends, Reals
from fuzzylang.values.uncertain.sets import layer_pairs, over_cuts

_POSITIONS = np.linspace(0, 1, 97)


class Measures(NamedTuple):
    """Each is a number or a list, and is missing where its denominator is zero."""

    kb: Any
    s: Any
    sm: Any


def fit_measures(observed: Any, fitted: Any) -> Measures:
    """For values of any numeric kind. For IFNs, each is the mean of that for μ and for 1 − ν."""
    layers = []
    with np.errstate(all="ignore"):
        for pair in layer_pairs(observed, fitted):
            p, q, between = _areas(*pair)
            between = np.minimum(between, p + q)
            layers.append([between / p, (p + q - between) / (p + q + between), 1 - between / (p + q)])
        means = np.mean(layers, axis=0)
    return Measures(*map(reals.as_value, np.where(np.isfinite(means), means, np.nan)))


def _areas(a: Form, b: Form) -> Reals:
    linear = all(isinstance(x, LR) and x.left_shape is x.right_shape is LINEAR for x in (a, b))
    positive_area = _under_line if linear else _under_curve

    def areas(p: Ends, q: Ends) -> Floats:
        lower, upper = p[0] - q[0], p[1] - q[1]
        ends = sum(positive_area(each) for each in (lower, -lower, upper, -upper))
        # Where the cuts lie apart, both of those differences have counted the gap between them.
        gaps = positive_area(p[0] - q[1]) + positive_area(q[0] - p[1])
        both = positive_area(p[1] - p[0]), positive_area(q[1] - q[0])
        return np.stack(np.broadcast_arrays(*both, np.maximum(ends - 2 * gaps, 0.0)))

    return over_cuts([(a, b)], np.array([0.0, 1.0]) if linear else level_at(_POSITIONS), areas, (3,))


def _under_line(heights: Floats) -> Floats:
    """∫ max(f, 0) dα for a linear f, from its values at 0 and 1."""
    low, high = heights.min(axis=0), heights.max(axis=0)
    return np.where(low >= 0, low + high, np.where(high <= 0, 0.0, high * (high / (high - low)))) / 2


def _under_curve(heights: Floats) -> Floats:
    """The same from f at `_POSITIONS`, by Simpson's rule, with each parabola cut where f changes sign."""
    weighted = heights * _WEIGHTS[:, None]
    start, middle, end = weighted[:-1:2], weighted[1::2], weighted[2::2]
    above = heights > 0
    whole = above[:-1:2] & above[1::2] & above[2::2]
    area = np.where(whole, start + 4 * middle + end, 0.0).sum(axis=0) / 3
    panel, row = np.nonzero((above[:-1:2] | above[1::2] | above[2::2]) & ~whole)
    start, middle, end = start[panel, row], middle[panel, row], end[panel, row]
    centre = heights[2 * panel + 1, row]
    for outer, near, far in (heights[2 * panel, row], start, end), (heights[2 * panel + 2, row], end, start):
        # From the panel's middle at t = 0 to one of its ends at t = 1.
        crossing = np.where((centre > 0) == (outer > 0), 0.0, centre / (centre - outer))
        limits = np.where(centre > 0, 0.0, crossing), np.where(outer > 0, 1.0, crossing)
        slope, bend = (near - far) / 4, (near + far - 2 * middle) / 6
        first, last = (t * (middle + t * (slope + t * bend)) for t in limits)
        area += np.bincount(row, last - first, len(area))
    return area + 0.0 * heights[0]  # type: ignore[no-any-return]


def _weights() -> Floats:
    """dα for one step, scaled so that Simpson's rule is exact for a constant."""
    slopes = level_slope(_POSITIONS)
    return slopes * 3 / (slopes[:-1:2] + 4 * slopes[1::2] + slopes[2::2]).sum()  # type: ignore[no-any-return]


_WEIGHTS = _weights()
