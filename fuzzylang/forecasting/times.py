"""The times of `along` as they are written: numbers, quarters, months or dates."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.dates import read_date
from fuzzylang.values.quarters import read_quarter

Moments = NDArray[np.datetime64]
DECADE = 10  # numbers that fall faster than this from row to row are not taken for years
LATEST = 1e100
QUARTER = np.dtype("M8[3M]")


class TimeError(Error):
    """A fault in the times, and not in the values."""


def read_moments(times: NDArray[Any], row_numbers: Indices) -> Moments | None:
    """Dates, and numbers such as 202401, 2024.01 or 20240131, in their unit. None for other numbers."""
    if times.dtype == float:
        return _from_numbers(times, row_numbers)
    codes, first_rows = lists.factorize(times)
    texts = times[first_rows].tolist()
    are_quarters = read_quarter(texts[0]) is not None
    read = list(map(read_quarter if are_quarters else _checked_moment, texts))
    if None in read:
        place = read.index(None)
        wanted = f'a quarter, as "{texts[0]}" is' if are_quarters else "a date"
        raise TimeError(
            f'row {row_numbers[first_rows[place]]}: the time "{texts[place][:40]}" is not {wanted}',
            'times are numbers, quarters ("2024Q1"), months ("2024-03") or dates ("2024-03-31"); '
            "without `along` the rows are taken in their order",
        )
    return np.array(read, dtype=QUARTER if are_quarters else "datetime64")[codes]


def _checked_moment(text: str) -> str | None:
    return text if read_date(text) and (len(text) <= 10 or _has_clock_time(text)) else None


def _from_numbers(times: Floats, row_numbers: Indices) -> Moments | None:
    if (too_far := np.abs(times) > LATEST).any():
        raise TimeError(f"row {row_numbers[too_far.argmax()]}: this time is too large", "use larger units")
    numbers = (times * number_scale(times)).round(6)
    if (numbers % 1).any() or not (_all_years(numbers // 100) or _all_years(numbers // 10_000)):
        return None
    codes, first_rows = lists.factorize(numbers)
    digits = [f"{number:.0f}" for number in numbers[first_rows].tolist()]
    texts = [f"{each[:4]}-{each[4:6]}-{each[6:]}".rstrip("-") for each in digits]
    return np.array(texts, dtype="datetime64")[codes] if all(map(read_date, texts)) else None


def number_scale(times: Floats) -> int:
    """100 for times that may be months after a point, which it makes whole numbers."""
    return 100 if _all_years(times // 1) and (times % 1).any() else 1


def _all_years(numbers: Floats) -> bool:
    return bool(((numbers >= 1800) & (numbers <= 2200)).all())


def _has_clock_time(text: str) -> bool:
    from datetime import time

    try:
        return time.fromisoformat(text[11:]).tzinfo is None and len(text.partition(".")[2]) <= 6
    except ValueError:
        return False


def rises(ticks: Floats, lengths: Indices) -> Floats:
    """Each tick less the one before it in its series, and NaN for a series' first."""
    differences = np.diff(ticks, prepend=np.nan)
    differences[(np.cumsum(lengths) - lengths)[lengths > 0]] = np.nan
    return differences


def runs_backward(column: NDArray[Any], rows: Indices, lengths: Indices) -> bool:
    """Whether a column holds years or dates that, in these rows, fall within every series."""
    start = int((np.cumsum(lengths) - lengths)[lengths.argmax()])
    pair = column[rows[start : start + 2]].tolist()
    if len(pair) < 2 or type(pair[0]) is not type(pair[1]) or not isinstance(pair[0], str | float):
        return False
    if isinstance(pair[0], str) and None not in (quarters := list(map(read_quarter, pair))):
        pair = quarters
    if not pair[0] > pair[1] or (column.dtype != float and lists.element_types(column) != {str}):
        return False
    times = column[rows]
    if lists.missing_rows(times).any():
        return False
    try:
        moments = read_moments(times, rows)
    except TimeError:
        return False
    changes = rises(times if moments is None else moments.astype(float), lengths)
    if moments is None and (not _all_years(times) or (times % 1).any() or (changes < -DECADE).any()):
        return False
    return not (changes > 0).any()
