"""A check that a corner of a box is the top of its peak, which costs far less than a climb."""

from itertools import product

import numpy as np

from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.extension.simplex import Heights

_REACHES = np.array([1 / 2, 1 / 16, 1 / 1024, 1 / 65_536])  # in cells of the grid
_MOST_MISFIT = 0.25


def is_top(heights: Heights, places: Floats, cells: Floats, tolerances: Floats) -> Mask:
    """The places that are corners from which the function falls as a plane does, near and far.

    A ridge that rises from a corner, or a peak within its cell, bends that plane.
    """
    result: Mask = ((places == 0) | (places == 1)).all(axis=1)
    if not len(which := np.flatnonzero(result)):
        return result
    axes, corners = places.shape[1], places[which, None]
    directions = np.array(list(product((0.0, 1.0), repeat=axes))[1:])
    moves = np.vstack([np.zeros(axes), *np.multiply.outer(_REACHES, directions)])
    found = heights(which, corners + (1 - 2 * corners) * cells[which, None, None] * moves)
    drops = found[:, :1] - found[:, 1:]
    along_axes = (moves[1:] == _REACHES[0] * np.eye(axes)[:, None]).all(axis=2).argmax(axis=1)
    foretold = drops[:, along_axes] @ moves[1:].T / _REACHES[0]
    result[which] = (np.abs(drops - foretold) <= _MOST_MISFIT * foretold + tolerances[which, None]).all(
        axis=1
    )
    return result
