"""Quarters as statistics offices write them: 2023Q3, Q3 2023 and 2023年第三季度."""

import re

_SPELLINGS = [
    re.compile(pattern, re.ASCII | re.IGNORECASE)
    for pattern in [
        r"(?P<year>\d{4})[- /.:年]?Q(?P<quarter>[1-4])",
        r"Q(?P<quarter>[1-4])[- /]?(?P<year>\d{4})",
        r"(?P<year>\d{4}) ?年? ?第?(?P<quarter>[1-4一二三四])季度?",
    ]
]
_NUMERALS = ("1234", "一二三四")
_FIRST_YEAR = 1970  # as in NumPy's dates


def read_quarter(text: str) -> int | None:
    """Quarters since the start of 1970, or None for other text."""
    if not (match := _match(text)):
        return None
    return 4 * (int(match["year"]) - _FIRST_YEAR) + _numerals(match).index(match["quarter"])


def write_quarters(quarters: list[int], like: str) -> list[str]:
    """Quarters since the start of 1970, spelled as the quarter `like` is."""
    match = _match(like)
    assert match
    template, numerals = like, _numerals(match)
    for field in sorted(("year", "quarter"), key=match.start, reverse=True):
        template = f"{template[: match.start(field)]}{{{field}}}{template[match.end(field) :]}"
    return [template.format(year=_FIRST_YEAR + each // 4, quarter=numerals[each % 4]) for each in quarters]


def _match(text: str) -> re.Match[str] | None:
    return next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)


def _numerals(match: re.Match[str]) -> str:
    return next(numerals for numerals in _NUMERALS if match["quarter"] in numerals)
