"""A small plot in plain characters, which any terminal can show."""

from typing import Any

import numpy as np

from fuzzylang.display.characters import filled, padded, visible, width_of
from fuzzylang.display.numbers import distinct
from fuzzylang.display.plots.chart import Mark, Panel, Range, Series
from fuzzylang.display.plots.forecasts import forecast_panels, group_names
from fuzzylang.display.plots.memberships import membership_panel
from fuzzylang.display.plots.thinning import coverage
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.kinds import describe, kind_of

_ROWS = 11
_WIDEST = 72
_MOST_GROUPS = 3


def sketch(value: Any, digits: int, width: int) -> str:
    """A fuzzy number, an IFN or a forecast, in at most `width` columns if its numbers leave room."""
    kind, width = kind_of(value), min(width, _WIDEST)
    if kind not in ("fuzzy", "ifn", "forecast") or lists.is_list(value):
        hint = "it shows one fuzzy number, IFN or forecast; `plot` draws more"
        raise Error(f"a sketch cannot show {describe(value)}", hint)
    if kind == "forecast":
        return "\n\n".join(_forecast(value, digits, width))
    panel = membership_panel([("", value.repeat(1))])
    layers = [("*", "membership", panel.series[0].marks)]
    layers += [(".", "non-membership", series.marks) for series in panel.series[1:]]
    return _drawn(panel, layers, digits, width)


def _forecast(forecast: Any, digits: int, width: int) -> list[str]:
    groups = np.asarray(group_names(forecast)) if "group" in forecast.table else None
    sketches = []
    for panel in forecast_panels([("", forecast)], None if groups is None else groups[:_MOST_GROUPS]):
        observed, _, ahead, band = (series.marks for series in panel.series)
        # The band stops at the last time, which the axis names.
        band = [Mark("band", (x[1:-1], x[1:-1]), (lo[1:-1], hi[1:-1])) for _, (x, _), (lo, hi) in band]
        # Lines between a few points would hide them.
        layers = [("o", "observed", _without_lines(observed)), ("*", "forecast", _without_lines(ahead))]
        sketches.append(_drawn(panel, [*layers, (":", "90% band", band)], digits, width))
    if groups is not None and len(groups) > _MOST_GROUPS:
        sketches.append(f"(the first {_MOST_GROUPS} of {len(groups):,} groups)")
    return sketches


def _without_lines(marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.shape != "line"] or marks


def _drawn(panel: Panel, layers: list[tuple[str, str, list[Mark]]], digits: int, width: int) -> str:
    """Each layer is a character, its meaning and its marks. Earlier ones lie on top."""
    x_ends, y_ends = panel._replace(series=[Series("", marks) for _, _, marks in layers]).limits(margin=0)
    bottom, top = distinct(y_ends, digits)
    indent = max(len(bottom), len(top))
    columns = max(width - indent - 2, 10)
    limits = _centred(x_ends, columns), _centred(y_ends, _ROWS)
    canvas = np.full((_ROWS, columns), " ")
    keys: list[str] = []
    for character, meaning, marks in reversed(layers):
        for mark in marks:
            canvas[coverage(_sampled(mark.present, columns), limits, (_ROWS, columns), 0) > 0] = character
        if any(len(mark.present.x[0]) for mark in marks):
            keys.insert(0, f"{character} {meaning}   ")
    labels = [top, *[""] * (_ROWS - 2), bottom]
    lines = [visible(panel.title)] if panel.title else []
    for label, row in zip(labels, canvas[::-1].tolist(), strict=True):
        lines.append(f"{padded(label, indent, right=True)} |{''.join(row)}".rstrip())
    margin = " " * (indent + 2)
    first, last = _end_labels(panel, x_ends, digits)
    lines.append(f"{margin[:-1]}+{'-' * columns}")
    lines.append(margin + first + " " + padded(last, columns - width_of(first) - 1, right=True))
    return "\n".join(lines + filled([margin, *keys], width, margin))


def _centred(ends: Range, count: int) -> Range:
    """Limits that put each end in the middle of the outermost cell."""
    half = (ends[1] - ends[0]) / (count - 1) / 2
    return ends[0] - half, ends[1] + half


def _sampled(mark: Mark, columns: int) -> Mark:
    """A line or band with points between its own, so that it has no holes."""
    count = len(mark.x[0])
    if mark.shape not in ("line", "band") or not 1 < count <= 10 * columns:
        return mark
    places = np.linspace(0, count - 1, (count - 1) * columns + 1)
    x, lo, hi = (np.interp(places, np.arange(count), each) for each in (mark.x[0], *mark.y))
    return Mark(mark.shape, (x, x), (lo, hi))


def _end_labels(panel: Panel, ends: Range, digits: int) -> list[str]:
    if panel.x.names:
        return [visible(panel.x.names[1][place]) for place in (0, -1)]
    return distinct(ends, digits)
