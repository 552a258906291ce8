"""Ranges, and the parts of lists, tables and records: reading, replacing and running over them."""

import math
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np

from fuzzylang.control import check_size, checkpoint, warn
from fuzzylang.errors import Error, counted, row_list
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue, Floats, Indices, Mask
from fuzzylang.values.kinds import describe, kind_of
from fuzzylang.values.record import Record, field_of
from fuzzylang.values.result import Result
from fuzzylang.values.table import Column, FaultyColumn, Table

# The values from one place, counted from 0, up to another.
Block: TypeAlias = Callable[[int, int], Iterable[Any]]


def number_range(first: Any, last: Any) -> Floats:
    count = _range_length(first, last)
    return np.arange(count, dtype=float) + float(first)


def range_blocks(first: Any, last: Any) -> tuple[int, Block]:
    return _range_length(first, last), lambda start, stop: (np.arange(start, stop) + first).tolist()


def _range_length(first: Any, last: Any) -> int:
    for end in (first, last):
        if not isinstance(end, float):
            raise Error(f"the ends of a range must be numbers, not {describe(end)}", "write it as `1:n`")
    # 0.3 / 0.1 is a hair under 3.
    steps = max(last - first + 1e-10, -1.0)
    check_size(np.floor(steps) + 1, "this range")
    if steps >= 1 and max(abs(first), abs(last)) > 2**53:
        raise Error("numbers this large cannot step by 1", "count from 1, and add the start where it is used")
    return int(np.floor(steps)) + 1


def element_blocks(values: Any) -> tuple[int, Block]:
    """The elements of a list, or the rows of a table."""
    if isinstance(values, Table):
        return len(values), lambda start, stop: map(values.row, range(start, stop))
    if not lists.is_list(values):
        raise Error(f"a loop runs over a list or a table, not {describe(values)}", "to count, write `1:n`")
    return lists.length(values), lambda start, stop: lists.elements(lists.take(values, slice(start, stop)))


def part_of(owner: Any, key: Any) -> Any:
    """`owner[key]`, which for text is also `owner.key`."""
    if isinstance(key, str):
        return _field(owner, key)
    if isinstance(key, float) and lists.is_list(owner):
        return lists.element(owner, position(key, lists.length(owner)))
    checkpoint()
    if lists.is_list(owner):
        return lists.take(owner, positions(key, lists.length(owner)))
    if not isinstance(owner, Table):
        hint = "a field is read by its name, as in `r.a`" if isinstance(owner, Record | Result) else None
        raise Error(f"only a list or a table has numbered parts, and this is {describe(owner)}", hint)
    if isinstance(key, float):
        return owner.row(position(key, len(owner)))
    if kind_of(key) == "text":
        return Table({name: owner.stored_column(name) for name in filter(None, key.tolist())})
    return owner.take(positions(key, len(owner)))


def _field(owner: Any, name: str) -> Any:
    if type(owner) is Record:
        return field_of(owner, name)
    if isinstance(owner, Table):
        return owner[name]
    if isinstance(owner, Result):
        return owner.field(name)
    if isinstance(owner, np.ndarray) and kind_of(owner) in ("record", "model", "forecast"):
        return lists.make_list([None if each is None else _field(each, name) for each in owner])
    hint = f"parts are read by functions, such as `{name if name in ('hi', 'center') else 'lo'}(x)`"
    raise Error(f"{describe(owner)} has no field `{name}`", hint if isinstance(owner, ArrayValue) else None)


def position(index: float, count: int) -> int:
    if not (1 <= index <= count and index.is_integer()):
        raise _bad_index(index, count)
    return int(index) - 1


def _bad_index(index: float, count: int) -> Error:
    if math.isnan(index):
        return Error("an index is missing", "leave out the missing ones, with `k[not ismissing(k)]`")
    if not index.is_integer():
        return Error(f"the index {index!r} is not a whole number", "round it with `round`")
    hint = "lists and tables are counted from 1, and the last element is `x[len(x)]`"
    if not count:
        return Error("this is empty, so it has no index", hint)
    return Error(f"the index {index:.15g} is outside 1 to {count}", hint)


def positions(key: Any, count: int) -> Indices:
    """The rows that a list of numbers or a filter picks, counted from 0."""
    if kind_of(key) == "number":
        bad = ~((key >= 1) & (key <= count) & (key == np.floor(key)))
        if bad.any():
            raise _bad_index(float(key[bad][0]), count)
        return np.asarray(key - 1, dtype=np.intp)
    if key is None or kind_of(key) not in ("truth", "degree", "missing"):
        raise Error(f"an index is a number, a list of numbers or a condition, not {describe(key)}")
    return np.flatnonzero(kept_rows(key, count))


def kept_rows(condition: Any, count: int) -> Mask:
    """The rows that a filter keeps. It drops those where it is missing, with a warning."""
    from fuzzylang.values.logic import truths

    if lists.is_list(condition) and lists.length(condition) != count:
        given = counted(lists.length(condition), "value")
        message = f"the condition has {given}, for {counted(count, 'row')}"
        raise Error(message, "make the condition from the same rows that it filters")
    numbers = np.broadcast_to(truths(condition), count)
    if (unknown := np.flatnonzero(np.isnan(numbers))).size:
        rows = row_list(unknown + 1, most=6)
        warn(
            f"the filter drops {rows}, where its condition is missing", "test with `ismissing` to decide them"
        )
    return np.asarray(numbers == 1)


def with_part(owner: Any, keys: list[Any], value: Any) -> Any:
    """A copy of `owner` in which the part that `keys` lead to is `value`."""
    key, *inner = keys
    if inner:
        if isinstance(owner, Table) and not isinstance(key, str):
            raise Error("a table is changed by column", "write `d.x[3] = ...`")
        if isinstance(owner, Table) and isinstance(column := owner.stored_column(key), FaultyColumn):
            return Table({**owner.columns, key: _mended(column, inner, value)})
        value = with_part(part_of(owner, key), inner, value)
    checkpoint()
    if isinstance(key, str) and isinstance(owner, Record):
        return Record({**owner, key: value})
    if isinstance(key, str) and isinstance(owner, Table):
        return owner.with_column(key, value)
    if lists.is_list(owner) and not isinstance(key, str):
        return _with_elements(owner, key, value)
    hint = "write `d.x = ...` for a table or a record, and `x[3] = ...` for a list"
    raise Error(f"this part of {describe(owner)} cannot be set", hint)


def _mended(column: FaultyColumn, keys: list[Any], value: Any) -> Column:
    """A value put in a cell that could not be read takes its place."""
    mended = with_part(np.zeros(len(column.cells)), keys, 1.0) == 1
    cells, errors = (np.asarray(lists.blank(each, mended)) for each in (column.cells, column.errors))
    return FaultyColumn(with_part(column.values, keys, value), cells, errors).take(slice(None))


def _with_elements(owner: lists.List, key: Any, value: Any) -> lists.List:
    count = lists.length(owner)
    rows = np.array([position(key, count)]) if isinstance(key, float) else positions(key, count)
    if lists.is_list(value) and lists.length(value) != len(rows):
        message = f"{counted(lists.length(value), 'value')} cannot fill {counted(len(rows), 'element')}"
        raise Error(message, "give one value, or one for each element")
    if isinstance(value, float) and isinstance(owner, np.ndarray) and owner.dtype == float:
        changed = owner.copy()
        changed[rows] = value
        return changed
    order = np.arange(count)
    order[rows] = count + (np.arange(len(rows)) if lists.is_list(value) else 0)
    return lists.take(lists.concatenate([owner, value]), order)
