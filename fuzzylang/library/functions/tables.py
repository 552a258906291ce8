"""The built-ins that make, group and join tables, and that read dates."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, TypeAlias

import numpy as np

from fuzzylang.control import refuse_rows
from fuzzylang.errors import Error, listing
from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import REFUSED, Rule
from fuzzylang.values import lists, relational
from fuzzylang.values.arrays import Objects
from fuzzylang.values.dates import read_date
from fuzzylang.values.function import NO_VALUE, Function
from fuzzylang.values.kinds import Value, describe, kind_of
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table


def _names(value: Any) -> Any:
    names = lists.elements(lists.as_list(value)) if kind_of(value) == "text" else [None]
    return REFUSED if None in names else list(dict.fromkeys(names))


def _parts(value: Any) -> Any:
    parts = lists.elements(value) if isinstance(value, np.ndarray) else [value]
    return parts if all(isinstance(part, Table | Record) for part in parts) else REFUSED


def _dates(value: Any) -> Any:
    return value if kind_of(value) == "text" or lists.missing_rows(lists.as_list(value)).all() else REFUSED


Keys: TypeAlias = Annotated[list[str], Rule('column names in quotes, such as "id" or {"id", "day"}', _names)]
Parts: TypeAlias = Annotated[list[Table | Record], Rule("a table, a record or a list of them", _parts)]
Dates: TypeAlias = Annotated[Value, Rule('a date such as "2013-05-02", or a list of dates', _dates)]


@builtin("tables", example="table(x = {1, 2}, y = {[3, 4], [5, 7]})")
def table(records: Value = None, /, **columns: Value) -> Table:
    """A table of named columns, or with one row for each of a list of records.

    A single value fills its column.
    """
    if records is None:
        return relational.from_columns(columns)
    if (parts := _parts(records)) is REFUSED:
        raise Error(
            f"`table` takes named columns or a list of records, not {describe(records)}",
            "name each column, as in `table(x = {1, 2}, y = {3, 4})`",
        )
    several = lists.is_list(records) and kind_of(records) == "record"
    result = relational.from_records(parts) if several else relational.stack(parts)
    for name, value in columns.items():
        result = result.with_column(name, value)
    return result


@builtin("tables", example='record(name = "pump", cost = tri(8, 10, 15)).cost')
def record(**fields: Value) -> Record:
    """A record of named values."""
    return Record(fields)


@builtin("tables", example="columns(table(x = {1, 2}, y = {3, 4}))")
def columns(x: Table | Record) -> Objects:
    """The names of a table's columns, or of a record's fields."""
    return lists.objects(list(x.columns if isinstance(x, Table) else x))


@builtin("tables", example="stack(table(x = {1, 2}), table(x = {3}))")
def stack(*tables: Parts) -> Table:
    """Tables with the same columns, one under another. A record is a row, and a list gives its elements."""
    return relational.stack([part for parts in tables for part in parts])


@builtin(
    "tables",
    example="""
    d = table(shop = {"a", "b", "a"}, price = {3, 5, 4})
    summary(rows) = record(count = len(rows), price = hull(rows.price))
    group(d, "shop", summary)
    """,
    does_arithmetic=True,
)
def group(table: Table, keys: Keys, f: Function) -> Table:
    """Calls f on each group of rows, and stacks the records or tables that it returns beside the keys.

    Groups come in order of first appearance. Rows with a missing key make a group too.
    """
    key_columns = Table({name: table[name] for name in keys})
    results = [_summarise(rows, keys, f) for rows in relational.groups(table, keys)]
    return relational.stack(results) if results else key_columns


@builtin("tables", example='merge(table(id = {1, 2}, x = {5, 6}), table(id = {2, 3}, y = {7, 8}), "id")')
def merge(a: Table, b: Table, keys: Keys) -> Table:
    """The inner join of two tables: each pair of rows whose keys are equal.

    A missing key matches nothing. Any other column that both tables have gets `_a` or `_b` after its name.
    """
    return relational.merge(a, b, keys)


@builtin("tables", example='year("2013-05-02")')
def year(x: Dates) -> Value:
    """The year of a date, as a number."""
    return _of_each_date(x, lambda day: float(day.year))


@builtin("tables", example='month({"2013-05-02", "2013-06-28"})')
def month(x: Dates) -> Value:
    """The year and month of a date, as text such as "2013-05"."""
    return _of_each_date(x, lambda day: day.isoformat()[:7])


def _summarise(rows: Table, keys: list[str], f: Function) -> Table | Record:
    """What f gives for one group, with the keys in front."""
    labels = {name: lists.element(rows[name], 0) for name in keys}
    try:
        result = f(rows)
        if not isinstance(result, Table | Record):
            raise Error(
                f"`{f.name}` must return a record or a table, not "
                + ("nothing" if result is NO_VALUE else describe(result)),
                "name what it computes, as in `record(total = sum(rows.x))`",
            )
        fields = result.columns if isinstance(result, Table) else result
        for name in filter(fields.__contains__, keys):
            if any(each != labels[name] for each in lists.elements(lists.as_list(result[name]))):
                raise Error(
                    f"`{f.name}` returns a `{name}` that differs from the key", "give it another name"
                )
    except Error as error:
        from fuzzylang.display.literals import literal

        where = listing(f"`{name}` is {literal(label)}" for name, label in labels.items())
        raise Error(f"in the group where {where}: {error.message}", error.hint, error.span) from error
    if isinstance(result, Record):
        return Record({**labels, **result})
    return Table({name: lists.as_list(label, len(result)) for name, label in labels.items()} | dict(fields))


def _of_each_date(dates: Value, part: Callable[[date], Any]) -> Value:
    texts = np.asarray(lists.as_list(dates))
    # Each distinct date is read once.
    codes, first_rows = lists.factorize(texts)
    days = [None if text is None else read_date(text) for text in lists.elements(texts[first_rows])]
    parts = lists.take(lists.make_list([day and part(day) for day in days]), codes)
    unread = lists.missing_rows(parts) & ~lists.missing_rows(texts)
    refuse_rows(
        unread if lists.is_list(dates) else unread[0],
        lambda row: f'"{texts.item(row)}" is not a date',
        'write a date as "2013-05-02": year, month, day',
    )
    return parts if lists.is_list(dates) else lists.element(parts, 0)
