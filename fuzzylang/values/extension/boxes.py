"""The least and the greatest value of a function in each of many boxes.

A grid finds the peaks, and every peak that could be the highest is then climbed. This is a search: a spike
that touches no grid point is not seen.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.extension import corners
from fuzzylang.values.extension.grids import on_grid, survey
from fuzzylang.values.extension.sampler import Sampler
from fuzzylang.values.extension.simplex import Heights, climb
from fuzzylang.values.forms.form import row_blocks

_PEAKS_IN_A_CLIMB = 8192


def ranges(sampler: Sampler, boxes: Floats, axes: list[int]) -> tuple[Floats, Mask]:
    """From arguments × 2 ends × boxes, to 2 ends × boxes. Only the arguments in `axes` vary.

    It also gives the boxes in which the function never turns, and has its extremes at corners.
    """
    values = partial(_values, sampler, boxes, axes)

    def heights(box: Indices, side: Indices, which: Indices, places: Floats) -> Floats:
        return values(box[which, None], places.transpose(2, 0, 1)) * (2 * side[which, None] - 1)

    # Troughs are peaks of the negated function.
    best: Floats = np.full((2, boxes.shape[-1]), -np.inf)
    peaks, is_monotone = survey(values, best, len(axes), sampler.function.name)
    spans = best.sum(axis=0)
    tolerances = 1e-11 * spans + 8 * np.spacing(np.abs(best).max(axis=0))
    surveyed = best.copy()
    is_top = np.zeros(len(peaks.box), dtype=bool)
    for some in row_blocks(len(is_top), 2 ** len(axes), _PEAKS_IN_A_CLIMB):
        box, side, place, cell = peaks.box[some], peaks.side[some], peaks.place[some], peaks.cell[some]
        is_top[some] = corners.is_top(partial(heights, box, side), place, cell, tolerances[box])
    unsure = np.flatnonzero(~is_top)
    is_monotone[peaks.box[unsure]] = False
    for some in row_blocks(len(unsure), 1, _PEAKS_IN_A_CLIMB):
        box, side = peaks.box[unsure[some]], peaks.side[unsure[some]]
        own = partial(heights, box, side)
        place, top = climb(own, peaks.place[unsure[some]], peaks.cell[unsure[some]], tolerances[box])
        np.maximum.at(best, (side, box), top)
        margins = 1e-3 * spans[box] + 1e3 * tolerances[box]
        suspects = np.flatnonzero(top - surveyed[side, box] > margins)
        if len(suspects) and len(poles := _poles(own, suspects, place, top, margins)):
            point = [float(each[0]) for each in _arguments(boxes, axes, box[poles[:1]], place[poles[:1]].T)]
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
    return best, is_monotone


def ranges_at_corners(sampler: Sampler, boxes: Floats, axes: list[int]) -> Floats:
    """The ranges in boxes within which the function is known not to turn."""
    values, every = partial(_values, sampler, boxes, axes), np.arange(boxes.shape[-1])
    ends = np.empty((2, len(every)))
    for some in row_blocks(len(every), 2 ** len(axes)):
        found = on_grid(values, every[some], np.array([0.0, 1.0]), len(axes)).reshape(-1, 2 ** len(axes))
        ends[:, some] = found.min(axis=1), found.max(axis=1)
    return ends


def _arguments(
    boxes: Floats, axes: list[int], box: Indices, places: Sequence[Floats] | Floats
) -> list[Floats]:
    columns = [lo[box] for lo, _ in boxes]
    for argument, share in zip(axes, places, strict=True):
        lo, hi = columns[argument], boxes[argument, 1, box]
        columns[argument] = np.minimum(np.maximum(lo * (1 - share) + hi * share, lo), hi)
    return list(np.broadcast_arrays(*columns))


def _values(
    sampler: Sampler, boxes: Floats, axes: list[int], box: Indices, places: Sequence[Floats] | Floats
) -> Floats:
    columns = _arguments(boxes, axes, box, places)
    return sampler([each.ravel() for each in columns]).reshape(columns[0].shape)


def _poles(heights: Heights, which: Indices, place: Floats, top: Floats, margins: Floats) -> Indices:
    """Those peaks that are still rising steeply a billionth of the box away, from both directions."""
    direction = np.sqrt([1.0, 0.7, 0.3, 0.11])[: place.shape[1]]
    offsets = np.array([1e-9, -1e-9, 1e-6, -1e-6])[:, None] * direction
    around = heights(which, np.clip(place[which, None] + offsets, 0, 1))
    near, far = around[:, :2].max(axis=1), around[:, 2:].max(axis=1)
    return which[(top[which] - near > margins[which]) & (near - far > margins[which])]  # type: ignore[no-any-return]
