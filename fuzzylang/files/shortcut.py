"""A faster way through a long text that is tidy below its header."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzylang.control import check_size
from fuzzylang.files.body import Body, any_filled, body_of
from fuzzylang.files.cells import Cells, Look
from fuzzylang.files.delimited import lines_of, rows_of
from fuzzylang.files.labels import NOTE
from fuzzylang.files.layout import ROWS_AT_EACH_END
from fuzzylang.files.sheet import SAMPLE_ROWS, Sheet
from fuzzylang.values.arrays import Floats


def clean_body(
    text: str, delimiter: str, name: str, header_row: int | None, words: Collection[str]
) -> Body | None:
    """What `body_of` would give, with plain numbers already read, if a long text is tidy below its header.

    The columns named in `words` are left as cells.
    """
    sheet = Sheet(name, islice(rows_of(text, delimiter, name), SAMPLE_ROWS + 2 * ROWS_AT_EACH_END))
    last_line = text[-1000:].rstrip().rpartition("\n")[2]
    if len(sheet) < SAMPLE_ROWS + ROWS_AT_EACH_END or NOTE.match(last_line.lstrip('"')):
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
    read = _clean_columns(text[start:].rstrip("\n"), delimiter, numeric, name)
    if read is None or any(any_filled(each) for at, each in enumerate(read) if at not in sample.columns):
        return None
    columns = {place: read[place] if numeric[place] else Cells(read[place]) for place in sample.columns}
    if any(map(_shows_commas, columns.values())):
        return None
    above = [row for row in sample.skipped if row.number < first]
    return Body(name, sample.names, columns, np.arange(first, first + len(read[0])), above)


def _clean_columns(
    text: str, delimiter: str, numeric: Sequence[bool], name: str
) -> list[NDArray[Any]] | None:
    """The columns of lines that each hold one whole row, with plain numbers where `numeric` says.

    This is several times faster than `rows_of`. It gives None for any other text.
    """
    count = text.count("\n") + 1
    check_size(count * len(numeric), name)
    if '"' in text and (' "' in text or text.count('"') % 2):
        return None
    fields = np.dtype([(str(place), float if each else object) for place, each in enumerate(numeric)])
    try:
        rows = np.loadtxt(lines_of(text), fields, None, delimiter, quotechar='"', ndmin=1)
    except ValueError:
        return None
    columns = [np.ascontiguousarray(rows[str(place)]) for place in range(len(numeric))]
    finite = all(np.isfinite(column).all() for column in columns if column.dtype == float)
    return columns if finite and len(rows) == count else None


def _are_plain_numbers(cells: Cells | Floats) -> bool:
    if not isinstance(cells, Cells):
        return False
    try:
        return bool(np.isfinite(cells.written.astype(float)).all()) and not cells.are_words
    except ValueError:
        return False


def _shows_commas(cells: Cells | Floats) -> bool:
    """With commas in numbers, the decimal mark has to be decided from every cell."""
    return (
        isinstance(cells, Cells)
        and cells.look >= Look.NUMBER
        and any("," in shape for shape, _ in cells.shapes(Look.NUMBER))
    )
