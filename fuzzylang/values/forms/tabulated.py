"""A table of cuts with a monotone cubic between them, to which a deep or costly formula is reduced.

The levels are α = (1 − v²)⁴ for evenly spaced v. Sides that go as √(1 − α) at the core or as √α at the foot
are smooth in v, and the long thin foot of a sum under `product` gets levels down to about 1e-6.
"""

from collections.abc import Hashable, Sequence
from typing import Self

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.form import Form, Seen
from fuzzylang.values.reals import Ends, Pick, Reals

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


class Tabulated(Form):
    """`cubics` is 4 coefficients × stored rows × 2 sides × levels. `places` says which stored row each row is."""

    __slots__ = ("cubics", "places")
    exact = False

    def __init__(self, core: Ends, support: Ends, cubics: Floats, places: Reals) -> None:
        self.core = core
        self.support = support
        self.cubics = cubics
        self.places = places

    @property
    def structure(self) -> Hashable:
        return self.cubics.shape[-1]

    @property
    def table(self) -> Floats:
        """The ends, by row if this is a list, then side, then level from the core down."""
        return self.cubics[0, self.places]  # type: ignore[no-any-return]

    def ends(self, levels: Floats, seen: Seen) -> Ends:
        return np.maximum(self.end(0, levels), self.support[0]), np.minimum(
            self.end(1, levels), self.support[1]
        )

    def end(self, side: int, levels: Floats) -> Floats:
        """The lower (0) or upper (1) end alone."""
        count = self.cubics.shape[-1]
        offset = position_of(levels) * (count - 1)
        cell = offset.astype(np.intp)
        offset -= cell
        cell = cell + (2 * self.places + side) * count
        constant, *others, result = self.cubics.reshape(4, -1).take(cell, axis=1, mode="clip")
        for coefficient in others[1], others[0], constant:
            result *= offset
            result += coefficient
        return result  # type: ignore[no-any-return]

    def rebuilt(self, pick: Pick, operands: tuple[Form, ...]) -> Self:
        places = pick(self.places)
        if isinstance(places, np.ndarray) and places.dtype == float:  # Rows were blanked.
            places = self.places
        return type(self)(
            reals.picked(self.core, pick), reals.picked(self.support, pick), self.cubics, places
        )

    def joined(self, parts: Sequence["Tabulated"], counts: Sequence[int], operands: tuple[Form, ...]) -> Form:
        stored = [part.cubics[:, np.atleast_1d(part.places)] for part in parts]
        starts = np.cumsum([0, *(each.shape[1] for each in stored)]).tolist()
        places = [
            start + np.arange(count) if part.dimensions else start
            for part, count, start in zip(parts, counts, starts, strict=False)
        ]
        return Tabulated(
            reals.chain_ends([part.core for part in parts], counts),
            reals.chain_ends([part.support for part in parts], counts),
            np.concatenate(stored, axis=1),
            reals.chain(places, counts),
        )


def tabulate(form: Form, cells: int = CELLS) -> Tabulated:
    count = (form.dimensions or (1,))[0]
    check_size(count * (cells + 1), "the table of this result's cuts")
    table = np.stack(form.cuts(spaced_levels(cells)[:, None])).transpose(2, 0, 1)
    return from_table(form.core, form.support, table)


def from_table(core: Ends, support: Ends, table: Floats) -> Tabulated:
    """From ends by row, side and level, as `Tabulated.table` has them."""
    cubics = np.zeros((4, *table.shape))
    outward = np.array([[-1.0], [1.0]])
    with np.errstate(all="ignore"):
        # The cuts must nest, whatever rounding has done to them.
        cubics[0] = np.maximum.accumulate(table * outward, axis=-1)
        rises = np.diff(cubics[0])
        slopes = _slopes(rises)
        cubics[1, ..., :-1] = slopes[..., :-1]
        cubics[3, ..., :-1] = (slopes[..., :-1] - rises) + (slopes[..., 1:] - rises)
        cubics[2, ..., :-1] = rises - slopes[..., :-1] - cubics[3, ..., :-1]
        cubics *= outward
    return Tabulated(core, support, cubics, np.arange(len(table)) if reals.dimensions_of(core[0]) else 0)


# From the four rises at an end of the table to the two beyond it, along a cubic.
_BEYOND = np.array([[10.0, 4.0], [-20.0, -6.0], [15.0, 4.0], [-4.0, -1.0]])


def _slopes(rises: Floats) -> Floats:
    """Differences of the fourth order, held to three times the rise on either side (Hyman's filter)."""
    before = (rises[..., :4, None] * _BEYOND).sum(axis=-2)
    after = (rises[..., :-5:-1, None] * _BEYOND[:, ::-1]).sum(axis=-2)
    padded = np.concatenate([before, rises, after], axis=-1)
    slopes = (padded[..., 1:-2] + padded[..., 2:-1]) * (7 / 12) - (padded[..., :-3] + padded[..., 3:]) / 12
    padded[..., 1], padded[..., -2] = rises[..., 0], rises[..., -1]
    return np.fmin(np.fmax(slopes, 0.0), 3 * np.minimum(padded[..., 1:-2], padded[..., 2:-1]))
