"""The cells of a file as text, before it is known which of them make the table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from fuzzylang.control import check_size, checkpoint
from fuzzylang.values.arrays import Indices, Objects
from fuzzylang.values.lists import objects

SAMPLE_ROWS = 1000  # What the rows are like is judged by this many of them.


class StoredNumber(str):
    """A number that a workbook holds as a number, so that no decimal mark applies to it."""

    __slots__ = ()


class Row(NamedTuple):
    number: int  # as a spreadsheet counts rows
    cells: list[str]
    after_blank: bool
    spaced: bool  # A space follows each delimiter, as in a sentence.

    @property
    def filled(self) -> list[int]:
        return [place for place, cell in enumerate(self.cells) if cell]

    @property
    def first(self) -> str:
        return next(filter(None, self.cells))

    def at(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


class Sheet:
    """The rows that are not blank. They may differ in length."""

    def __init__(self, name: str, rows: Iterable[Sequence[str]], *, typed: bool = False) -> None:
        """`name` is for messages. A `typed` sheet may hold `StoredNumber`s."""
        self.name, self.typed = name, typed
        cells: list[str] = []
        numbers, lengths = [], []
        for number, row in enumerate(rows, 1):
            if not number % 4096:
                checkpoint()
                check_size(len(cells), name)
            if "".join(row).strip():
                cells += row
                numbers.append(number)
                lengths.append(len(row))
        check_size(len(cells), name)
        self.numbers: Indices = np.array(numbers, dtype=np.intp)
        self.lengths: Indices = np.array(lengths, dtype=np.intp)
        self._starts = np.cumsum(self.lengths) - self.lengths
        cells.append("")  # what a row holds past its end
        self._cells = objects(cells)

    def __len__(self) -> int:
        return len(self.numbers)

    def row(self, index: int) -> Row:
        start, number = self._starts[index], int(self.numbers[index])
        cells = self._cells[start : start + self.lengths[index]].tolist()
        later = list(filter(None, cells[1:]))
        return Row(
            number,
            # After an apostrophe, spaces count.
            [cell.lstrip() if cell.lstrip().startswith("'") else cell.strip() for cell in cells],
            after_blank=bool(index and number > self.numbers[index - 1] + 1),
            spaced=bool(later) and all(cell.startswith(" ") for cell in later),
        )

    def column(self, place: int, rows: slice) -> Objects:
        return self._cells[np.where(place < self.lengths[rows], self._starts[rows] + place, -1)]
