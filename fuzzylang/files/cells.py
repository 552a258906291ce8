"""A column's cells, sorted by what they look like.

A million cells have only a few shapes (`99.9`, `9999/9/9`), so each pattern is tried once for a shape.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import count, islice

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.files import spelling
from fuzzylang.files.sheet import SAMPLE_ROWS, StoredNumber
from fuzzylang.values.arrays import Indices, Mask, Objects
from fuzzylang.values.lists import objects

_NINES = bytes.maketrans(b"012345678", b"9" * 9)
# As a number, a stock code would lose its zeros, and an identity number its last digits.
_CODE = re.compile(r"\n(?:0\d{2,}|\d{17,})\n")
_FRACTION = re.compile(r"\n(?:-\d+|-?\d*[.,][\d.,]+)\n")


class Look(IntEnum):
    MISSING = 0
    WORDS = 1
    ERROR = 2  # such as #DIV/0!
    MARKED = 3  # starts with an apostrophe
    TRUTH = 4
    DATE = 5
    NUMBER = 6
    LITERAL = 7


def look_of(text: str) -> Look:
    """What a cell in plain characters, or its shape, looks like."""
    if text in spelling.MISSING:
        return Look.MISSING
    if text[0] == "'":
        return Look.MARKED
    if spelling.LITERAL.fullmatch(text):
        return Look.LITERAL
    if spelling.match_number(text):
        return Look.NUMBER
    if text.lower() in spelling.TRUTHS:
        return Look.TRUTH
    if spelling.SPREADSHEET_ERROR.fullmatch(text):
        return Look.ERROR
    return Look.DATE if text[-1:].isalnum() and len(text) < 50 and spelling.match_date(text) else Look.WORDS


def look_of_cell(cell: str) -> Look:
    return look_of(spelling.plain_characters(cell).strip())


def is_value(cell: str) -> bool:
    return look_of_cell(cell) >= Look.TRUTH


class Cells:
    def __init__(self, written: Objects, *, typed: bool = False) -> None:
        self.written = written
        self.stored: Mask = np.zeros(len(written), dtype=bool)
        if typed:
            self.stored[:] = [type(cell) is StoredNumber for cell in written]

    def __len__(self) -> int:
        return len(self.written)

    @cached_property
    def are_words(self) -> bool:
        """Whether these are codes, or so surely text that their many shapes need no look."""
        first = "\n".join(["", *map(str.strip, self.written[:SAMPLE_ROWS].tolist()), ""])
        if _CODE.search(first):
            return not _FRACTION.search(first)
        if len(self) <= SAMPLE_ROWS:
            return False
        spread = self.written[:: len(self) // 100].tolist()
        return len(set(spread)) > 1 and all(look_of_cell(cell) == Look.WORDS for cell in spread)

    @cached_property
    def _sorted(self) -> tuple[Objects, Indices, list[str]]:
        texts, codes = np.empty(len(self), dtype=object), np.empty(len(self), dtype=np.intp)
        known: defaultdict[bytes, int] = defaultdict(count().__next__)
        for rows in blocks(len(self)):
            cells = self.written[rows].tolist()
            joined = "\n".join(cells)
            if joined.count("\n") >= len(cells):
                joined = "\n".join(cell.replace("\n", " ") for cell in cells)
            plain = spelling.plain_characters(joined)
            if plain != joined or " " in plain or "\t" in plain:
                cells = [cell.strip() for cell in plain.split("\n")]
                plain = "\n".join(cells)
            shapes = plain.encode(errors="replace").translate(_NINES).split(b"\n")
            texts[rows] = objects(cells)
            if shapes.count(shapes[0]) == len(shapes):
                codes[rows] = known[shapes[0]]
            else:
                codes[rows] = np.fromiter(map(known.__getitem__, shapes), np.intp, len(shapes))
        return texts, codes, [shape.decode() for shape in known]

    @property
    def texts(self) -> Objects:
        """The cells in plain characters, with no padding and no line break."""
        return self._sorted[0]

    @cached_property
    def _shape_looks(self) -> Indices:
        shapes = self._sorted[2]
        looks = [look_of(shape) for rows in blocks(len(shapes)) for shape in shapes[rows]]
        return np.array(looks, dtype=np.intp)

    @cached_property
    def looks(self) -> Indices:
        return self._shape_looks[self._sorted[1]]

    def shapes(self, look: Look) -> Iterator[tuple[str, Indices]]:
        """Each shape with this look, and its rows."""
        shapes = self._sorted[2]
        order, ends = self._rows_by_shape
        for code in np.flatnonzero(self._shape_looks == look).tolist():
            yield shapes[code], order[ends[code - 1] if code else 0 : ends[code]]

    @cached_property
    def _rows_by_shape(self) -> tuple[Indices, Indices]:
        _, codes, shapes = self._sorted
        # NumPy sorts 16-bit integers in linear time.
        order = np.argsort(codes.astype(np.min_scalar_type(len(shapes))), kind="stable")
        return order, np.cumsum(np.bincount(codes))

    @cached_property
    def look(self) -> Look:
        """What the column holds: a kind of value if at least half its cells do, and otherwise words."""
        if self.are_words:
            return Look.WORDS
        counts = np.bincount(self.looks, minlength=len(Look))
        kinds = {
            Look.LITERAL if counts[Look.LITERAL] else Look.NUMBER: counts[Look.NUMBER] + counts[Look.LITERAL],
            Look.DATE: counts[Look.DATE],
            Look.TRUTH: counts[Look.TRUTH],
        }
        kind = max(kinds, key=kinds.__getitem__)
        if not kinds[kind]:
            return Look.WORDS if counts[Look.WORDS] + counts[Look.MARKED] else Look.NUMBER
        # One word, however often it stands among numbers, is in place of a number: `-`, `n.d.`.
        words = [shape for shape, _ in islice(self.shapes(Look.WORDS), 2)]
        placeholder = kind >= Look.NUMBER and len(words) == 1 and "9" not in words[0]
        return kind if placeholder or kinds[kind] >= counts[Look.WORDS] else Look.WORDS
