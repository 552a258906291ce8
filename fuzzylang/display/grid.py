"""A table as cells of text, which the terminal, HTML and LaTeX each lay out."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.display.literals import GAP, end_rows, literals, plain, with_gap
from fuzzylang.errors import counted
from fuzzylang.values import lists
from fuzzylang.values.lists import List
from fuzzylang.values.table import Column, FaultyColumn, Table

MOST_REPORT_ROWS = 60


class Style(NamedTuple):
    """How one output format writes cells."""

    text: Callable[[str], str]  # users' text, made harmless
    value: Callable[[str, Any], str]  # any other value, given its literal and the value or its list
    blank: Callable[[str], str]  # empty space as wide as these characters of a number
    gap: str = GAP

    def cell(self, value: Any, digits: int) -> str:
        shown = plain(value, digits)
        return self.text(shown) if isinstance(value, str) else self.value(shown, value)


class GridColumn(NamedTuple):
    name: str
    cells: list[str]
    numeric: bool  # if so, the cells line up on their points when set flush right


class Grid(NamedTuple):
    columns: list[GridColumn]
    caption: str  # the table's size, when the cells do not show it


def grid_of(table: Table, digits: int, most_rows: int, style: Style) -> Grid:
    """Only the rows that are shown are formatted."""
    rows = end_rows(len(table), most_rows)
    shown = table if rows is None else table.take(rows)
    columns = []
    for name, column in shown.columns.items():
        cells, numeric = _cells(column, digits, style)
        cells = cells if rows is None else with_gap(cells, style.gap)
        columns.append(GridColumn(style.text(name), cells, numeric))
    size = f"{counted(len(table), 'row')}, {counted(len(columns), 'column')}"
    return Grid(columns, "" if rows is None and len(table) and columns else size)


def column_runs(widths: list[int], between: int, room: int | None) -> list[list[int]]:
    """Columns of these widths in runs that fit. Each run repeats the first column, which names the rows."""
    runs = [[0]] if widths else []
    used = sum(widths[:1])
    for column, width in enumerate(widths[1:], 1):
        if room and used + between + width > room and len(runs[-1]) > 1:
            runs.append([0])
            used = widths[0]
        runs[-1].append(column)
        used += between + width
    return runs


def _cells(column: Column, digits: int, style: Style) -> tuple[list[str], bool]:
    if isinstance(column, FaultyColumn):
        cells, numeric = _cells(column.values, digits, style)
        pairs = zip(cells, column.cells.tolist(), strict=True)
        return [cell if unread is None else style.text(unread) for cell, unread in pairs], numeric
    if isinstance(column, np.ndarray) and column.dtype == object:
        return [style.cell(item, digits) for item in column.tolist()], False
    texts = literals(column, digits)
    cells = [style.value(text, column) for text in texts]
    if not _holds_numbers(column):
        return cells, False
    longest = max(map(_fraction, texts), key=len, default="")
    for row in np.flatnonzero(~lists.missing_rows(column)).tolist():
        if lacking := longest[len(_fraction(texts[row])) :]:
            cells[row] += style.blank(lacking)
    return cells, True


def _holds_numbers(values: List) -> bool:
    return isinstance(values, np.ndarray) and values.dtype == float


def _fraction(number: str) -> str:
    """The part of a number from its point on, with every digit as 0."""
    rest = number.lstrip("-0123456789")
    return "." + "0" * (len(rest) - 1) if rest[:1] in (".", "e") else ""
