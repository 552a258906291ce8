"""A table as cells from which `load` makes the same table again.

Text that would be read as something else gets an apostrophe. That is a blemish, so we first try without.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylang.control import blocks, collecting_warnings, warn
from fuzzylang.display.literals import literal, literals
from fuzzylang.errors import Error
from fuzzylang.files.cells import Cells, Look
from fuzzylang.files.columns import read_column
from fuzzylang.files.faults import Place
from fuzzylang.files.layout import ROWS_AT_EACH_END, find_layout
from fuzzylang.files.marks import FORMULA_STARTS, draws_notice, needs_mark
from fuzzylang.files.names import name_of
from fuzzylang.files.sheet import Sheet
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue, Mask, Objects
from fuzzylang.values.kinds import describe
from fuzzylang.values.lists import List
from fuzzylang.values.table import FaultyColumn, Table, values_of

_WITH_LITERALS = ("interval", "grey", "fuzzy", "ifn")


def cells_of(table: Table, *, typed: bool) -> list[list[Any]]:
    """Each column under its name. `typed` cells keep numbers, truth values and None, and run no formula."""
    if not table.columns:
        raise Error("this table has no columns", "save it as `.json`")
    cells = _Writer(table, typed, sparing=True).columns()
    return cells if _is_one_table(cells) else _Writer(table, typed, sparing=False).columns()


def _is_one_table(columns: list[list[Any]]) -> bool:
    """Whether a reader takes the first row for the header, and all the others for data."""
    ends = (each[:ROWS_AT_EACH_END] + each[ROWS_AT_EACH_END:][-ROWS_AT_EACH_END:] for each in columns)
    rows = (["" if cell is None else str(cell) for cell in row] for row in zip(*ends, strict=True))
    layout = find_layout(Sheet("", rows), None)
    return len(layout.header) == 1 and not layout.skipped


class _Writer:
    def __init__(self, table: Table, typed: bool, sparing: bool) -> None:
        self._table, self._typed, self._sparing = table, typed, sparing

    def columns(self) -> list[list[Any]]:
        missing = {name: lists.missing_rows(values_of(each)) for name, each in self._table.columns.items()}
        # A row with one cell or none would pass for a footnote or a gap.
        sparse = np.sum([~rows for rows in missing.values()], axis=0) <= 1
        return [[self._name(name), *self._column(name, rows, sparse)] for name, rows in missing.items()]

    def _column(self, name: str, missing: Mask, sparse: Mask) -> list[Any]:
        column = self._table.columns[name]
        cells = self._cells(values_of(column), name)
        for row in np.flatnonzero(missing).tolist():
            cells[row] = "NA" if sparse[row] else None if self._typed else ""
        if isinstance(column, FaultyColumn):  # A cell that could not be read stays as it was.
            for row in np.flatnonzero(~lists.missing_rows(column.cells)).tolist():
                cells[row] = "'" * self._is_risky(column.cells[row]) + column.cells[row]
        return cells

    def _name(self, name: str) -> str:
        plain = name_of(name) == name and not self._is_risky(name)
        return name if (plain and self._sparing) or not needs_mark(name) else "'" + name

    def _is_risky(self, text: str) -> bool:
        return draws_notice(text) or (not self._typed and text.startswith(FORMULA_STARTS))

    def _cells(self, values: List, name: str) -> list[Any]:
        """What this gives for a missing row means nothing."""
        if isinstance(values, ArrayValue):
            return _literals(values, name)
        if values.dtype != object:
            return list(values.tolist() if self._typed else literals(values))
        if lists.element_types(values) <= {str}:
            return self._texts(values, name)
        return [self._mixed(item, name) for rows in blocks(len(values)) for item in values[rows].tolist()]

    def _mixed(self, item: Any, name: str) -> Any:
        if isinstance(item, str):
            return "'" + item
        if isinstance(item, ArrayValue):
            return _literals(item.repeat(1), name)[0]
        if item is None or isinstance(item, float | bool):
            return item if self._typed else literal(item)
        raise _no_literal(item, name)

    def _texts(self, values: Objects, name: str) -> list[Any]:
        texts = [item or "" for item in values.tolist()]
        distinct = list(set(texts))
        if not self._typed and "\r" in "".join(distinct):
            warn(f"the carriage returns in column `{name}` will load as line feeds", "`.json` keeps them")

        def marking(test: Callable[[str], bool]) -> list[Any]:
            marked = {
                text: "'" + text for rows in blocks(len(distinct)) for text in distinct[rows] if test(text)
            }
            return list(map(marked.get, texts, texts))

        if self._sparing and _reads_back(cells := marking(self._is_risky), values):
            return cells
        return marking(needs_mark)


def _reads_back(texts: list[str], values: Objects) -> bool:
    cells = Cells(lists.objects(texts))
    if cells.look not in (Look.WORDS, Look.DATE):
        return False
    try:
        with collecting_warnings():
            read = read_column(cells, Place("", "", np.arange(len(texts))), ".", None)
    except Error:
        return False
    return isinstance(read, np.ndarray) and bool((read == values).all())


def _literals(values: ArrayValue, name: str) -> list[str]:
    if values.kind not in _WITH_LITERALS:
        raise _no_literal(values, name)
    texts = literals(values)
    if any(text.startswith("≈") for text in texts):
        raise Error(
            f"column `{name}` holds values with curved sides, which no literal in a cell can state",
            "save as `.json` to keep them whole; or store `approximate(x)`, or cuts such as `cut(x, 0.5)`",
        )
    return texts


def _no_literal(value: Any, name: str) -> Error:
    return Error(f"column `{name}` holds {describe(value)}, which cells cannot", "save as `.json`")
