"""Tables: named columns of one length."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fuzzylang.errors import Error, choices_hint
from fuzzylang.values import lists
from fuzzylang.values.arrays import Mask, Objects, Rows, frozen
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.shown import ShownAsHtml


class FaultyColumn(NamedTuple):
    """A column of a file with cells that could not be read. It is an error only when it is used."""

    values: List  # missing in the faulty rows
    cells: Objects  # the text of each faulty cell, and None in the other rows
    errors: Objects  # the Error of each faulty cell, likewise

    def take(self, rows: Rows) -> "Column":
        values, cells = lists.take(self.values, rows), self.cells[rows]
        return values if lists.missing_rows(cells).all() else FaultyColumn(values, cells, self.errors[rows])

    def refuse(self, name: str, kept: Mask | None = None) -> None:
        """Raise the error of the first faulty cell among these rows, if there is one."""
        faulty = ~lists.missing_rows(self.cells) & (True if kept is None else kept)
        if faulty.any():
            error, row = self.errors[faulty.argmax()], faulty.argmax() + 1
            column = f"d.{name}" if name.isidentifier() else f'd["{name}"]'
            repair = f"set it with `{column}[{row}] = …`, or drop its row with `d[(1:len(d)) != {row}]`"
            raise Error(error.message, f"{error.hint or 'correct the cell'}. In a script, {repair}")


Column: TypeAlias = List | FaultyColumn


def values_of(column: Column) -> List:
    """A column's values, with any cell that could not be read as missing."""
    return column.values if isinstance(column, FaultyColumn) else column


def take_column(column: Column, rows: Rows) -> Column:
    return column.take(rows) if isinstance(column, FaultyColumn) else lists.take(column, rows)


class _Window(Mapping[str, Column]):
    """Some rows of each column, cut out when the column is first read."""

    def __init__(self, columns: Mapping[str, Column], rows: slice) -> None:
        self._columns, self._rows = columns, rows
        self._read: dict[str, Column] = {}

    def __getitem__(self, name: str) -> Column:
        if name not in self._read:
            self._read[name] = take_column(self._columns[name], self._rows)
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class Table(ShownAsHtml):
    """Named columns of one length. A table never changes."""

    __slots__ = ("_row_count", "columns")
    kind = "table"

    def __init__(self, columns: Mapping[str, Column], row_count: int = 0) -> None:
        """`row_count` matters only to a table with no columns."""
        self.columns: Mapping[str, Column] = {name: frozen(column) for name, column in columns.items()}
        lengths = {name: lists.length(values_of(column)) for name, column in columns.items()}
        first = next(iter(lengths), "")
        self._row_count = lengths.get(first, row_count)
        for name, count in lengths.items():
            if count != self._row_count:
                raise Error(
                    f"column `{name}` has length {count:,}, but `{first}` has length {self._row_count:,}",
                    "the columns of a table need one length",
                )

    def __len__(self) -> int:
        return self._row_count

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def stored_column(self, name: str) -> Column:
        if name not in self.columns:
            raise Error(f"this table has no column `{name}`", choices_hint(name, self.columns, "columns"))
        return self.columns[name]

    def __getitem__(self, name: str) -> List:
        column = self.stored_column(name)
        if isinstance(column, FaultyColumn):
            column.refuse(name)
            return column.values
        return column

    def with_column(self, name: str, value: Any) -> "Table":
        """A table with this column added or replaced. A single value fills every row."""
        return Table({**self.columns, name: lists.as_list(value, len(self) if self.columns else 1)})

    def take(self, rows: Rows) -> "Table":
        if not self.columns:
            return Table({}, len(np.arange(len(self))[rows]))
        return Table({name: take_column(column, rows) for name, column in self.columns.items()})

    def window(self, start: int, stop: int) -> "Table":
        """The rows from one up to another, at no cost for the columns that are never read."""
        window = Table.__new__(Table)
        window.columns, window._row_count = _Window(self.columns, slice(start, stop)), stop - start
        return window

    def row(self, index: int) -> Record:
        cells = {}
        for name, column in self.columns.items():
            if isinstance(column, FaultyColumn):
                cells[name] = lists.element(self.window(index, index + 1)[name], 0)
            else:
                cells[name] = lists.element(column, index)
        return Record(cells)

    def to_pandas(self) -> Any:
        """A data frame. Uncertain values become one object to a cell."""
        import pandas

        columns = {name: self[name] for name in self.columns}
        return pandas.DataFrame(
            {
                name: column if isinstance(column, np.ndarray) else lists.objects(lists.elements(column))
                for name, column in columns.items()
            }
        )
