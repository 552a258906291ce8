"""A table as cells from which `load` makes the same table again."""

from typing import Any

import numpy as np

from fuzzylang.control import collecting_warnings, warn
from fuzzylang.display.literals import literal, literals
from fuzzylang.errors import Error
from fuzzylang.files.cells import Cells, Look, blocks, look_of_cell
from fuzzylang.files.columns import Place, read_column
from fuzzylang.files.labels import NOTE, SUMMARY
from fuzzylang.files.marks import FORMULA_STARTS, is_marked, needs_mark
from fuzzylang.files.names import name_of
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.kinds import describe
from fuzzylang.values.lists import List
from fuzzylang.values.table import FaultyColumn, Table

_WITH_LITERALS = ("interval", "grey", "fuzzy", "ifn")


def cells_of(table: Table, *, typed: bool) -> list[list[Any]]:
    """Each column under its name. `typed` cells keep numbers, truth values and None, and run no formula."""
    if not table.columns:
        raise Error("this table has no columns", "save it as `.json`")
    values = {
        name: each.values if isinstance(each, FaultyColumn) else each for name, each in table.columns.items()
    }
    # A row with one cell or none would pass for a footnote or a gap.
    sparse = sum(~lists.missing_rows(each) for each in values.values()) <= 1
    columns = []
    for name, column in table.columns.items():
        cells = _cells(values[name], name, typed)
        for row in np.flatnonzero(lists.missing_rows(values[name])).tolist():
            cells[row] = "NA" if np.asarray(sparse)[row] else None if typed else ""
        if isinstance(column, FaultyColumn):  # A cell that could not be read stays as it was.
            for row in np.flatnonzero(~lists.missing_rows(column.cells)).tolist():
                cell = column.cells[row]
                cells[row] = "'" + cell if not typed and cell.startswith(FORMULA_STARTS) else cell
        columns.append([_name_cell(name, typed), *cells])
    return columns


def _name_cell(name: str, typed: bool) -> str:
    safe = look_of_cell(name) == Look.WORDS and name_of(name) == name and not _draws_notice(name, typed)
    return name if safe or not needs_mark(name) else "'" + name


def _draws_notice(text: str, typed: bool) -> bool:
    """Whether a cell would run as a formula, or make its row pass for a footnote or a total."""
    formula = not typed and text.startswith(FORMULA_STARTS)
    return formula or bool(NOTE.match(text) or SUMMARY.fullmatch(text))


def _cells(values: List, name: str, typed: bool) -> list[Any]:
    """What this gives for a missing row means nothing."""
    if isinstance(values, ArrayValue):
        return _literals(values, name)
    if values.dtype != object:
        return values.tolist() if typed else literals(values)  # type: ignore[no-any-return]
    items = values.tolist()
    if lists.element_types(values) <= {str}:
        return _texts([item or "" for item in items], values, name, typed)
    return [_mixed_cell(item, name, typed) for rows in blocks(len(items)) for item in items[rows]]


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


def _mixed_cell(item: Any, name: str, typed: bool) -> Any:
    if isinstance(item, str):
        return "'" + item
    if isinstance(item, ArrayValue):
        return _literals(item.repeat(1), name)[0]
    if item is None or isinstance(item, float | bool):
        return item if typed else literal(item)
    raise _no_literal(item, name)


def _texts(texts: list[str], values: Any, name: str, typed: bool) -> list[str]:
    """Apostrophes are a blemish, so a column that reads back without them gets only those that it must."""
    distinct = list(set(texts))
    if not typed and "\r" in "".join(distinct):
        warn(f"the carriage returns in column `{name}` will load as line feeds", "`.json` keeps them")
    unchanged = _reads_back(texts, values)
    marked = {
        text: "'" + text
        for rows in blocks(len(distinct))
        for text in distinct[rows]
        if (_draws_notice(text, typed) if unchanged else is_marked("'" + text))
    }
    return list(map(marked.get, texts, texts)) if marked else texts  # type: ignore[arg-type]


def _reads_back(texts: list[str], values: Any) -> bool:
    cells = Cells(lists.objects(texts))
    if cells.look not in (Look.WORDS, Look.DATE):
        return False
    try:
        with collecting_warnings():
            read = read_column(cells, Place("", "", np.arange(len(texts))), ".", None)
    except Error:
        return False
    return isinstance(read, np.ndarray) and bool((read == values).all())
