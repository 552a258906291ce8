"""Many series of unequal length, and the matrices in which methods take them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.lists import List
from fuzzylang.values.uncertain.interval import Grey, Interval

BATCH_POINTS = 1 << 15  # small enough for a method's temporary arrays to stay in the cache


class Panel(NamedTuple):
    """Series as stretches of one array. They may overlap, as the origins of a backtest do."""

    bounds: Floats  # one row for numbers; two, the lower and upper ends, for intervals
    starts: Indices
    lengths: Indices

    @classmethod
    def end_to_end(cls, bounds: Floats, lengths: Indices) -> "Panel":
        return cls(bounds, np.cumsum(lengths) - lengths, lengths)

    @property
    def ends(self) -> Indices:
        return self.starts + self.lengths

    def last(self, count: int | None) -> "Panel":
        """At most the last `count` points of each series; with None, all."""
        if count is None:
            return self
        lengths = np.minimum(self.lengths, min(count, self.bounds.shape[1]))
        return Panel(self.bounds, self.ends - lengths, lengths)

    def batches(self, chosen: Indices, extra_size: int) -> Iterator[tuple[Indices, Indices]]:
        """The chosen series in sets of one length, each with the matrix of its points' positions."""
        chosen = chosen[np.argsort(self.lengths[chosen], kind="stable")]
        lengths = self.lengths[chosen]
        done = 0
        while done < len(chosen):
            checkpoint(done, len(chosen))
            length = int(lengths[done])
            room = max(1, BATCH_POINTS // (length + extra_size))
            members = chosen[done : min(done + room, int(np.searchsorted(lengths, length, side="right")))]
            yield members, self.starts[members, None] + np.arange(length)
            done += len(members)


def bounds_of(series: List) -> Floats:
    """A list of numbers as one row, and a list of intervals as two."""
    return np.stack([series.lo, series.hi]) if isinstance(series, Interval) else np.asarray(series)[None]


def list_of(bounds: Floats, kind: str) -> List:
    """The reverse of `bounds_of`. Any axes after the first are flattened."""
    if len(bounds) == 1:
        return bounds.ravel()
    return (Grey if kind == "grey" else Interval)(bounds[0].ravel(), bounds[1].ravel())


def by_bound(name: str, rows: Floats) -> dict[str, Floats]:
    """One row under `name`, or two under `name_lo` and `name_hi`."""
    return {name: rows[0]} if len(rows) == 1 else {f"{name}_lo": rows[0], f"{name}_hi": rows[1]}
