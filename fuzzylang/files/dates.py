"""The usual spellings of dates, as ISO text."""

import re
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fuzzylang.control import blocks
from fuzzylang.errors import Error, listing
from fuzzylang.files.cells import Cells, Look
from fuzzylang.files.spelling import MONTHS, match_date
from fuzzylang.values.arrays import Indices, Mask, Objects

Order: TypeAlias = Literal["dmy", "mdy", "ymd"]

_PLACES: dict[Order, tuple[str, str, str]] = {
    "dmy": ("day", "month", "year"),
    "mdy": ("month", "day", "year"),
    "ymd": ("year", "month", "day"),
}
_FIELDS = ("year", "month", "day", "hour", "minute", "second", "fraction")
_MONTH_LENGTHS = np.array([0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 0])
_ISO = re.compile(r"9999-99(-99([T ]99:99(:99(\.9+)?)?)?)?")


class _Spelling:
    """The cells of one shape, whose fields stand at the same places."""

    def __init__(self, match: re.Match[str], rows: Indices, texts: Objects) -> None:
        self.match, self.rows, self.texts = match, rows, texts
        self.present = {name for name, text in match.groupdict().items() if text}
        characters = np.frombuffer("".join(texts.tolist()).encode("utf-32-le"), np.uint32)
        self._characters = characters.reshape(len(rows), -1)

    def _number(self, group: str) -> Indices:
        start, end = self.match.span(group)
        digits = self._characters[:, start:end].astype(np.intp) - ord("0")
        return digits @ 10 ** np.arange(end - start)[::-1]

    def fields(self, order: Order) -> dict[str, Any]:
        groups = {name: name for name in _FIELDS if name in self.present}
        if "first" in self.present:
            places = zip(_PLACES[order], ("first", "middle", "last"), strict=True)
            groups = {field: group for field, group in places if group in self.present} | groups
        fields: dict[str, Any] = dict.fromkeys(_FIELDS, 0) | {"day": 1}
        fields |= {field: self._number(group) for field, group in groups.items()}
        if "name" in self.present:
            fields["month"] = [month[:3] for month in MONTHS].index(self.match["name"][:3].lower()) + 1
        if len(self.match[groups["year"]]) == 2:  # as spreadsheets read it: 1930 to 2029
            fields["year"] = fields["year"] + np.where(fields["year"] < 30, 2000, 1900)
        if "half" in self.present:
            fields["hour"] = fields["hour"] % 12 + 12 * (self.match["half"].upper() == "PM")
        return fields

    def is_real(self, order: Order) -> Mask:
        """Whether there is such a day and time."""
        year, month, day, hour, minute, second, _ = self.fields(order).values()
        longest = _MONTH_LENGTHS.take(month, mode="clip")
        if np.any(day == 29):
            longest = longest + ((month == 2) & (year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0)))
        return np.asarray(
            (year > 0) & (day > 0) & (day <= longest) & (hour < 24) & (minute < 60) & (second < 60)
        )

    def moments(self, order: Order) -> NDArray[np.datetime64]:
        year, month, day, hour, minute, second, _ = self.fields(order).values()
        first = ((year - 1970) * 12 + month - 1).astype("datetime64[M]").astype("datetime64[s]")
        moments = first + np.asarray(86400 * (day - 1) + 3600 * hour + 60 * minute + second, "m8[s]")
        return np.where(self.is_real(order), moments, np.datetime64("NaT", "s"))

    @property
    def orders(self) -> set[Order]:
        return set(_PLACES) if "last" in self.present else {"dmy", "mdy"}

    @property
    def passes_midnight(self) -> bool:
        """Whether some cell has a time other than 00:00."""
        return "hour" in self.present and any(np.any(self.fields("dmy")[field]) for field in _FIELDS[3:])

    @property
    def has_day(self) -> bool:
        return bool(self.present & {"day", "first"})

    @property
    def year_may_be_day(self) -> bool:
        """As in Jan-23 and 23-Jan."""
        return self.present == {"name", "year"} and len(self.match["year"]) == 2


