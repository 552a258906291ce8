"""Tables: named columns of one length."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fuzzylang.errors import Error, choices_hint
from fuzzylang.values import lists
from fuzzylang.values.arrays import Mask, Objects, Rows, frozen
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record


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


class Table:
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

    def row(self, index: int) -> Record:
        only = self.take(slice(index, index + 1))
        return Record({name: lists.element(only[name], 0) for name in only.columns})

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
