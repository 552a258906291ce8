"""A table as cells of text, which the terminal, HTML and LaTeX each lay out."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fuzzylang.display.literals import GAP, end_rows, literals, plain, with_gap
from fuzzylang.errors import counted
from fuzzylang.values import lists
from fuzzylang.values.lists import List
from fuzzylang.values.table import Column, FaultyColumn, Table

MOST_REPORT_ROWS = 60


class GridColumn(NamedTuple):
    name: str
    cells: list[str]
    numeric: bool


class Grid(NamedTuple):
    columns: list[GridColumn]
    caption: str  # the table's size, when the cells do not show it


def grid_of(table: Table, digits: int, most_rows: int) -> Grid:
    """Only the rows that are shown are formatted."""
    rows = end_rows(len(table), most_rows)
    shown = table if rows is None else table.take(rows)
    columns = []
    for name, column in shown.columns.items():
        cells = column_cells(column, lambda values: plain_cells(values, digits), str)
        columns.append(GridColumn(name, cells if rows is None else with_gap(cells, GAP), is_numeric(column)))
    size = f"{counted(len(table), 'row')}, {counted(len(columns), 'column')}"
    return Grid(columns, "" if rows is None and len(table) and columns else size)


def plain_cells(values: List, digits: int) -> list[str]:
    if isinstance(values, np.ndarray) and values.dtype == object:
        return [plain(item, digits) for item in values.tolist()]
    return literals(values, digits)


def column_cells(
    column: Column, of_values: Callable[[List], list[str]], of_text: Callable[[str], str]
) -> list[str]:
    """A column's cells. Those that could not be read stay as the file had them."""
    if not isinstance(column, FaultyColumn):
        return of_values(column)
    pairs = zip(of_values(column.values), column.cells.tolist(), strict=True)
    return [text if cell is None else of_text(cell) for text, cell in pairs]


def is_numeric(column: Column) -> bool:
    values = column.values if isinstance(column, FaultyColumn) else column
    if not isinstance(values, np.ndarray):
        return False
    return bool(values.dtype == float) or (values.dtype == object and lists.element_types(values) == {float})


def fraction_of(cell: str) -> str:
    """The part of a number from its point on. A column lines up on where that starts."""
    mantissa = cell.lstrip("-0123456789")
    return mantissa if mantissa != cell and mantissa[:1] in (".", "e") else ""
