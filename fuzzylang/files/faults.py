"""The cells of a column that could not be read, each with its cause and the way out."""

from typing import NamedTuple

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.errors import Error
from fuzzylang.files import spelling
from fuzzylang.files.cells import Cells, Look, look_of_cell
from fuzzylang.files.numbers import read_numbers
from fuzzylang.values import lists
from fuzzylang.values.arrays import Indices, Mask, Objects
from fuzzylang.values.lists import List
from fuzzylang.values.table import Column, FaultyColumn

_NOUNS = {Look.DATE: "a date", Look.TRUTH: "true or false"}
_EXPLAINED_FAULTS = 100
_UNEXPLAINED = ("which cannot be read", None)


class Place(NamedTuple):
    """Where a column stands, for messages."""

    sheet: str
    column: str
    row_numbers: Indices

    def __str__(self) -> str:
        return f"column `{self.column}` of {self.sheet}"


def with_faults(values: List, faulty: Mask, cells: Cells, expected: Look, place: Place, mark: str) -> Column:
    if not faulty.any():
        return values
    texts: Objects = np.full(len(cells), None, dtype=object)
    errors = texts.copy()
    rows = np.flatnonzero(faulty)
    for block in blocks(len(rows)):
        for count, row in enumerate(rows[block].tolist(), block.start):
            texts[row] = cell = cells.written[row].strip()
            cause, hint = _fault(cell, expected, place, mark) if count < _EXPLAINED_FAULTS else _UNEXPLAINED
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
