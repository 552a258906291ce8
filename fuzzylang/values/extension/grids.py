"""The grids that find the peaks of a function in many boxes. They are made finer where it turns too often."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from fuzzylang.control import warn
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.forms.form import row_blocks

# From some boxes, and for each axis the places from 0 to 1, to the function's values. They all broadcast.
Values: TypeAlias = Callable[[Indices, Sequence[Floats]], Floats]

# By the number of axes: the points along each in the first grid and in the finer ones.
_GRIDS = {1: (513, 16_385, 524_289), 2: (49, 513), 3: (15, 65), 4: (9, 25)}
MOST_AXES = max(_GRIDS)
_MOST_PEAKS = {1: 4096, 2: 256, 3: 32, 4: 32}  # that are climbed in one box, each way
_POINTS_IN_A_CALL = 65_536


class Peaks(NamedTuple):
    box: Indices
    side: Indices  # 0 for a trough, 1 for a peak
    place: Floats  # by peak and axis, from 0 to 1
    cell: Floats


def survey(values: Values, best: Floats, axes: int, name: str) -> tuple[Peaks, Mask]:
    """Raise `best` to what the grids show. Give the peaks worth climbing, and the boxes with no turn."""
    found, left = [], np.arange(best.shape[1])
    never_turns = np.ones(len(left), dtype=bool)
    for size in _GRIDS[axes]:
        line = _uneven(size)
        crowded = np.zeros(len(left), dtype=bool)
        for some in row_blocks(len(left), size**axes, _POINTS_IN_A_CALL):
            box = left[some]
            heights = on_grid(values, box, line, axes)
            rises = [np.diff(heights, axis=axis) for axis in range(1, axes + 1)]
            flat = heights.reshape(len(box), -1)
            extremes = np.array([flat.argmin(axis=1), flat.argmax(axis=1)])
            tops = flat[np.arange(len(box)), extremes] * [[-1], [1]]
            best[:, box] = np.maximum(best[:, box], tops)
            turns = _turns(rises, np.abs(tops).max(axis=0))
            crowded[some] = turns > size / 3
            never_turns[box[turns > 0]] = False
            final = ~crowded[some] | (size == _GRIDS[axes][-1])
            for side in 0, 1:
                owner, point = _hopeful_peaks(flat, rises, side, extremes[side], final)
                place = line[np.stack(np.unravel_index(point, heights.shape[1:]), axis=1)]
                found.append((box[owner], np.full(len(owner), side), place, np.full(len(owner), 1 / size)))
        if not len(left := left[crowded]):
            break
    else:
        warn(f"`{name}` turns too often here to be sure of its range", "extend it over narrower values")
    return Peaks(*(np.concatenate(part) for part in zip(*found, strict=True))), never_turns


def on_grid(values: Values, box: Indices, line: Floats, axes: int) -> Floats:
    """By box and then along each axis, where every axis has the places of this line."""
    return values(box.reshape(-1, *[1] * axes), np.meshgrid(*[line] * axes, indexing="ij", sparse=True))


def _uneven(size: int) -> Floats:
    """Points from 0 to 1. On evenly spaced ones, a fast wave can pass for a slow one."""
    counts = np.arange(size, dtype=float)
    counts[1:-1] += 0.6 * (counts[1:-1] ** 2 * np.sqrt(2) % 1 - 0.5)
    return counts / (size - 1)


def _turns(rises: list[Floats], sizes: Floats) -> Indices:
    """For each box, the most changes of direction along any line of the grid, rounding aside.

    Those with a level stretch between count as one in all.
    """
    most = np.zeros(len(sizes), dtype=np.intp)
    noise = 1e-13 * sizes.reshape(-1, *[1] * len(rises))
    for axis, rise in enumerate(rises, start=1):
        up, down = (rise > noise).swapaxes(axis, -1), (rise < -noise).swapaxes(axis, -1)
        if (goes_both_ways := up.any(axis=-1) & down.any(axis=-1)).any():
            turns = (up[..., 1:] & down[..., :-1]) | (down[..., 1:] & up[..., :-1])
            counts = np.maximum(turns.sum(axis=-1), goes_both_ways)
            most = np.maximum(most, counts.reshape(len(sizes), -1).max(axis=1))
    return most


def _hopeful_peaks(
    flat: Floats, rises: list[Floats], side: int, extremes: Indices, wanted: Mask
) -> tuple[Indices, Indices]:
    """The box and the grid point of each peak, or trough, that might lead beyond the box's extreme point."""
    size, sign = rises[0].shape[1] + 1, 2 * side - 1
    peak = np.ones((len(flat), *[size] * len(rises)), dtype=bool)
    peak[~wanted] = False
    for axis, rise in enumerate(rises, start=1):
        along, up = peak.swapaxes(0, axis), (rise > 0 if side else rise < 0).swapaxes(0, axis)
        along[1:] &= up
        along[:-1] &= ~up
    box, point = np.divmod(np.flatnonzero(peak), flat.shape[1])
    top = sign * flat[box, point]
    hope = top.copy()
    for stride in size ** np.arange(len(rises)):
        place = point // stride % size
        before, after = (
            flat[box, point - stride * (place > 0)],
            flat[box, point + stride * (place < size - 1)],
        )
        hope += 4 * (top - np.minimum(sign * before, sign * after))
    order = np.lexsort([-hope, box])
    rank = np.arange(len(box)) - np.searchsorted(box, box)
    highest = sign * flat[box, extremes[box]][order]
    first_highest = (extremes[box] == point)[order]
    kept = order[first_highest | ((hope[order] > highest) & (rank < _MOST_PEAKS[len(rises)]))]
    return box[kept], point[kept]
