"""The rows of CSV and its kin."""

import csv
from collections.abc import Iterator
from itertools import chain
from typing import Any

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error

_BLOCK = 2**16


def rows_of(text: str, delimiter: str, name: str) -> Iterator[list[str]]:
    spanned: list[str] = []

    def lines() -> Iterator[str]:
        # One more line lets a quote that is still open at the end span lines too.
        for line in chain(lines_of(text, ends=True), ["\n"]):
            spanned.append(line)
            yield line

    style: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": delimiter == " " or ' "' in text}
    number = 1
    try:
        if '"' not in text:
            yield from csv.reader(lines_of(text), **style)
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


def lines_of(text: str, *, ends: bool = False) -> Iterator[str]:
    """Split a block at a time, which keeps the lines in the processor's cache."""

    def parts() -> Iterator[list[str]]:
        start = 0
        while start < len(text):
            checkpoint()
            end = text.find("\n", start + _BLOCK) % (len(text) + 1)
            lines = text[start:end].split("\n")
            yield [line + "\n" for line in lines] if ends else lines
            start = end + 1

    return chain.from_iterable(parts())
