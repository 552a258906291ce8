"""A table of cuts with a monotone cubic between them, to which a deep or costly formula is reduced.

The levels are α = (1 − v²)⁴ for evenly spaced v. Sides that go as √(1 − α) at the core or as √α at the foot
are smooth in v, and the long thin foot of a sum under `product` gets levels down to about 1e-6.
"""

from collections.abc import Iterator

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.form import Form, Seen, row_blocks
from fuzzylang.values.forms.stored import Stored, nested
from fuzzylang.values.reals import Ends

CELLS = 48


def level_at(position: Floats) -> Floats:
    """From v, which is 0 at the core and 1 at the foot, to α."""
    return np.square(np.square(1.0 - position * position))


def level_slope(position: Floats) -> Floats:
    """|dα/dv|, for integrals over the levels."""
    rest = 1.0 - position * position
    return 8.0 * position * rest * rest * rest


def position_of(levels: Floats) -> Floats:
    return np.sqrt(1.0 - np.sqrt(np.sqrt(levels)))


def spaced_levels(cells: int) -> Floats:
    return level_at(np.arange(cells + 1) / cells)


class Tabulated(Stored):
    """An entry is 2 sides × the levels from the core down × the 4 coefficients of a cubic."""

    __slots__ = ()

    def ends(self, levels: Floats, seen: Seen) -> Ends:
        lo, hi = self.support
        return np.maximum(self.end(0, levels), lo), np.minimum(self.end(1, levels), hi)

    def end(self, side: int, levels: Floats) -> Floats:
        count = self.store.shape[2]
        offset = position_of(levels)
        offset *= count - 1
        cell = offset.astype(np.intp)
        offset -= cell
        terms: Iterator[Floats]
        if levels.shape[-1:] == (1,) and levels.size >= count and self.dimensions:
            # Many levels that all rows share are read twice as fast with the rows side by side.
            by_power = np.ascontiguousarray(self.store[self.places, side].T)
            terms = (each.take(cell[..., 0], axis=0, mode="clip") for each in by_power[::-1])
        else:
            cubic = self.store.reshape(-1, 4).take(
                cell + (2 * self.places + side) * count, axis=0, mode="clip"
            )
            terms = (cubic[..., power] for power in (3, 2, 1, 0))
        result: Floats = next(terms) * offset
        for _ in range(2):
            result += next(terms)
            result *= offset
        result += next(terms)
        return result


def tabulate(form: Form, cells: int = CELLS) -> Tabulated:
    count = (form.dimensions or (1,))[0]
    check_size(count * (cells + 1), "the table of this result's cuts")
    table = np.stack(form.cuts(spaced_levels(cells)[:, None])).transpose(2, 0, 1)
    return from_table(form.core, form.support, table)


def from_table(core: Ends, support: Ends, table: Floats) -> Tabulated:
    """From ends by row, side and level."""
    store = np.zeros((*table.shape, 4))
    with np.errstate(all="ignore"):
        for rows in row_blocks(len(table), 2 * table.shape[-1]):
            store[rows, ..., 0] = ends = nested(table[rows])
            rises = np.diff(ends)
            slopes = np.copysign(_slopes(np.abs(rises)), [[-1.0], [1.0]])
            first, last = slopes[..., :-1] - rises, slopes[..., 1:] - rises
            store[rows, :, :-1, 1] = slopes[..., :-1]
            store[rows, :, :-1, 2] = -2 * first - last
            store[rows, :, :-1, 3] = first + last
    return Tabulated(core, support, store)


# From the four rises at an end of the table to the three beyond it, nearest first, along a cubic.
_BEYOND = np.array([[4.0, 10.0, 20.0], [-6.0, -20.0, -45.0], [4.0, 15.0, 36.0], [-1.0, -4.0, -10.0]])


def _slopes(rises: Floats) -> Floats:
    """Differences of the fourth order, held to three times the rise on either side (Hyman's filter).

    They lean toward the core. A cut depends only on higher levels, and with central differences the error
    at a steep foot creeps upward through a long chain.
    """
    before, after = rises[..., :4] @ _BEYOND[:, ::-1], rises[..., :-5:-1] @ _BEYOND[:, :1]
    padded = np.concatenate([before, rises, after], axis=-1)
    slopes = (padded[..., :-3] - 5 * padded[..., 1:-2] + 13 * padded[..., 2:-1] + 3 * padded[..., 3:]) / 12
    padded[..., 2], padded[..., -1] = rises[..., 0], rises[..., -1]
    held: Floats = np.fmin(np.fmax(slopes, 0.0), 3 * np.minimum(padded[..., 2:-1], padded[..., 3:]))
    return held
