"""Dates, which are ISO text."""

import re
from datetime import date

_ISO = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d)(?:[T ]\d\d:\d\d.*)?)?", re.ASCII)


def read_date(text: str) -> date | None:
    """The day of "2013-05-02", with or without a time, or the first day of "2013-05". Otherwise None."""
    if not (match := _ISO.fullmatch(text)):
        return None
    try:
        return date(*map(int, match.groups(default="1")))
    except ValueError:
        return None
