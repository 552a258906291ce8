"""The data of a sheet, cut into named columns."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.errors import Error, counted
from fuzzylang.files.cells import Cells, Look
from fuzzylang.files.delimited import clean_columns, rows_of
from fuzzylang.files.labels import NOTE
from fuzzylang.files.layout import ROWS_AT_EACH_END, find_layout
from fuzzylang.files.names import header_names
from fuzzylang.files.sheet import SAMPLE_ROWS, Row, Sheet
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
    model = header or [sheet.row(rows.start)] if len(numbers) else header
    width = max((len(row.cells) for row in model), default=0)
    least = max((row.filled[-1] + 1 for row in model), default=0)
    for index in np.flatnonzero((lengths < least) | (lengths > width)).tolist():
        row = sheet.row(rows.start + index)
        if len(row.cells) < least or row.filled[-1] >= width:
            wanted, all_over = least if len(row.cells) < least else width, bool((lengths == width + 1).all())
            raise _ragged(row, model[-1].number, wanted, sheet.name, all_over)
    check_size(len(numbers) * width, sheet.name)
    written = {place: sheet.column(place, rows) for place in range(width)}
    written = {place: cells for place, cells in written.items() if place in names or _any_filled(cells)}
    if len(written) == 1 and len(numbers) and (np.diff(sheet.numbers[: rows.stop]) == 1).any():
        # In a table of one column, a blank row is an empty cell.
        ((place, cells),) = written.items()
        written[place] = np.full(numbers[-1] - numbers[0] + 1, "", dtype=object)
        written[place][numbers - numbers[0]] = cells
        numbers = np.arange(numbers[0], numbers[-1] + 1)
    columns = {place: Cells(cells, typed=sheet.typed) for place, cells in written.items()}
    return Body(sheet.name, names, dict(columns), numbers, skipped)


def _any_filled(cells: Objects) -> bool:
    return bool("".join(cells.tolist()).strip())


def _ragged(row: Row, model_number: int, width: int, where: str, all_one_over: bool) -> Error:
    if len(row.cells) < width:
        hint = "give it a delimiter for each empty cell; or the file may be cut short"
    else:
        hint = "put quotes around a cell that holds the delimiter"
        hint = "if each row starts with its name, give that column a name too; or " * all_one_over + hint
    cells = counted(len(row.cells), "cell")
    return Error(
        f"row {row.number} of {where} has {cells}, but row {model_number} has {width}",
        f"{hint}. If the layout was misjudged, give `header` or `delimiter`",
    )


def clean_body(
    text: str, delimiter: str, name: str, header_row: int | None, words: Collection[str]
) -> Body | None:
    """What `body_of` would give, with plain numbers already read, if a long text is tidy below its header.

    The columns named in `words` are left as cells.
    """
    sheet = Sheet(name, islice(rows_of(text, delimiter, name), SAMPLE_ROWS + 2 * ROWS_AT_EACH_END))
    if len(sheet) < SAMPLE_ROWS + ROWS_AT_EACH_END or NOTE.match(
        text[-1000:].rstrip().rpartition("\n")[2].lstrip('"')
    ):
        return None
    sample = body_of(sheet, header_row)
    numeric = [False] * int(sheet.lengths[-1])
    for place, cells in sample.columns.items():
        if place >= len(numeric):
            return None
        numeric[place] = sample.names.get(place) not in words and _are_plain_numbers(cells)
    if not any(numeric) or any(_shows_commas(each) for at, each in sample.columns.items() if not numeric[at]):
        return None
    first, start = int(sample.row_numbers[0]), 0
    for _ in range(first - 1):
        start = text.index("\n", start) + 1
    read = clean_columns(text[start:].rstrip("\n"), delimiter, numeric, name)
    if read is None or any(
        place not in sample.columns and _any_filled(each) for place, each in enumerate(read)
    ):
        return None
    columns = {place: read[place] if numeric[place] else Cells(read[place]) for place in sample.columns}
    if any(map(_shows_commas, columns.values())):
        return None
    above = [row for row in sample.skipped if row.number < first]
    return Body(name, sample.names, columns, np.arange(first, first + len(read[0])), above)


def _are_plain_numbers(cells: Cells | Floats) -> bool:
    try:
        return (
            isinstance(cells, Cells)
            and bool(np.isfinite(cells.written.astype(float)).all())
            and not cells.are_words
        )
    except ValueError:
        return False


def _shows_commas(cells: Cells | Floats) -> bool:
    """With commas in numbers, the decimal mark has to be decided from every cell."""
    return (
        isinstance(cells, Cells)
        and cells.look >= Look.NUMBER
        and any("," in shape for shape, _ in cells.shapes(Look.NUMBER))
    )
