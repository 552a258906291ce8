"""Many climbs at once by the simplex method of Nelder and Mead, which follows ridges and needs no slopes.

It moves in angles u with place = sin² u, so that a peak on the side of the unit box is like any other.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from fuzzylang.values.arrays import Floats, Indices

# From some climbs, and places by climb, point and axis, to heights by climb and point.
Heights: TypeAlias = Callable[[Indices, Floats], Floats]

_MOST_STEPS = 400  # for each axis
_MOST_RESTARTS = 8
_MOVES = np.array([1.0, 2.0, 0.5, -0.5])[:, None]  # reflect, expand, contract outside, contract inside


def climb(heights: Heights, places: Floats, cells: Floats, tolerances: Floats) -> tuple[Floats, Floats]:
    """The place and the height of the peak near each start. A climb starts afresh until it gains no more."""
    places, left = places.copy(), np.arange(len(places))
    tops = heights(left, places[:, None])[:, 0]
    axes = places.shape[1]
    for restart in range(_MOST_RESTARTS if axes > 1 else 1):
        start = places[left, None]
        steps = np.vstack([np.zeros(axes), np.eye(axes)]) * cells[left, None, None] / (2 + restart % 3)
        simplex = np.arcsin(np.sqrt(start + np.where(start > 0.5, -steps, steps)))
        place, top = _ascend(heights, left, simplex, tolerances)
        gains = top - tops[left]
        places[left[gains > 0]], tops[left[gains > 0]] = place[gains > 0], top[gains > 0]
        if not len(left := left[gains > 100 * tolerances[left]]):
            break
    return places, tops


def _ascend(heights: Heights, which: Indices, simplex: Floats, tolerances: Floats) -> tuple[Floats, Floats]:
    def at(rows: Indices, angles: Floats) -> Floats:
        return heights(which[rows], np.square(np.sin(angles)))

    best_angles, best = simplex[:, 0].copy(), np.empty(len(which))
    rows = np.arange(len(which))
    values = at(rows, simplex)
    for _ in range(_MOST_STEPS * simplex.shape[-1]):
        order = np.arange(len(rows))[:, None], np.argsort(-values, axis=1, kind="stable")
        simplex, values = simplex[order], values[order]
        best_angles[rows], best[rows] = simplex[:, 0], values[:, 0]
        size = np.abs(simplex[:, -1] - simplex[:, 0]).max(axis=1)
        # Equal heights alone prove nothing: the points may stand on either side of the peak.
        level = (values[:, 0] - values[:, -1] <= tolerances[which[rows]]) & (size < 1e-6)
        going = ~level & (size > 1e-15)
        if not going.all():
            rows, simplex, values = rows[going], simplex[going], values[going]
            if not len(rows):
                break
        centre = simplex[:, :-1].mean(axis=1, keepdims=True)
        trials = centre + _MOVES * (centre - simplex[:, -1:])
        found = at(rows, trials)
        reflected, expanded, outside, _ = found.T
        move = np.where(
            reflected > values[:, -2],
            (reflected > values[:, 0]) & (expanded > reflected),
            np.where(reflected > values[:, -1], np.where(outside >= reflected, 2, 0), 3),
        )
        each = np.arange(len(rows))
        stuck = found[each, move] <= values[:, -1]
        simplex[~stuck, -1], values[~stuck, -1] = trials[each, move][~stuck], found[each, move][~stuck]
        if stuck.any():
            simplex[stuck] = (simplex[stuck] + simplex[stuck, :1]) / 2
            values[stuck] = at(rows[stuck], simplex[stuck])
    return np.square(np.sin(best_angles)), best
