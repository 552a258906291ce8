"""Which rows of a sheet are the header and the data, and which are titles and footnotes."""

import re
from collections import Counter
from typing import NamedTuple

from fuzzylang.errors import Error
from fuzzylang.files.cells import Look, is_value, look_of_cell
from fuzzylang.files.labels import NOTE, PHRASE, SENTENCE, TITLE, UNIT_LABEL
from fuzzylang.files.sheet import Row, Sheet

ROWS_AT_EACH_END = 100
_MOST_TIERS = 4
_MOST_EXPLAINING_ROWS = 10


class Layout(NamedTuple):
    header: list[Row]  # none, one, or rows of groups and then one of names
    body: slice  # of the sheet's rows
    skipped: list[Row]


def find_layout(sheet: Sheet, header_row: int | None) -> Layout:
    """`header_row` is the number of the row of names, or 0 if there is none."""
    first = int(sheet.numbers.searchsorted(header_row or 0))
    if header_row and header_row not in sheet.numbers[first : first + 1]:
        raise Error(f"row {header_row} of {sheet.name} is blank", "`header` is the row that holds the names")
    rows = [sheet.row(index) for index in range(first, min(len(sheet), first + ROWS_AT_EACH_END))]
    judge = _Judge(rows)
    if header_row is None:
        header, start = judge.header(rows)
    else:
        header, start = (rows[:1], first + 1) if header_row else ([], 0)
    last_rows = [sheet.row(index) for index in range(max(start, len(sheet) - ROWS_AT_EACH_END), len(sheet))]
    footnotes = judge.footnotes(last_rows)
    above = [row for index in range(start) if (row := sheet.row(index)) not in header]
    return Layout(header, slice(start, len(sheet) - len(footnotes)), above + footnotes)


