"""Lists of any numeric kind as marks, and as the scale of an axis."""

from typing import Any

import numpy as np

from fuzzylang.display.plots.chart import Axis, Ends, Mark, Shape
from fuzzylang.display.uncertain import layers
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.dates import read_date
from fuzzylang.values.lists import List
from fuzzylang.values.quarters import read_quarter
from fuzzylang.values.reals import midpoint

_WHISKERS: tuple[Shape, ...] = ("bars", "hairs")


def extents(values: Any) -> list[Ends]:
    """The core and, for a fuzzy number or an IFN, each support, from the inside out."""
    if isinstance(values, np.ndarray):
        return [(values, values)]
    supports = [part.support for part in layers(values)] if values.kind in ("fuzzy", "ifn") else []
    return [values.core, *supports]


def scattered(x: List, y: List) -> list[Mark]:
    """A point, range or rectangle for each pair of cores, with whiskers that reach the supports."""
    (x_core, *x_supports), (y_core, *y_supports) = extents(x), extents(y)
    x_middle, y_middle = midpoint(*x_core), midpoint(*y_core)
    marks = []
    for shape, ends in zip(_WHISKERS, x_supports, strict=False):
        marks.append(Mark(shape, ends, (y_middle, y_middle)))
    for shape, ends in zip(_WHISKERS, y_supports, strict=False):
        marks.append(Mark(shape, (x_middle, x_middle), ends))
    wide, tall = x_core[0] < x_core[1], y_core[0] < y_core[1]
    if wide.any() or tall.any():
        shape = "boxes" if wide.any() and tall.any() else "ranges"
        marks.append(Mark(shape, (np.where(wide | tall, x_core[0], np.nan), x_core[1]), y_core))
    if not (wide | tall).all():
        marks.append(Mark.at("points", np.where(wide | tall, np.nan, x_middle), y_middle))
    return marks


def joined_up(x: Floats, y: List) -> list[Mark]:
    """A line through the cores, or one through each of their ends, over a band for each support."""
    (lo, hi), *supports = extents(y)
    bands = [Mark("band", (x, x), ends) for ends in reversed(supports)]
    return [*bands, *(Mark.at("line", x, end) for end in ([lo, hi] if (lo < hi).any() else [lo]))]


def scale_of(label: str, values: Any) -> tuple[Axis, Any]:
    """An axis for a list, and the list as places along it. Text is dates or else categories."""
    if not isinstance(values, np.ndarray):
        return Axis(label), values
    if (numbers := lists.as_numbers(values)) is not None:
        return Axis(label, whole=not (np.floor(numbers) < numbers).any()), numbers
    present = ~lists.missing_rows(values)
    codes, first_rows = lists.factorize(values[present])
    names = values[present][first_rows]
    times = _times(names.tolist())
    positions = np.arange(len(names), dtype=float) if times is None else times
    order = np.argsort(positions)
    axis = Axis(label, (positions[order], names[order]), dates=times is not None)
    return axis, lists.scatter(positions[codes], present)


def _times(texts: list[str]) -> Floats | None:
    """Quarters, months or seconds from some start, or None if the texts are not all dates."""
    if read_quarter(texts[0]) is not None:
        quarters = list(map(read_quarter, texts))
        return None if None in quarters else np.array(quarters, dtype=float)
    if not read_date(texts[0]) or min(map(len, texts)) < len("2013-05"):
        return None
    unit = "M" if max(map(len, texts)) == len("2013-05") else "s"
    try:
        # A time zone is left off, as NumPy warns of one.
        times = np.array([text[: 19 if text[16:17] == ":" else 16] for text in texts], dtype=f"M8[{unit}]")
    except ValueError:
        return None
    return np.asarray((times - times[0]).astype(float))
