"""Distances between numeric values of any kind, from the differences between the ends of their cuts."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.overflow import finite
from fuzzylang.values.reals import Ends, Reals
from fuzzylang.values.uncertain.sets import layer_pairs, over_cuts


def d1(a: Any, b: Any, levels: int = 2) -> Any:
    return _distance(a, b, levels, lambda mu, wide: np.maximum(abs(mu), abs(wide)).max(axis=0))


def d2(a: Any, b: Any, levels: int = 2) -> Any:
    return _distance(a, b, levels, lambda mu, wide: (abs(mu - wide / 2) + abs(wide - mu / 2)).mean(axis=0))


def d3(a: Any, b: Any, levels: int = 2) -> Any:
    def summarise(mu: Floats, wide: Floats) -> Reals:
        return (abs(mu) + abs(wide) + np.maximum(abs(mu), abs(wide))).mean(axis=0) / 3

    return _distance(a, b, levels, summarise)


def hausdorff(a: Any, b: Any) -> Any:
    """Between the supports of μ."""
    return _distance(a, b, 1, lambda mu, _: abs(mu).max(axis=0))


def _distance(a: Any, b: Any, count: int, summarise: Callable[[Floats, Floats], Floats]) -> Any:
    """`summarise` gets the differences for μ and for 1 − ν: the lower ends at each level, then the upper."""

    def from_cuts(*cuts: Ends) -> Floats:
        layers = [
            np.concatenate([p[0] - q[0], p[1] - q[1]]) for p, q in zip(cuts[::2], cuts[1::2], strict=True)
        ]
        overflowed = np.isinf(layers[0]).any(axis=0) | np.isinf(layers[-1]).any(axis=0)
        return np.where(overflowed, np.inf, summarise(layers[0], layers[-1]))

    check_size(count, "the list of levels")
    levels = np.arange(count) / max(count - 1, 1)
    return reals.as_value(finite(over_cuts(layer_pairs(a, b), levels, from_cuts), "the distance"))
