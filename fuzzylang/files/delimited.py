"""The rows of CSV and its kin."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzylang.control import check_size, checkpoint
from fuzzylang.errors import Error

_BLOCK = 2**16


def rows_of(text: str, delimiter: str, name: str) -> Iterator[list[str]]:
    spanned: list[str] = []

    def lines() -> Iterator[str]:
        # One more line lets a quote that is still open at the end span lines too.
        for line in chain(_lines(text, ends=True), ["\n"]):
            spanned.append(line)
            yield line

    style: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": delimiter == " " or ' "' in text}
    number = 1
    try:
        if '"' not in text:
            yield from csv.reader(_lines(text), **style)
            return
        for row in csv.reader(lines(), **style):
            # A lenient reader forgives `"a" ,b`, but it would let one stray quote swallow the rows below.
            yield row if len(spanned) == 1 else next(csv.reader(spanned, strict=True, **style))
            spanned.clear()
            number += 1
    except csv.Error as error:
        if '"' not in text:
            raise Error(
                f"{name} has a cell too long for a table", "check that this is the right file"
            ) from error
        raise Error(
            f"row {number} of {name} opens a quote that is not closed at the end of a cell",
            'the file is cut short, or a `"` is astray; inside quotes, write it twice',
        ) from error


def clean_columns(text: str, delimiter: str, numeric: Sequence[bool], name: str) -> list[NDArray[Any]] | None:
    """The columns of lines that each hold one whole row, with plain numbers where `numeric` says.

    This is several times faster than `rows_of`. It gives None for any other text.
    """
    count = text.count("\n") + 1
    check_size(count * len(numeric), name)
    if '"' in text and (' "' in text or text.count('"') % 2):
        return None
    fields = np.dtype([(str(place), float if each else object) for place, each in enumerate(numeric)])
    try:
        rows = np.loadtxt(_lines(text), fields, None, delimiter, quotechar='"', ndmin=1)
    except ValueError:
        return None
    columns = [np.ascontiguousarray(rows[str(place)]) for place in range(len(numeric))]
    finite = all(np.isfinite(column).all() for column in columns if column.dtype == float)
    return columns if finite and len(rows) == count else None


def _lines(text: str, *, ends: bool = False) -> Iterator[str]:
    """Split a block at a time, which keeps the lines in the processor's cache."""

    def blocks() -> Iterator[list[str]]:
        start = 0
        while start < len(text):
            checkpoint()
            end = text.find("\n", start + _BLOCK) % (len(text) + 1)
            lines = text[start:end].split("\n")
            yield [line + "\n" for line in lines] if ends else lines
            start = end + 1

    return chain.from_iterable(blocks())
