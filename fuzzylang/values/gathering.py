"""Makes a list of values that come one by one."""

from typing import Any

from fuzzylang.control import check_size, checkpoint
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.lists import List

BLOCK = 256


class Gatherer:
    """It packs uncertain values as they come: singly they take much room, and slow the garbage collector."""

    def __init__(self) -> None:
        self._parts: list[Any] = []  # single values, and packed lists of them
        self._types: set[type] = set()
        self._count = 0

    def add(self, items: list[Any]) -> None:
        checkpoint()
        self._count += len(items)
        check_size(self._count)
        self._types |= (types := set(map(type, items)))
        if not types <= {float, bool, str}:
            lists.refuse_nesting(items)
        packs = len(items) == BLOCK and len(types) == 1 and issubclass(types.pop(), ArrayValue)
        self._parts += [items[0].concatenate(items)] if packs else items

    def whole(self) -> List:
        """What `make_list` gives for all the items."""
        if len(self._parts) == self._count:
            return lists.make_list(self._parts)
        if (holder := lists.holder(self._types)) is not object:
            return holder.concatenate(self._parts)  # type: ignore[no-any-return]
        return lists.objects(
            [x for part in self._parts for x in (lists.elements(part) if lists.is_list(part) else [part])]
        )


def gathered(items: list[Any]) -> List:
    gatherer = Gatherer()
    for start in range(0, len(items), BLOCK):
        gatherer.add(items[start : start + BLOCK])
    return gatherer.whole()
