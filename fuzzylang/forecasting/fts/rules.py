"""The rules of one level, as a sparse matrix with a row for each left side that has rules.

A left side is the latest set in a *context*: the series, and the sets before the latest one. Only
the contexts that occur are numbered, so memory follows the length of the series at any order.
"""

from typing import Literal, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from fuzzylang.control import checkpoint
from fuzzylang.forecasting.groups import places
from fuzzylang.values.arrays import Floats, Indices

Relation: TypeAlias = Literal["song", "chen", "lee", "yu", "cheng"]
Number = TypeVar("Number", np.intp, np.float64)


def distinct(keys: Indices, space: int) -> tuple[Indices, Indices]:
    """The distinct keys in rising order, and each key's place among them. Keys are below `space`."""
    if space > 4 * keys.size:
        return _distinct_by_sorting(keys)
    occurs = np.zeros(space, dtype=bool)
    occurs[keys] = True
    found, codes = np.flatnonzero(occurs), np.empty(space, dtype=np.intp)
    codes[found] = np.arange(len(found))
    return found, codes.take(keys)


def _distinct_by_sorting(keys: Indices) -> tuple[Indices, Indices]:
    """In half the memory that `np.unique` takes."""
    order = keys.argsort(axis=None)
    codes = keys.take(order)
    is_new = np.append(True, codes[1:] != codes[:-1])
    found = codes[is_new]
    is_new[0] = False
    counts = is_new.astype(np.min_scalar_type(keys.size))
    codes[order] = counts.cumsum(out=counts)
    return found, codes.reshape(keys.shape)


def find(ordered: Indices, keys: Indices) -> Indices:
    """Each key's place, or −1."""
    at = np.minimum(np.searchsorted(ordered, keys), len(ordered) - 1)
    return np.where(ordered[at] == keys, at, -1)


class Rules:
    """The rules from `sets[t]`, and the sets before it, to `tops[t + 1]`, at each order up to `order`."""

    def __init__(self, sets: Indices, tops: Indices, width: int, order: int, relation: Relation) -> None:
        self._width = width
        self._contexts: list[tuple[int, Indices]] = []  # for each earlier set: a first number, and keys
        count = len(sets)
        context = np.arange(count)[:, None]
        lefts, cells, weights = [], [], []
        known = 0  # left sides of lower orders, which all have lower keys
        for back in range(order):
            checkpoint()
            if back:
                shorter = context if back == 1 else context[:, 1:]
                keys, context = distinct(shorter * width + sets[:, : -1 - back], count * width)
                self._contexts.append((count, keys))
                context += count
                count += len(keys)
            found, rows = distinct(context * width + sets[:, back:-1], count * width)
            pairs, codes = distinct(rows * width + tops[:, 1 + back :], len(found) * width)
            lefts.append(found)
            pairs += known * width
            cells.append(pairs)
            weights.append(_weights(relation, rows.ravel(), codes.ravel(), len(pairs)))
            known += len(found)
        rows += known - len(found)
        self.seen = rows  # the row of each full left side
        self._lefts, self._cells, self._weights = _joined(lefts), _joined(cells), _joined(weights)
        if relation == "song":
            self._add_neighbours()
        self._starts = np.searchsorted(self._cells, np.arange(len(self._lefts) + 1) * width)

    def __len__(self) -> int:
        return len(self._lefts)

    def rows_for(self, recent: Indices) -> Indices:
        """For each series, the row of the longest end of its recent sets that has rules, or −1."""
        context = np.arange(len(recent))
        rows = find(self._lefts, context * self._width + recent[:, -1])
        for back, (first, keys) in enumerate(self._contexts, start=1):
            place = find(keys, context * self._width + recent[:, -1 - back])
            context = np.where(place < 0, -1, first + place)
            longer = find(self._lefts, context * self._width + recent[:, -1])
            rows = np.where(longer < 0, rows, longer)
        return rows

    def entries(self, rows: Indices) -> tuple[Indices, Indices, Floats]:
        """For each entry of these rows that is not zero: its row's place in `rows`, its set, its weight."""
        sizes = np.where(rows < 0, 0, self._starts[rows + 1] - self._starts[rows])
        owners = np.repeat(np.arange(len(rows)), sizes)
        cells = self._starts[rows][owners] + places(sizes)
        return owners, self._cells[cells] % self._width, self._weights[cells]

    def weights_at(self, rows: Indices, sets: Indices) -> Floats:
        cells = find(self._cells, rows * self._width + sets)
        return np.where(cells < 0, 0, self._weights[cells])

    def _add_neighbours(self) -> None:
        """Song's relation: 0.5 in each cell beside a rule that has no rule of its own."""
        width, own_lefts = self._width, self._lefts
        lefts, rights = own_lefts[self._cells // width, None], self._cells[:, None] % width
        down, across = np.mgrid[-1:2, -1:2].reshape(2, 9)
        latest, right = lefts % width + down, rights + across
        inside = (latest >= 0) & (latest < width) & (right >= 0) & (right < width)
        self._lefts, rows = np.unique((lefts + down)[inside], return_inverse=True)
        self._cells = np.unique(rows * width + right[inside])
        own_cells = np.searchsorted(self._lefts, lefts[:, 0]) * width + rights[:, 0]
        self._weights = np.where(find(own_cells, self._cells) < 0, 0.5, 1.0)
        self.seen = np.searchsorted(self._lefts, own_lefts)[self.seen]


def _joined(parts: list[NDArray[Number]]) -> NDArray[Number]:
    """A lone part is not copied."""
    return np.concatenate(parts) if len(parts) > 1 else parts[0]


def _weights(relation: Relation, rows: Indices, cells: Indices, count: int) -> Floats:
    """The entry of each distinct rule, given each occurrence's row and cell in time order."""
    if relation in ("song", "chen"):
        return np.ones(count)
    if relation == "yu":
        in_rows = cells[np.argsort(rows, kind="stable")]
        return np.bincount(in_rows, places(np.bincount(rows)) + 1.0).astype(float)
    times = np.bincount(cells).astype(float)
    return times if relation == "lee" else times * (times + 1) / 2
