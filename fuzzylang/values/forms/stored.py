"""The base of the forms that hold samples of their cuts."""

from collections.abc import Hashable, Sequence
from typing import Self

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.forms.form import Form, chained_bounds
from fuzzylang.values.reals import Ends, Pick, Reals


class Stored(Form):
    """`places` says which entry of `store` each row is, so that taking rows copies no samples."""

    __slots__ = ("places", "store")
    exact = False

    def __init__(self, core: Ends, support: Ends, store: Floats, places: Reals = None) -> None:
        self.core = core
        self.support = support
        self.store = store
        self.places = (np.arange(len(store)) if self.dimensions else 0) if places is None else places

    @property
    def structure(self) -> Hashable:
        return type(self), self.store.shape[1:]

    @property
    def entries(self) -> Floats:
        """Those of the rows, in order. A single value has one."""
        return self.store[np.atleast_1d(self.places)]  # type: ignore[no-any-return]

    def rebuilt(self, pick: Pick, operands: tuple[Form, ...]) -> Self:
        core, support = reals.picked(self.core, pick), reals.picked(self.support, pick)
        return type(self)(core, support, self.store, pick(self.places))

    def blank(self, rows: Mask) -> Self:
        core, support = (reals.picked(ends, reals.blanking(rows)) for ends in (self.core, self.support))
        return type(self)(core, support, self.store, self.places)

    def joined(self, parts: Sequence["Stored"], counts: Sequence[int], operands: tuple[Form, ...]) -> Form:
        entries = [part.entries for part in parts]
        starts = np.cumsum([0, *map(len, entries)]).tolist()
        places = [
            start + np.arange(count) if part.dimensions else start
            for part, count, start in zip(parts, counts, starts, strict=False)
        ]
        return type(self)(
            *chained_bounds(parts, counts), np.concatenate(entries), reals.chain(places, counts)
        )

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.core, self.support, self.entries)


def nested(ends: Floats) -> Floats:
    """Ends by side and then by falling level, with any that rounding has put out of order made to nest."""
    outward = np.array([[-1.0], [1.0]])
    result: Floats = np.maximum.accumulate(ends * outward, axis=-1) * outward
    return result
