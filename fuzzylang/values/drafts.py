"""Drafts, by which setting the elements of a list one by one does not copy it each time.

A draft is a value together with the changes made to it since. Only the draft changes, never the value, and
`settled` gives a new value. So whoever keeps a draft to itself, and hands on only what is settled, shares
nothing that changes. A draft is no value of the language.
"""

from typing import Any

import numpy as np

from fuzzylang.values import indexing, lists
from fuzzylang.values.list_draft import ListDraft
from fuzzylang.values.record import Record
from fuzzylang.values.table import FaultyColumn, Table


class FieldsDraft:
    """A record or a table, with other values or drafts for some of the fields or columns that it has."""

    __slots__ = ("_base", "parts")

    def __init__(self, base: Record | Table) -> None:
        self._base = base
        self.parts: dict[str, Any] = {}

    def __len__(self) -> int:
        return len(self._base)

    def settled(self) -> Record | Table:
        if parts := self.parts:
            self._base = _replaced(self._base, {name: settled(part) for name, part in parts.items()})
            self.parts = {}
        return self._base

    def part(self, key: Any) -> Any:
        parts, base = self.parts, self._base
        if type(key) is str:
            return parts[key] if key in parts else indexing.part_of(base, key)
        if type(base) is Table and (type(key) is float or (type(key) is np.ndarray and key.dtype == float)):
            rows = indexing.part_of(base, key)
            return _replaced(rows, {name: part_of(part, key) for name, part in parts.items()})
        return indexing.part_of(self.settled(), key)

    def takes(self, keys: list[Any]) -> bool:
        """Whether a change at these keys leaves all the rest as it is."""
        name, base = keys[0], self._base
        if type(name) is not str or name not in base:
            return False
        return isinstance(base, Record) or (len(keys) > 1 and type(base.columns[name]) is not FaultyColumn)


DRAFTS = frozenset([ListDraft, FieldsDraft])


def settled(value: Any) -> Any:
    """A value as it is, and a draft as the value that it stands for."""
    return value.settled() if type(value) in DRAFTS else value


def part_of(owner: Any, key: Any) -> Any:
    """`indexing.part_of`, for a draft too. A field of a draft may be a draft."""
    return owner.part(key) if type(owner) in DRAFTS else indexing.part_of(owner, key)


def with_part(owner: Any, keys: list[Any], value: Any) -> Any:
    """`indexing.with_part`, but it may give a draft, and it changes an `owner` that is one."""
    draft, key, inner = _draft_of(owner), keys[0], keys[1:]
    if type(draft) is FieldsDraft and draft.takes(keys):
        draft.parts[key] = with_part(draft.part(key), inner, value) if inner else value
        return draft
    value = settled(value)
    if type(draft) is ListDraft:
        if inner and type(key) is float:
            keys, value = [key], indexing.with_part(draft.part(key), inner, value)
        if len(keys) == 1 and draft.put(key, value):
            return draft
    return indexing.with_part(settled(owner), keys, value)


def extended(owner: Any, parts: list[Any]) -> ListDraft | None:
    """A draft of a list with more at its end, if one can hold that. It changes an `owner` that is one."""
    draft = _draft_of(owner)
    return draft if type(draft) is ListDraft and draft.extend(list(map(settled, parts))) else None


def _draft_of(value: Any) -> Any:
    if type(value) in DRAFTS:
        return value
    if type(value) in (Record, Table):
        return FieldsDraft(value)
    return ListDraft(value) if lists.is_list(value) and lists.length(value) else None


def _replaced(owner: Record | Table, parts: dict[str, Any]) -> Record | Table:
    return Table({**owner.columns, **parts}) if isinstance(owner, Table) else Record({**owner, **parts})
