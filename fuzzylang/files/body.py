"""The data of a sheet, cut into named columns."""

from typing import NamedTuple

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.errors import Error, counted
from fuzzylang.files.cells import Cells
from fuzzylang.files.layout import find_layout
from fuzzylang.files.names import header_names
from fuzzylang.files.sheet import Row, Sheet
from fuzzylang.values.arrays import Floats, Indices, Objects


class Body(NamedTuple):
    sheet: str  # its name, for messages
    names: dict[int, str]  # by place; a column may have none
    columns: dict[int, Cells | Floats]
    row_numbers: Indices
    skipped: list[Row]


def body_of(sheet: Sheet, header_row: int | None) -> Body:
    if not len(sheet):
        raise Error(f"{sheet.name} is empty", "a table needs at least a row of column names")
    header, rows, skipped = find_layout(sheet, header_row)
    names = header_names(header, sheet.name)
    lengths, numbers = sheet.lengths[rows], sheet.numbers[rows]
    # The header, or else the first row, says how many cells a row has.
    model = header if header or not len(numbers) else [sheet.row(rows.start)]
    width = max((len(row.cells) for row in model), default=0)
    least = max((row.filled[-1] + 1 for row in model), default=0)
    for index in np.flatnonzero((lengths < least) | (lengths > width)).tolist():
        row = sheet.row(rows.start + index)
        if len(row.cells) < least or row.filled[-1] >= width:
            wanted = least if len(row.cells) < least else width
            raise _ragged(row, model[-1].number, wanted, sheet.name, bool((lengths == width + 1).all()))
    check_size(len(numbers) * width, sheet.name)
    written = {place: sheet.column(place, rows) for place in range(width)}
    written = {place: cells for place, cells in written.items() if place in names or any_filled(cells)}
    if len(written) == 1 and len(numbers) and (np.diff(sheet.numbers[: rows.stop]) == 1).any():
        # In a table of one column, a blank row is an empty cell.
        ((place, cells),) = written.items()
        written[place] = np.full(numbers[-1] - numbers[0] + 1, "", dtype=object)
        written[place][numbers - numbers[0]] = cells
        numbers = np.arange(numbers[0], numbers[-1] + 1)
    columns = {place: Cells(cells, typed=sheet.typed) for place, cells in written.items()}
    return Body(sheet.name, names, dict(columns), numbers, skipped)


def any_filled(cells: Objects) -> bool:
    return bool("".join(cells.tolist()).strip())


def _ragged(row: Row, model_number: int, width: int, where: str, all_one_over: bool) -> Error:
    if len(row.cells) < width:
        hint = "give it a delimiter for each empty cell; or the file may be cut short"
    else:
        hint = "put quotes around a cell that holds the delimiter"
        if all_one_over:
            hint = f"if each row starts with its name, give that column a name too; or {hint}"
    cells = counted(len(row.cells), "cell")
    return Error(
        f"row {row.number} of {where} has {cells}, but row {model_number} has {width}",
        f"{hint}. If the layout was misjudged, give `header` or `delimiter`",
    )
