"""Errors and warnings as data, and the places in source text that they point to."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple


class Source(NamedTuple):
    """Program text. Paths that it names are relative to `folder`, when it came from a file."""

    text: str
    name: str = "<input>"
    folder: Path | None = None


class Span(NamedTuple):
    """The characters from `start` up to `end` of a source."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)


class Diagnostic(Exception):
    """What went wrong (`message`), what to do about it (`hint`), and where (`span`)."""

    def __init__(self, message: str, hint: str | None = None, span: Span | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.span = span

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    def __str__(self) -> str:
        place = f"{self.span.source.name}:{self.line}:{self.column}: " if self.span else ""
        return place + self.message + (f" ({self.hint})" if self.hint else "")


class Error(Diagnostic):
    """Any failure of a program or of its data."""

    def at(self, span: Span) -> "Error":
        """This error, placed at `span` unless it already has a more exact place."""
        if self.span is None:
            self.span = span
        return self


class FuzzylangWarning(Diagnostic, UserWarning):
    """Something doubtful that did not stop the program."""


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    """A hint that offers the known name nearest to `name`, if any is near."""
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in known if candidate != name}
    nearest = get_close_matches(name[:100].casefold(), by_folded, n=1, cutoff=0.65)
    nearest = nearest or [each for each in by_folded if _without_unit(each) == name.casefold()]
    return f"did you mean `{by_folded[nearest[0]]}`?" if nearest else None


def _without_unit(column: str) -> str:
    return column.replace("（", "(").split("(")[0].strip()


def choices_hint(name: str, known: Iterable[str], noun: str, most: int = 12) -> str:
    """The nearest known name or, failing that, a list of them: "the columns are `a` and `b`"."""
    names = list(known)
    if not names:
        return f"there are no {noun}"
    listed = listing([f"`{each}`" for each in names], most=most)
    return did_you_mean(name, names) or f"the {noun} are {listed}"


def listing(items: Iterable[object], conjunction: str = "and", most: int = 12) -> str:
    """Items as prose: "1, 2 and 3", or "1, 2 and 40 more"."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    *first, last = [str(item) for item in shown] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 row", "2 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def row_list(rows: Collection[object], most: int = 12) -> str:
    """Rows for a message: "row 3", "rows 3 and 5"."""
    return f"{'rows' if len(rows) > 1 else 'row'} {listing(rows, most=most)}"
