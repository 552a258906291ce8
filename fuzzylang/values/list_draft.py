"""A list with some elements set or added, which are written into a copy only when the whole is wanted."""

from collections import Counter
from math import floor
from typing import Any

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values import indexing, lists
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.gathering import gathered
from fuzzylang.values.lists import List

_FEWEST_CHANGES = 1024  # to gather before a copy. A long list gathers an eighth of its length.
_COPIES_PER_CHANGE = 256  # Copying this many elements costs about as much as noting one.


class ListDraft:
    """It takes only changes that leave the list held as it is, so that each element reads as it would."""

    __slots__ = ("_base", "_changes", "_count", "_holder", "_most_changes", "_types")

    def __init__(self, base: List) -> None:
        self._base = base
        self._changes: dict[float, Any] = {}  # by the index, counted from 1
        self._count = float(lists.length(base))
        self._holder = lists.holder_of(base)
        self._most_changes = max(_FEWEST_CHANGES, lists.length(base) // 8)
        self._types: Counter[type] | None = None  # of a list of objects, counted on first use

    def __len__(self) -> int:
        return int(self._count)

    def settled(self) -> List:
        # In this order, threads that share a function may read its variables at once.
        if changes := self._changes:
            self._base = _with_changes(self._base, changes, len(self))
            self._changes = {}
        return self._base

    def element(self, index: float) -> Any:
        """None if it is missing, or if there is none."""
        if index in (changes := self._changes):
            return changes[index]
        if not (index >= 1.0 and index <= self._count and index.is_integer()):
            return None
        if self._holder is not float:
            return lists.element(self._base, floor(index) - 1)
        number = self._base.item(floor(index) - 1)  # type: ignore[union-attr]
        return number if number == number else None

    def part(self, key: Any) -> Any:
        if type(key) is float:
            indexing.position(key, len(self))
            return self.element(key)
        if not self._is_few_indices(key):
            return indexing.part_of(self.settled(), key)
        rows, changes, base = indexing.positions(key, len(self)), self._changes, self._base
        among = {place: changes[each] for place, each in enumerate(key.tolist(), start=1) if each in changes}
        taken = lists.take(base, np.minimum(rows, lists.length(base) - 1))
        return _with_changes(taken, among, len(rows)) if among else taken

    def put_number(self, index: float, number: float) -> bool:
        """A quick try at `put`. If it gives False, `put` must follow."""
        if self._holder is float and index >= 1.0 and index <= self._count and index.is_integer():
            self._changes[index] = number
            return len(self._changes) < self._most_changes
        return False

    def put(self, key: Any, value: Any) -> bool:
        """Set an element, or a few. If it declines, nothing has changed."""
        if type(key) is float:
            indices = [indexing.position(key, len(self)) + 1.0]
        elif self._is_few_indices(key) and len(key):
            indices = (indexing.positions(key, len(self)) + 1.0).tolist()
        else:
            return False
        if lists.is_list(value) and lists.length(value) != len(indices):
            return False
        if (items := self._as_elements(value, indices[0])) is None:
            return False
        self._note(indices, items if lists.is_list(value) else items * len(indices))
        return True

    def to_add(self, parts: list[Any]) -> list[Any] | None:
        """The elements that `join` would add for these parts; None if it declines them."""
        items = []
        for part in parts:
            if (more := self._as_elements(part, self._count)) is None:
                return None
            items += more
        return items

    def has_kinds_of(self, items: list[Any]) -> bool:
        """Whether adding these would bring no new kind into a list of objects."""
        return self._holder is not object or all(
            each is None or self._counted()[type(each)] for each in items
        )

    def extend(self, items: list[Any]) -> None:
        """Add what `to_add` gave."""
        self._note([self._count + place for place in range(1, len(items) + 1)], items)

    def _note(self, indices: list[float], items: list[Any]) -> None:
        for index, item in zip(indices, items, strict=True):
            if self._types is not None:
                self._types[type(self.element(index))] -= index <= self._count
                self._types[type(item)] += 1
            self._changes[index] = item
            if index > self._count:
                self._count = index
        if len(self._changes) >= self._most_changes:
            self.settled()
            self._most_changes = max(_FEWEST_CHANGES, len(self) // 8)

    def _as_elements(self, value: Any, witness: float) -> list[Any] | None:
        """A value or a short list as elements of this list; None if it would change how that is held."""
        items = [value]
        if lists.is_list(value):
            if not self._is_few(lists.length(value)):
                return None
            items = lists.elements(value)
        own, other = self._holder, lists.holder_of(value)
        if other is own or not items:
            return items
        if own is object:
            return items if lists.holder({*+self._counted(), *map(type, items)}) is object else None
        if own is float and other is bool:  # Truth values count as numbers if the list has any number.
            return None if self.element(witness) is None else list(map(float, items))
        if getattr(own, "rank", 0) > (0 if other is float else getattr(other, "rank", np.inf)):
            from fuzzylang.values.uncertain.promotion import promote

            return [promote(item, own.kind) for item in items]
        return items if value is None and own is not bool else None

    def _counted(self) -> Counter[type]:
        if self._types is None:
            self._types = Counter(map(type, lists.elements(self.settled())))
        return self._types

    def _is_few(self, count: int) -> bool:
        return count <= 2 + self._count / _COPIES_PER_CHANGE

    def _is_few_indices(self, key: Any) -> bool:
        return type(key) is np.ndarray and key.dtype == float and self._is_few(len(key))


def _with_changes(base: List, changes: dict[Any, Any], count: int) -> List:
    checkpoint()
    rows, known = np.fromiter(changes, np.intp, len(changes)) - 1, lists.length(base)
    if isinstance(base, ArrayValue):
        order = np.arange(count)
        order[rows] = np.arange(known, known + len(rows))
        return base.concatenate([base, gathered(list(changes.values()))]).take(order)
    changed = np.empty(count, base.dtype)
    changed[:known] = base
    changed[rows] = np.fromiter(changes.values(), base.dtype, len(rows))
    return changed
