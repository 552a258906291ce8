"""Forecasts after the series that they continue, with a panel for each group."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.control import warn
from fuzzylang.display.literals import literal, literals, plain
from fuzzylang.display.numbers import numbers
from fuzzylang.display.plots.chart import MOST_PANELS, Axis, Mark, Panel, Series
from fuzzylang.display.plots.marks import extents, joined_up, scale_of, scattered
from fuzzylang.errors import Error, choices_hint
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Rows
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table

_MOST_MARKERS = 80  # More run together, and hide the line.
_BAND_OVERHANG = 0.3  # in steps, so that the band of a single step has a width


class Stretch(NamedTuple):
    """One group of one forecast."""

    label: str
    pen: int
    source: Any
    title: str
    past: Table
    future: Table
    future_rows: Rows


def forecast_panels(forecasts: list[tuple[str, Any]], groups: List | None) -> list[Panel]:
    """Forecasts of one series share a panel."""
    shared: dict[object, list[Stretch]] = {}
    for pen, (label, forecast) in enumerate(forecasts, 1):
        for stretch in _stretches(label, pen, forecast, groups):
            observed = np.array(extents(stretch.past["observed"])).tobytes()
            times = tuple(np.asarray(stretch.past["time"]).tolist()) if "time" in stretch.past else None
            shared.setdefault((stretch.title, observed, times), []).append(stretch)
    return [_panel(stretches, len(forecasts)) for stretches in shared.values()]


def _stretches(label: str, pen: int, forecast: Any, chosen: List | None) -> Iterator[Stretch]:
    past, future = forecast.history, forecast.table
    if "group" not in future:
        if chosen is not None:
            raise Error(f"`{label}` has no groups", "leave out `groups`, or forecast with `by`")
        yield Stretch(label, pen, forecast, "", past, future, slice(None))
        return
    for group in _groups(group_names(forecast), chosen):
        rows, future_rows = (np.flatnonzero(table["group"] == group) for table in (past, future))
        title = plain(group, None)
        yield Stretch(label, pen, forecast, title, past.take(rows), future.take(future_rows), future_rows)


def group_names(forecast: Any) -> List:
    """The groups that have any data, in order."""
    names = forecast.history["group"]
    return lists.take(names, lists.factorize(names)[1])


def _groups(names: List, chosen: List | None) -> list[Any]:
    known = lists.elements(names)
    if chosen is None:
        if len(known) > MOST_PANELS:
            hint = f"choose others with `groups = {{{literal(known[MOST_PANELS])}}}`"
            warn(f"the plot shows the first {MOST_PANELS} of {len(known):,} groups", hint)
        return known[:MOST_PANELS]
    if not 1 <= (count := lists.length(chosen)) <= MOST_PANELS:
        raise Error(f"a plot shows 1 to {MOST_PANELS} groups, not {count:,}", "make several plots")
    by_literal = dict(zip(literals(names), known, strict=True))
    wanted = list(dict.fromkeys(literals(chosen)))
    for text in wanted:
        if text not in by_literal:
            raise Error(f"this forecast has no group {text}", choices_hint(text, by_literal, "groups"))
    return [by_literal[text] for text in wanted]


def _panel(stretches: list[Stretch], forecast_count: int) -> Panel:
    longest = max(stretches, key=lambda stretch: len(stretch.future))
    x_axis, places = _timeline(longest)
    count = len(longest.past)
    series = [Series("Observed", _trace(places[:count], longest.past["observed"]))]
    for stretch in stretches:
        ahead = places[count : count + len(stretch.future)]
        fitted = joined_up(places[:count], stretch.past["fitted"])
        forecast = _trace(ahead, stretch.future["forecast"])
        if len(stretches) > 1:
            series.append(Series(stretch.label, [*fitted, *forecast], stretch.pen, stretch.pen))
        else:
            series += [Series("Fitted", fitted, 1, 1), Series("Forecast", forecast, 1)]
            series.append(Series("90% band", _band(stretch, ahead, places[-1] - places[-2]), 1))
    alone = len(stretches) == 1 < forecast_count
    title = ": ".join(filter(None, [longest.label if alone else "", longest.title]))
    return Panel(x_axis, Axis(longest.source.labels["value"]), series, title)


def _timeline(stretch: Stretch) -> tuple[Axis, Floats]:
    """Dates lie one step apart, as the methods take them: a weekend is no gap."""
    steps = np.arange(1.0, len(stretch.past) + len(stretch.future) + 1)
    if "time" not in stretch.past:
        return Axis("Time step", whole=True), steps
    label = stretch.source.labels["time"]
    times = np.asarray(lists.concatenate([stretch.past["time"], stretch.future["time"]]))
    if times.dtype == float:
        rises = np.diff(times)
        if rises.max() < 1.5 * rises.min():
            return scale_of(label, times)[0], times
        times = lists.objects(numbers(times))  # dates such as 202412, after which comes 202501
    return Axis(label, (steps, times), dates=True), steps


def _trace(x: Floats, values: List) -> list[Mark]:
    if isinstance(values, np.ndarray):
        return [*joined_up(x, values), *(scattered(x, values) if len(x) <= _MOST_MARKERS else [])]
    if len(x) <= _MOST_MARKERS:
        return scattered(x, values)
    return [Mark("band", (x, x), extents(values)[0]), *joined_up(x, values)]


def _band(stretch: Stretch, x: Floats, step: float) -> list[Mark]:
    if stretch.source.band is None:
        return []
    lo, hi = extents(lists.take(stretch.source.band, stretch.future_rows))[0]
    x = np.r_[x[0] - _BAND_OVERHANG * step, x, x[-1] + _BAND_OVERHANG * step]
    return [Mark("band", (x, x), (np.pad(lo, 1, "edge"), np.pad(hi, 1, "edge")))]
