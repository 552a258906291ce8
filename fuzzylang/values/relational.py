"""Tables as relations: stacking them, grouping their rows, and joining them by keys."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzylang.control import check_size, checkpoint
from fuzzylang.errors import Error, did_you_mean, listing
from fuzzylang.values import lists
from fuzzylang.values.arrays import Indices, Mask, Rows
from fuzzylang.values.kinds import kind_of, plural
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.table import Column, FaultyColumn, Table, values_of


def from_columns(columns: Mapping[str, Any]) -> Table:
    """A table of lists and single values. A single value fills its column."""
    count = next((lists.length(each) for each in columns.values() if lists.is_list(each)), 1)
    check_size(count * sum(not lists.is_list(each) for each in columns.values()), "this table")
    return Table({name: lists.as_list(value, count) for name, value in columns.items()})


def from_records(records: Sequence[Record]) -> Table:
    """One row for each record."""
    names = _shared_names(records, "record", "field")
    return Table({name: lists.make_list([record[name] for record in records]) for name in names})


def stack(parts: Sequence[Table | Record]) -> Table:
    """Tables and records, one under another. Columns are matched by name."""
    records = [part for part in parts if isinstance(part, Record)]
    if len(records) == len(parts) and not any(lists.is_list(x) for each in records for x in each.values()):
        return from_records(records)
    tables = [part if isinstance(part, Table) else from_columns(part) for part in parts]
    tables = [table for table in tables if table.columns]
    names = _shared_names([table.columns for table in tables], "table", "column")
    check_size(sum(map(len, tables)), "each column of this table")
    return Table({name: _stack_column(name, [table.columns[name] for table in tables]) for name in names})


def groups(table: Table, keys: Sequence[str]) -> Iterator[Table]:
    """The rows that share each combination of keys, in order of first appearance."""
    codes = _codes([_key(table, name) for name in keys])
    together = table.take(np.argsort(codes, kind="stable"))
    for start, end in pairwise([0, *np.cumsum(np.bincount(codes)).tolist()]):
        checkpoint(start, len(table))
        yield together.window(start, end)


def merge(a: Table, b: Table, keys: Sequence[str]) -> Table:
    """Every pair of rows with equal keys, in the order of `a` and then of `b`. Missing matches nothing."""
    both = [_joined_key(name, _key(a, name), _key(b, name)) for name in keys]
    complete = ~np.any([lists.missing_rows(key[: len(a)]) for key in both], axis=0)
    a_codes, b_codes = np.split(_codes(both), [len(a)])
    a_rows, b_rows = _matching_rows(a_codes, b_codes, complete)
    others = Table({name: column for name, column in b.columns.items() if name not in keys}, len(b))
    clashes = {name for name in others.columns if name in a}
    columns: dict[str, Column] = {}
    for table, rows, suffix in (a, a_rows, "_a"), (others, b_rows, "_b"):
        for name, column in table.take(rows).columns.items():
            renamed = name + suffix * (name in clashes)
            if renamed in columns:
                raise Error(
                    f"the merged table would have two columns `{renamed}`", "rename one of them first"
                )
            columns[renamed] = column
    return Table(columns)


def _matching_rows(a_codes: Indices, b_codes: Indices, complete: Mask) -> tuple[Rows, Rows]:
    checkpoint()
    sizes = np.bincount(b_codes, minlength=a_codes.max(initial=0) + 1)
    matches = sizes[a_codes] * complete
    total = int(matches.sum())
    check_size(total, "each column of the merged table")
    if sizes.max() <= 1:  # The usual look-up, which needs no sorting, and often no copy of a's columns.
        row_of = np.empty(len(sizes), dtype=np.intp)
        row_of[b_codes] = np.arange(len(b_codes))
        kept: Rows = slice(None) if total == len(a_codes) else np.flatnonzero(matches)
        return kept, row_of[a_codes[kept]]
    a_rows = np.repeat(np.arange(len(a_codes)), matches)
    # A row's matches are one run of b's rows in key order.
    run_starts, output_starts = (np.cumsum(sizes) - sizes)[a_codes], np.cumsum(matches) - matches
    return a_rows, np.argsort(b_codes, kind="stable")[np.arange(total) + (run_starts - output_starts)[a_rows]]


def _shared_names(parts: Sequence[Mapping[str, Any]], noun: str, member: str) -> list[str]:
    names = list(parts[0]) if parts else []
    expected = set(names)
    for place, part in enumerate(parts, start=1):
        if differing := expected.symmetric_difference(part):
            name = next(name for name in [*part, *names] if name in differing)
            has, lacks = (place, 1) if name in part else (1, place)
            raise Error(
                f"{noun} {has} has the {member} `{name}`, but {noun} {lacks} does not",
                did_you_mean(name, differing) or f"give them all the same {member}s; `missing` can fill one",
            )
    return names


def _stack_column(name: str, parts: Sequence[Column]) -> Column:
    readable = [values_of(part) for part in parts]
    values = lists.concatenate(readable)
    if kind_of(values) == "mixed" and "mixed" not in (kinds := _kinds(readable)):
        raise Error(
            f"column `{name}` would mix {listing(map(plural, kinds))}", "make it one kind in all tables"
        )
    if not any(isinstance(part, FaultyColumn) for part in parts):
        return values
    faults = [
        (part.cells, part.errors)
        if isinstance(part, FaultyColumn)
        else np.full((2, lists.length(part)), None)
        for part in parts
    ]
    return FaultyColumn(values, *np.concatenate(faults, axis=1))


def _kinds(columns: Sequence[List]) -> list[str]:
    """The kinds of the columns that hold anything."""
    return list(dict.fromkeys(kind_of(each) for each in columns if not lists.missing_rows(each).all()))


def _key(table: Table, name: str) -> NDArray[Any]:
    column = table[name]
    if (kind := kind_of(column)) not in ("number", "text", "truth", "missing"):
        raise Error(f"the key `{name}` holds {plural(kind)}", "a key holds numbers, text or truth values")
    return np.asarray(column)


def _joined_key(name: str, in_a: NDArray[Any], in_b: NDArray[Any]) -> NDArray[Any]:
    if len(kinds := _kinds([in_a, in_b])) > 1:
        raise Error(
            f"the key `{name}` holds {plural(kinds[0])} in one table and {plural(kinds[1])} in the other",
            "no rows could match; make it one kind in both",
        )
    return np.concatenate([in_a, in_b])


def _codes(keys: Sequence[NDArray[Any]]) -> Indices:
    """A number for each row, equal where all keys are, counting up in order of first appearance."""
    codes, _ = lists.factorize(keys[0])
    for key in keys[1:]:
        more, first_rows = lists.factorize(key)
        codes, _ = lists.factorize(codes * len(first_rows) + more)
    return codes