class _Judge:
    """Tells rows apart by the columns that a table's first rows use."""

    def __init__(self, rows: list[Row]) -> None:
        wide = [row for row in rows if len(row.filled) > 1 and not NOTE.match(row.first)] or rows
        filled = Counter(place for row in wide for place in row.filled)
        self.used = {place for place, count in filled.items() if 2 * count > len(wide)} or set(filled)
        # The corner above a column of labels may be empty.
        self.needed = self.used - {min(self.used)} if len(self.used) > 1 else self.used
        self.spaced = 2 * sum(row.spaced for row in wide) > len(wide)
        looks = {place: Counter(look_of_cell(row.at(place)) for row in wide) for place in filled}
        # Two cells of words above the values may be headers.
        self.valued = {
            place
            for place, counts in looks.items()
            if (values := sum(counts[look] for look in Look if look >= Look.TRUTH))
            and values >= counts[Look.WORDS] - 2
        }

    def _words(self, row: Row) -> list[str]:
        """The words that a row holds where values belong."""
        return [row.at(place) for place in self.valued if look_of_cell(row.at(place)) == Look.WORDS]

    def _has_values(self, row: Row) -> bool:
        return any(is_value(row.at(place)) for place in self.valued)

    def _is_full(self, row: Row) -> bool:
        filled = set(row.filled)
        mostly = len(row.cells) > max(self.used) and 2 * len(filled & self.used) > len(self.used)
        return self.needed <= filled or (mostly and not self.valued)

    def _is_prose(self, row: Row) -> bool:
        """Whether a row is a sentence that happens to have commas."""
        return row.spaced and not self.spaced and look_of_cell(row.first) == Look.WORDS

    def _is_data(self, row: Row) -> bool:
        return self._has_values(row) and not self._words(row)

    def _is_names(self, row: Row) -> bool:
        return self._is_full(row) and bool(self._words(row)) and not self._has_values(row)

    def header(self, rows: list[Row]) -> tuple[list[Row], int]:
        """The rows of the header, and the index of the first row of data."""
        at = next((index for index, row in enumerate(rows) if self._is_full(row)), 0)
        # A title with a comma in it, or `Station,12`, fills a narrow table's row too.
        for index in range(at + 1, min(len(rows), at + 20)):
            if self._is_names(rows[index]) and self._is_title(rows[at:index], rows[index]):
                at = index
        if self._is_data(rows[at]) and not _are_periods(rows[at], rows[at + 1 : at + 2]):
            while at and self._has_values(rows[at - 1]) and not self._words(rows[at - 1]):
                at -= 1
            if tiers := self._tiers(rows[:at]):
                return tiers, at
            if not at or 2 * len(rows[at - 1].filled) <= len(self.used):
                return [], at
            at -= 1  # Some of its names are blank.
        top, start = at, at + 1
        while top and (top == at or _repeats(rows[top])) and self._are_groups(rows[top - 1], rows[top]):
            top -= 1
        if start < len(rows) and self._is_second_header(below := rows[start]):
            divides = top == at or not set(below.filled) <= set(rows[at].filled)
            start += divides and self._are_groups(rows[at], below)
        header = rows[top:start]
        last = min(len(rows) - 1, start + _MOST_EXPLAINING_ROWS)
        while start < last and self._explains(rows[start], rows[at]):
            start += 1
        return header, start

    def _tiers(self, above: list[Row]) -> list[Row]:
        """The last rows, if only together they name every column, as in a statistical yearbook."""
        for count in range(2, min(len(above), _MOST_TIERS) + 1):
            top, *lower = tiers = above[-count:]
            if any(map(_is_caption, tiers)) or any(row.after_blank for row in lower):
                break
            if self.needed <= {place for row in tiers for place in row.filled}:
                return tiers if len(top.filled) > 1 and not self._is_units(lower[-1]) else []
        return []

    def _is_title(self, above: list[Row], names: Row) -> bool:
        """Whether `names` is the header, and all that is above it a title."""
        plain = [row for row in above if not (_is_caption(row) or self._is_prose(row))]
        full = [row for row in plain if self._is_full(row)]
        if not full:
            return True
        if len(set(self._words(names))) < len(self.valued) or self._is_units(names):
            return False
        heads = [row.number for row in full if self._words(row) or _are_periods(row, [])]
        if heads and any(row.number > heads[0] and not self._words(row) for row in plain):
            return False  # They are a table already.
        # Over two columns, two words may as well be a title, or the names of groups.
        narrow = len(self.used) == len(self.valued) == 2 and not _are_translations(full[-1], names)
        details = all(self._has_values(row) and not _are_periods(row, []) for row in full)
        return names.after_blank or details or (narrow and len(full) == 1)

    def _are_groups(self, above: Row, names: Row) -> bool:
        """Whether `names` needs the row above it, as `lo, hi, lo, hi` does."""
        if names.after_blank or len(above.filled) < 2 or self._is_units(names):
            return False
        spans = not set(names.filled) <= set(above.filled)
        if _repeats(names):
            return spans or _repeats(above)
        completes = not set(above.filled) <= set(names.filled)
        return spans and completes and not _is_caption(above)

    def _is_units(self, row: Row) -> bool:
        return all(UNIT_LABEL.fullmatch(row.cells[place]) for place in row.filled)

    def _is_second_header(self, row: Row) -> bool:
        """Units, or the names again in another language. One stray word in a row of data is neither."""
        words = self._words(row)
        if not words or self._has_values(row):
            return False
        return self._is_units(row) or len(set(words)) > 1

    def _explains(self, row: Row, names: Row) -> bool:
        """Beside a column of labels, `Al, low, high` is data, unless its script differs from the names'."""
        return self._is_second_header(row) and (
            self._is_units(row) or self.used <= self.valued or _are_translations(row, names)
        )

    def footnotes(self, rows: list[Row]) -> list[Row]:
        start = len(rows)
        for index in reversed(range(len(rows))):
            row = rows[index]
            if NOTE.match(row.first) and not (row.first[0] == "#" and self._is_data(row)):
                start = index
            elif any(map(is_value, row.cells)):
                break
            elif self._is_footnote(row):
                start = index
            elif len(row.filled) > 1:
                break
        return rows[start:]

    def _is_footnote(self, row: Row) -> bool:
        if look_of_cell(row.first) != Look.WORDS:
            return False
        sentence = bool(SENTENCE.match(row.first))
        wordy = sentence or bool(PHRASE.match(row.first))
        if len(self.used) == 1:
            return bool(self.valued) and wordy
        short = len(row.cells) <= max(self.used)
        if len(row.filled) > 1:
            return bool(self.valued) and ((wordy and short) or self._is_prose(row))
        if row.filled[0] in self.valued:
            return wordy or row.after_blank or (short and not row.first[0].isdigit())
        # Among labels, a lone one may be a row whose values are all missing.
        return sentence or (wordy + row.after_blank + short > 1)


def _is_caption(row: Row) -> bool:
    return bool(NOTE.match(row.first) or TITLE.match(row.first))


def _repeats(row: Row) -> bool:
    return len(set(filter(None, row.cells))) < len(row.filled)


def _are_translations(row: Row, other: Row) -> bool:
    return "".join(row.cells).isascii() != "".join(other.cells).isascii()


def _are_periods(row: Row, below: list[Row]) -> bool:
    """Whether a row is years or dates in order, which head a table that has one column for each."""
    places = [place for place in row.filled if is_value(row.cells[place])]
    cells = [row.cells[place] for place in places]
    years = [cell[:4] for cell in cells if cell[:4].isdigit()]
    return (
        len(set(cells)) == len(cells) > (1 if places and places[0] else 2)
        and all(map(_is_period, cells))
        and years in (sorted(years), sorted(years, reverse=True))
        and not any(all(_is_period(other.at(place)) for place in places) for other in below)
    )


def _is_period(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d(\.0|年)?", cell)) or look_of_cell(cell) == Look.DATE
