"""Cuts sampled more closely wherever they bend, for a result that cannot be computed again later."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.forms.form import Seen
from fuzzylang.values.forms.stored import Stored, nested
from fuzzylang.values.forms.tabulated import level_at, position_of
from fuzzylang.values.reals import Ends

_FIRST_PANELS = 8
_MOST_ROUGH_PANELS = 512  # in one row at a time; a function with more jumps than this is left rough
_MOST_SPLITS = 24
_TOLERANCE = 4e-7  # of the support's width


class Traced(Stored):
    """An entry is the positions, lower ends and upper ends, at the thirds of panels that are each a cubic."""

    __slots__ = ()

    def ends(self, levels: Floats, seen: Seen) -> Ends:
        position, places = np.broadcast_arrays(position_of(levels), self.places)
        step = self.store.shape[-1] // 3
        first = np.zeros(position.shape, dtype=np.intp)
        while step := step // 2:  # The count of panels is a power of two.
            first += 3 * step * (self.store[places, 0, first + 3 * step] < position)
        start, end = self.store[places, 0, first], self.store[places, 0, first + 3]
        offset = 3 * (position - start) / (end - start)
        lower, upper = ([self.store[places, side, first + third] for third in range(4)] for side in (1, 2))
        lo, hi = _cubic(lower, offset), _cubic(upper, offset)
        return np.clip(lo, lower[3], lower[0]), np.clip(hi, upper[0], upper[3])


def _cubic(values: list[Floats], offset: Floats) -> Floats:
    """Through four values at the offsets 0, 1, 2 and 3."""
    rises = [later - earlier for earlier, later in pairwise(values)]
    bend, twist = rises[1] - rises[0], rises[2] - 2 * rises[1] + rises[0]
    return values[0] + offset * (rises[0] + (offset - 1) / 2 * (bend + (offset - 2) / 3 * twist))


def trace(cuts: Callable[[Indices, Floats], Floats], count: int) -> Traced:
    """`cuts` takes rows and a level for each, and gives the lower and the upper ends.

    Its first call has all rows at one level after another, from the core to the foot.
    """
    check_size(count * 3 * 64, "the table of this result's cuts")
    found: list[tuple[Indices, Floats, Floats]] = []

    def sample(rows: Indices, positions: Floats) -> Floats:
        """By side, then as `positions` is: point, then panel."""
        every = np.broadcast_to(rows, positions.shape).ravel()
        found.append((every, positions.ravel(), cuts(every, level_at(positions.ravel()))))
        return found[-1][2].reshape(2, *positions.shape)

    points = 3 * _FIRST_PANELS
    ends = sample(np.arange(count), np.repeat(np.arange(points + 1)[:, None] / points, count, axis=1))
    tolerances = _TOLERANCE * (ends[1, -1] - ends[0, -1]) + 64 * np.spacing(np.abs(ends[:, -1]).max(axis=0))
    width, rows = 1 / _FIRST_PANELS, np.tile(np.arange(count), _FIRST_PANELS)
    starts = np.repeat(np.arange(_FIRST_PANELS) * width, count)
    thirds = [ends[:, third : third + points : 3].reshape(2, -1) for third in range(4)]
    between = np.array([[0.5], [1.5], [2.5]])
    for _ in range(_MOST_SPLITS):
        new = sample(rows, starts + width * between / 3)
        errors = np.abs(_cubic([each[:, None] for each in thirds], between) - new).max(axis=(0, 1))
        rough = errors > tolerances[rows]
        rough &= np.bincount(rows[rough], minlength=count)[rows] <= _MOST_ROUGH_PANELS
        if not rough.any():
            break
        sixths = [(new[:, place // 2] if place % 2 else thirds[place // 2])[:, rough] for place in range(7)]
        thirds = [np.concatenate([sixths[third], sixths[third + 3]], axis=1) for third in range(4)]
        width /= 2
        rows, starts = np.tile(rows[rough], 2), np.concatenate([starts[rough], starts[rough] + width])
    return _gathered(*(np.concatenate(part, axis=-1) for part in zip(*found, strict=True)))


def _gathered(rows: Indices, positions: Floats, ends: Floats) -> Traced:
    """Each row's samples in order, with its last repeated up to one length."""
    sizes = np.bincount(rows)
    length = 3 * 2 ** int(np.ceil(np.log2(sizes.max() // 3))) + 1
    places = (np.cumsum(sizes) - sizes)[:, None] + np.minimum(np.arange(length), sizes[:, None] - 1)
    store = np.vstack([positions, ends])[:, np.lexsort([positions, rows])[places]].transpose(1, 0, 2).copy()
    store[:, 1:] = nested(store[:, 1:])
    core, support = ((store[:, 1, at].copy(), store[:, 2, at].copy()) for at in (0, -1))
    return Traced(core, support, store)
