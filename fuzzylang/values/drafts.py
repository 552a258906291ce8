"""Drafts, by which setting the elements of a list one by one does not copy it each time.

A draft is a value together with the changes made to it since. Only the draft changes, never the value, and
`settled` gives a new value. So whoever keeps a draft to itself, and hands on only what is settled, shares
nothing that changes. A draft is no value of the language.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.values import indexing, lists
from fuzzylang.values.list_draft import ListDraft
from fuzzylang.values.record import Record
from fuzzylang.values.table import FaultyColumn, Table


class FieldsDraft:
    """A record or a table, with other values or drafts for some of the fields or columns that it has."""

    __slots__ = ("_base", "_count", "parts")

    def __init__(self, base: Record | Table) -> None:
        self._base = base
        self._count = len(base)
        self.parts: dict[str, Any] = {}

    def __len__(self) -> int:
        return self._count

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
            changed = {name: part_of(part, key) for name, part in parts.items()}
            if self._count == len(base):
                return _replaced(indexing.part_of(base, key), changed)
            cells = {name: changed[name] for name in base}  # With rows added, each column is a draft.
            return Record(cells) if type(key) is float else Table(cells)
        return indexing.part_of(self.settled(), key)

    def takes(self, keys: list[Any]) -> bool:
        """Whether a change at these keys leaves all the rest as it is."""
        name, base = keys[0], self._base
        if type(name) is not str or name not in base:
            return False
        return isinstance(base, Record) or (len(keys) > 1 and type(base.columns[name]) is not FaultyColumn)

    def add_rows(self, rows: Any) -> bool:
        """Add a record or a short table, as `stack` would. If it declines, nothing has changed."""
        cells = rows.columns if type(rows) is Table else rows
        if type(self._base) is not Table or type(rows) not in (Record, Table) or {*cells} != {*self._base}:
            return False
        additions = {}
        for name in cells:
            column, more = _draft_of(self.parts.get(name, self._base.columns[name])), cells[name]
            if type(column) is not ListDraft or type(more) is FaultyColumn:
                return False
            items = column.to_add([more]) if lists.is_list(more) == (type(rows) is Table) else None
            if items is None or not column.has_kinds_of(items):
                return False
            additions[name] = column, items
        for name, (column, items) in additions.items():
            check_size(len(column) + len(items), "each column of this table")
            column.extend(items)
            self.parts[name], self._count = column, len(column)
        return bool(additions)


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


def joined(owner: Any, *parts: Any) -> ListDraft | None:
    """What `join` gives, if a draft can hold that. It changes an `owner` that is one."""
    draft = _draft_of(owner)
    if type(draft) is not ListDraft or (items := draft.to_add(list(map(settled, parts)))) is None:
        return None
    check_size(len(draft) + len(items))
    draft.extend(items)
    return draft


def stacked(owner: Any, *parts: Any) -> FieldsDraft | None:
    """The same for `stack`."""
    draft = _draft_of(owner)
    return (
        draft if type(draft) is FieldsDraft and len(parts) == 1 and draft.add_rows(settled(*parts)) else None
    )


GROWING: dict[str, Callable[..., Any]] = {"join": joined, "stack": stacked}  # by the built-in's name


def _draft_of(value: Any) -> Any:
    if type(value) in DRAFTS:
        return value
    if type(value) in (Record, Table):
        return FieldsDraft(value)
    return ListDraft(value) if lists.is_list(value) and lists.length(value) else None


def _replaced(owner: Record | Table, parts: dict[str, Any]) -> Record | Table:
    return Table({**owner.columns, **parts}) if isinstance(owner, Table) else Record({**owner, **parts})
