"""The least and the greatest value of a function in each of many boxes.

A grid finds the peaks, and is made finer where the function turns too often for it. Every peak that could be
the highest is then climbed. This is a search: a spike that touches no grid point is not seen.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.extension.sampler import Sampler
from fuzzylang.values.extension.simplex import climb
from fuzzylang.values.forms.form import row_blocks

# By the number of axes: the points along each in the first grid and in the finer ones.
_GRIDS = {1: (513, 16_385, 524_289), 2: (49, 513), 3: (15, 65), 4: (9, 25)}
MOST_AXES = max(_GRIDS)
_MOST_PEAKS = {1: 4096, 2: 256, 3: 32, 4: 32}  # that are climbed in one box, each way
_POINTS_IN_A_CALL = 65_536
_PEAKS_IN_A_CLIMB = 8192


class _Peaks(NamedTuple):
    box: Indices
    side: Indices  # 0 for a trough, 1 for a peak
    place: Floats  # by peak and axis, from 0 to 1
    cell: Floats


def ranges(sampler: Sampler, boxes: Floats, axes: list[int]) -> Floats:
    """From arguments × 2 ends × boxes, to 2 ends × boxes. Only the arguments in `axes` vary."""

    def arguments(box: Indices, places: Floats) -> list[Floats]:
        shape = np.broadcast_shapes(box.shape, places.shape[:-1])
        columns = [np.broadcast_to(lo[box], shape) for lo, _ in boxes]
        for axis, argument in enumerate(axes):
            lo, hi, share = boxes[argument, 0, box], boxes[argument, 1, box], places[..., axis]
            columns[argument] = np.clip(lo * (1 - share) + hi * share, lo, hi)
        return columns

    def values(box: Indices, places: Floats) -> Floats:
        columns = arguments(box, places)
        return sampler([each.ravel() for each in columns]).reshape(columns[0].shape)

    # Troughs are peaks of the negated function.
    best: Floats = np.full((2, boxes.shape[-1]), -np.inf)
    peaks = _survey(values, best, len(axes), sampler.function.name)
    spans = best.sum(axis=0)
    tolerances = 1e-11 * spans + 8 * np.spacing(np.abs(best).max(axis=0))
    on_grid = best.copy()
    for some in row_blocks(len(peaks.box), 1, _PEAKS_IN_A_CLIMB):
        box, side = peaks.box[some], peaks.side[some]

        def heights(which: Indices, places: Floats, box: Indices = box, side: Indices = side) -> Floats:
            return values(box[which, None], places) * (2 * side[which, None] - 1)

        place, top = climb(heights, peaks.place[some], peaks.cell[some], tolerances[box])
        np.maximum.at(best, (side, box), top)
        margins = 1e-3 * spans[box] + 1e3 * tolerances[box]
        suspects = np.flatnonzero(top - on_grid[side, box] > margins)
        if len(suspects) and len(poles := _poles(heights, suspects, place, top, margins)):
            point = [float(each[0]) for each in arguments(box[poles[:1]], place[poles[:1]])]
            # The climb ends a hair from the pole, which is often at zero.
            point = [
                0.0 if abs(x) < 1e-12 * np.ptp(ends) else x
                for x, ends in zip(point, boxes[..., box[poles[0]]], strict=True)
            ]
            raise Error(
                f"`{sampler.function.name}` grows without bound near `{sampler.call_text(point)}`",
                "the function must be defined over the whole of each argument's support",
            )
    best[0] = 0.0 - best[0]
    return best


def _survey(values: Callable[[Indices, Floats], Floats], best: Floats, axes: int, name: str) -> _Peaks:
    """Raise `best` to what the grids show, and give the peaks that are worth climbing."""
    found, left = [], np.arange(best.shape[1])
    for size in _GRIDS[axes]:
        grid = np.stack(np.meshgrid(*[_uneven(size)] * axes, indexing="ij"), axis=-1).reshape(-1, axes)
        crowded = np.zeros(len(left), dtype=bool)
        for some in row_blocks(len(left), len(grid), _POINTS_IN_A_CALL):
            box = left[some]
            heights = values(box[:, None], grid).reshape(-1, *[size] * axes)
            rises = [np.diff(heights, axis=axis) for axis in range(1, axes + 1)]
            crowded[some] = _turns(rises, np.abs(heights).reshape(len(box), -1).max(axis=1)) > size / 3
            final = ~crowded[some] | (size == _GRIDS[axes][-1])
            for side, sign in enumerate((-1.0, 1.0)):
                signed = sign * heights
                best[side, box] = np.maximum(best[side, box], signed.reshape(len(box), -1).max(axis=1))
                owner, point = _hopeful_peaks(signed, [sign * each for each in rises], final)
                found.append(
                    (box[owner], np.full(len(owner), side), grid[point], np.full(len(owner), 1 / size))
                )
        if not len(left := left[crowded]):
            break
    else:
        warn(f"`{name}` turns too often here to be sure of its range", "extend it over narrower values")
    return _Peaks(*(np.concatenate(part) for part in zip(*found, strict=True)))


def _uneven(size: int) -> Floats:
    """Points from 0 to 1. On evenly spaced ones, a fast wave can pass for a slow one."""
    counts = np.arange(size, dtype=float)
    counts[1:-1] += 0.6 * (counts[1:-1] ** 2 * np.sqrt(2) % 1 - 0.5)
    return counts / (size - 1)


def _turns(rises: list[Floats], sizes: Floats) -> Indices:
    """For each box, the most changes of direction along any line of the grid, rounding aside."""
    most = np.zeros(len(sizes), dtype=np.intp)
    noise = 1e-13 * sizes.reshape(-1, *[1] * len(rises))
    for axis, rise in enumerate(rises, start=1):
        up, down = np.moveaxis(rise > noise, axis, -1), np.moveaxis(rise < -noise, axis, -1)
        turns = (up[..., 1:] & down[..., :-1]) | (down[..., 1:] & up[..., :-1])
        if turns.any():
            most = np.maximum(most, turns.sum(axis=-1).reshape(len(sizes), -1).max(axis=1))
    return most


def _hopeful_peaks(heights: Floats, rises: list[Floats], wanted: Mask) -> tuple[Indices, Indices]:
    """The box and the grid point of each local maximum that might lead above the box's best grid point."""
    peak = np.ones(heights.shape, dtype=bool)
    peak[~wanted] = False
    for axis, rise in enumerate(rises, start=1):
        along, up = np.moveaxis(peak, axis, 0), np.moveaxis(rise > 0, axis, 0)
        along[1:] &= up
        along[:-1] &= ~up
    size, heights = heights.shape[1], heights.reshape(len(heights), -1)
    box, point = np.divmod(np.flatnonzero(peak), heights.shape[1])
    top = heights[box, point]
    hope = top.copy()
    for stride in size ** np.arange(len(rises)):
        place = point // stride % size
        neighbours = (
            heights[box, point - stride * (place > 0)],
            heights[box, point + stride * (place < size - 1)],
        )
        hope += 4 * (top - np.minimum(*neighbours))
    order = np.lexsort([-hope, box])
    rank = np.arange(len(box)) - np.searchsorted(box, box)
    highest = heights.max(axis=1)[box[order]]
    first_highest = heights.argmax(axis=1)[box[order]] == point[order]
    kept = order[first_highest | ((hope[order] > highest) & (rank < _MOST_PEAKS[len(rises)]))]
    return box[kept], point[kept]


def _poles(
    heights: Callable[[Indices, Floats], Floats], which: Indices, place: Floats, top: Floats, margins: Floats
) -> Indices:
    """Those peaks that are still rising steeply a billionth of the box away, from both directions."""
    direction = np.sqrt([1.0, 0.7, 0.3, 0.11])[: place.shape[1]]
    offsets = np.array([1e-9, -1e-9, 1e-6, -1e-6])[:, None] * direction
    around = heights(which, np.clip(place[which, None] + offsets, 0, 1))
    near, far = around[:, :2].max(axis=1), around[:, 2:].max(axis=1)
    return which[(top[which] - near > margins[which]) & (near - far > margins[which])]  # type: ignore[no-any-return]