def read_dates(cells: Cells, order: Order | None, where: str) -> Objects | None:
    """ISO text, with None where a cell is no date. None alone if these are labels such as 2012/13."""
    spellings = [
        _Spelling(match, rows[block], cells.texts[rows[block]])
        for shape, rows in cells.shapes(Look.DATE)
        if (match := match_date(shape))
        for block in blocks(len(rows))
    ]
    order = _order([each for each in spellings if "first" in each.present], order, where)
    unreal = [~each.is_real(order) for each in spellings]
    if (
        2 * sum(rows.sum() for rows in unreal) > len(cells)
        or _are_seasons(spellings)
        or _may_lack_years(spellings)
    ):
        return None
    timed = any(each.passes_midnight for each in spellings)
    dates = np.full(len(cells), None, dtype=object)
    for each, its_unreal in zip(spellings, unreal, strict=True):
        dates[each.rows] = _iso(each, order, timed)
        dates[each.rows[its_unreal]] = None
    return dates


def _are_seasons(spellings: list[_Spelling]) -> bool:
    """Whether every cell names two years running, as 2010/11 and 2011/12 do."""
    if any(each.has_day or "name" in each.present for each in spellings):
        return False
    fields = [each.fields("dmy") for each in spellings]
    years, months = (np.concatenate([each[name] for each in fields]) for name in ("year", "month"))
    return bool(((years + 1) % 100 == months).all() and (np.ptp(years) or months[0] > 12))


def _may_lack_years(spellings: list[_Spelling]) -> bool:
    """Whether cells such as Jan-23 could be days. They are months if they go on by months or quarters."""
    short = [each for each in spellings if each.year_may_be_day]
    if not short:
        return False
    months = np.unique(np.concatenate([each.moments("dmy") for each in short]).astype("M8[M]").astype(int))
    numbers = np.unique((1970 + months // 12) % 100)
    if numbers[0] == 0 or numbers[-1] > 31:
        return False
    # Within one year, these may be one day of each month: Excel writes days as 15-Jan, and others Jan-01.
    if len(numbers) == 1 and (numbers[0] == 1 or any(each.match.start("name") for each in short)):
        return True
    return set(np.diff(months).tolist()) not in ({1}, {3})


def _iso(spelling: _Spelling, order: Order, timed: bool) -> NDArray[Any]:
    has_time = "hour" in spelling.present
    if _ISO.fullmatch(spelling.match.string) and (timed or not has_time):
        return spelling.texts
    moments = spelling.moments(order)
    if not (timed and has_time):
        return np.datetime_as_string(moments, "D" if spelling.has_day else "M")
    texts = np.strings.replace(np.datetime_as_string(moments, "s"), "T", " ")
    if "fraction" not in spelling.present:
        return texts
    start, end = spelling.match.span("fraction")
    return np.strings.add(texts, [text[start - 1 : end] for text in spelling.texts.tolist()])


def _order(spellings: list[_Spelling], given: Order | None, where: str) -> Order:
    """The order of day, month and year that fits the most cells."""
    if not spellings:
        return "dmy"
    orders: list[Order] = [order for order in _PLACES if all(order in each.orders for each in spellings)]
    if given in orders:
        return given
    if all(each.match.groupdict().get("mark") == "." for each in spellings) and "ymd" not in orders:
        return "dmy"  # No country writes month.day.year.
    readings = {order: np.concatenate([each.moments(order) for each in spellings]) for order in orders}
    fewest = min(np.isnat(moments).sum() for moments in readings.values())
    best, *rivals = [order for order, moments in readings.items() if np.isnat(moments).sum() == fewest]
    texts = np.concatenate([each.texts for each in spellings])
    for rival in rivals:
        unread, unread_by_rival = np.isnat(readings[best]), np.isnat(readings[rival])
        if (unread != unread_by_rival).any():
            first, second = texts[unread_by_rival & ~unread][0], texts[unread & ~unread_by_rival][0]
            raise Error(
                f"in {where}, `{first}` and `{second}` have day, month and year in different orders",
                "write all its dates in one order, such as 2020-02-13",
            )
        differ = readings[rival].view(np.int64) != readings[best].view(np.int64)
        if differ.any():
            row = int(differ.argmax())
            cell = texts[row]
            choices = (
                f'`dates = "{each}"` for {readings[each][row].astype("M8[D]")}' for each in [best, *rivals]
            )
            raise Error(f"in {where}, `{cell}` may be more than one date", f"add {listing(choices, 'or')}")
    return best
