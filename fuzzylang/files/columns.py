"""A column of cells as a list of values."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error
from fuzzylang.files import spelling
from fuzzylang.files.cells import Cells, Look, blocks, look_of_cell
from fuzzylang.files.dates import Order, read_dates
from fuzzylang.files.marks import are_plain, is_marked, text_of
from fuzzylang.files.numbers import SHARE, read_numbers
from fuzzylang.values import lists
from fuzzylang.values.arrays import Indices, Mask, Objects
from fuzzylang.values.lists import List
from fuzzylang.values.table import Column, FaultyColumn

_NOUNS = {Look.DATE: "a date", Look.TRUTH: "true or false"}
_EXPLAINED_FAULTS = 100


class Place(NamedTuple):
    """Where a column stands, for messages."""

    sheet: str
    column: str
    row_numbers: Indices

    def __str__(self) -> str:
        return f"column `{self.column}` of {self.sheet}"


def read_column(cells: Cells, place: Place, mark: str, order: Order | None) -> Column:
    values = _values(cells, place, mark, order)
    if values is None:
        return read_words(cells, place)
    faulty = lists.missing_rows(values) & (cells.looks != Look.MISSING)
    marked = cells.looks == Look.MARKED
    if marked.any():
        items = lists.objects(lists.elements(values))
        crisp = cells.looks == Look.NUMBER  # Beside text, no number is promoted to an interval.
        items[crisp] = lists.elements(read_numbers(cells, mark).values[crisp])
        items[marked] = [cell.lstrip()[1:] for cell in cells.written[marked].tolist()]
        values, faulty = lists.make_list(items.tolist()), faulty & ~marked
    return _with_faults(values, faulty, cells, place, lambda cell: _fault(cell, cells.look, place, mark))


def _values(cells: Cells, place: Place, mark: str, order: Order | None) -> List | None:
    """Missing where a cell cannot be read, and None for a column of text."""
    if cells.look == Look.WORDS:
        return None
    if cells.look == Look.DATE:
        return read_dates(cells, order, str(place))
    if cells.look == Look.TRUTH:
        truths = np.full(len(cells), np.nan)
        for shape, rows in cells.shapes(Look.TRUTH):
            truths[rows] = spelling.TRUTHS[shape.lower()]
        return lists.truth_list(truths)
    numbers, unit = read_numbers(cells, mark)
    if unit not in ("", "年", SHARE):
        warn(f"read {place} as numbers, without their unit `{unit}`")
    if bracketed := [rows[0] for shape, rows in cells.shapes(Look.NUMBER) if shape.startswith("(")]:
        warn(f"in {place}, read numbers in brackets, such as `{cells.texts[bracketed[0]]}`, as negative")
    if cells.look == Look.NUMBER:
        return numbers
    from fuzzylang.files.literals import read_literals

    is_literal = cells.looks == Look.LITERAL
    literals = read_literals(cells.texts[is_literal], mark)
    if is_literal.all():
        return literals
    rows = np.concatenate([np.flatnonzero(is_literal), np.flatnonzero(~is_literal)])
    return lists.take(lists.concatenate([literals, numbers[~is_literal]]), np.argsort(rows, kind="stable"))


def read_words(cells: Cells, place: Place) -> Column:
    texts = np.empty(len(cells), dtype=object)
    faulty = np.zeros(len(cells), dtype=bool)
    for rows in blocks(len(cells)):
        written = cells.written[rows].tolist()
        texts[rows] = cells.written[rows]
        doubtful = set(written)
        if are_plain(written) and not any(map("".join(written).__contains__, ["#", "Err:"])):
            doubtful &= spelling.MISSING_TEXT
        changed = {cell: text for cell in doubtful if (text := _word(cell)) is not cell}
        if changed:
            texts[rows] = lists.objects(list(map(changed.get, written, written)))
        if _ERROR in changed.values():
            faulty[rows] = [text is _ERROR for text in texts[rows].tolist()]
    texts[cells.stored] = list(map(str, cells.written[cells.stored]))
    texts[faulty] = None
    return _with_faults(texts, faulty, cells, place, lambda cell: _fault(cell, Look.WORDS, place, "."))


_ERROR: Any = object()


def _word(cell: str) -> Any:
    text = text_of(cell)
    if text in spelling.MISSING_TEXT:
        return text if is_marked(cell) else None
    is_error = text[0] in "#E" and spelling.SPREADSHEET_ERROR.fullmatch(text) and not is_marked(cell)
    return _ERROR if is_error else text


def _with_faults(
    values: List, faulty: Mask, cells: Cells, place: Place, explain: Callable[[str], tuple[str, str | None]]
) -> Column:
    if not faulty.any():
        return values
    texts: Objects = np.full(len(cells), None, dtype=object)
    errors = texts.copy()
    rows = np.flatnonzero(faulty)
    for block in blocks(len(rows)):
        for count, row in enumerate(rows[block].tolist(), block.start):
            texts[row] = cell = cells.written[row].strip()
            cause, hint = explain(cell) if count < _EXPLAINED_FAULTS else ("which cannot be read", None)
            shown = cell if len(cell) <= 60 else cell[:57] + "..."
            errors[row] = Error(f"row {place.row_numbers[row]} of {place} holds `{shown}`, {cause}", hint)
    return FaultyColumn(values, texts, errors)


def _fault(cell: str, expected: Look, place: Place, mark: str) -> tuple[str, str | None]:
    """What is wrong with a cell, and the way out."""
    look, plain = look_of_cell(cell), spelling.plain_characters(cell)
    if look == Look.ERROR:
        return "a spreadsheet error", "correct the formula, or leave the cell empty if the value is missing"
    if look == Look.LITERAL and expected == Look.LITERAL:
        from fuzzylang.files.literals import read_literal

        try:
            read_literal(plain)
        except Error as error:
            return f"but {error.message}", error.hint
    if look == Look.NUMBER and expected >= Look.NUMBER and (match := spelling.match_number(plain)):
        if not spelling.DIGITS[mark].fullmatch(match["digits"]):
            return (
                f"but the file's decimal mark is `{mark}`",
                "correct the cell, or give the mark as `decimal`",
            )
        if np.isnan(read_numbers(Cells(lists.objects([cell])), mark).values[0]):
            return "which is too large a number", None
        return "but the other cells have another unit", "give the whole column in one unit"
    hint = (
        f'correct the cell, or empty it if the value is missing; labels load with `text = "{place.column}"`'
    )
    return f"which is not {_NOUNS.get(expected, 'a number')}", hint
