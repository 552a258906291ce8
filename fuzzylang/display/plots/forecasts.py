"""Forecasts after the series that they continue, with a panel for each group."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.control import warn
from fuzzylang.display.literals import literal, plain
from fuzzylang.display.plots.chart import MOST_PANELS, Axis, Mark, Panel, Series
from fuzzylang.display.plots.marks import extents, joined_up, scattered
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
    source: Any
    title: str
    past: Table
    future: Table
    future_rows: Rows


def forecast_panels(forecasts: list[tuple[str, Any]], groups: List | None) -> list[Panel]:
    """Forecasts of one series share a panel."""
    shared: dict[object, list[Stretch]] = {}
    for label, forecast in forecasts:
        for stretch in _stretches(label, forecast, groups):
            observed = np.array(extents(stretch.past["observed"])).tobytes()
            times = tuple(np.asarray(stretch.past["time"]).tolist()) if "time" in stretch.past else None
            shared.setdefault((stretch.title, observed, times), []).append(stretch)
    labels = [label for label, _ in forecasts]
    return [_panel(stretches, labels) for stretches in shared.values()]


def _stretches(label: str, forecast: Any, chosen: List | None) -> Iterator[Stretch]:
    past, future = forecast.history, forecast.table
    if "group" not in future:
        if chosen is not None:
            raise Error(f"`{label}` has no groups", "leave out `groups`, or forecast with `by`")
        yield Stretch(label, forecast, "", past, future, slice(None))
        return
    for group in _groups(list(dict.fromkeys(lists.elements(future["group"]))), chosen):
        rows, future_rows = (np.flatnonzero(table["group"] == group) for table in (past, future))
        yield Stretch(
            label, forecast, plain(group, None), past.take(rows), future.take(future_rows), future_rows
        )


def _groups(known: list[Any], chosen: List | None) -> list[Any]:
    if chosen is None:
        if len(known) > MOST_PANELS:
            hint = f"choose others with `groups = {{{literal(known[MOST_PANELS])}}}`"
            warn(f"the plot shows the first {MOST_PANELS} of {len(known):,} groups", hint)
        return known[:MOST_PANELS]
    groups = list(dict.fromkeys(lists.elements(chosen)))
    if not 1 <= len(groups) <= MOST_PANELS:
        raise Error(f"a plot shows 1 to {MOST_PANELS} groups, not {len(groups):,}", "make several plots")
    for group in groups:
        if group not in known:
            hint = choices_hint(literal(group), (literal(each) for each in known), "groups")
            raise Error(f"this forecast has no group {literal(group)}", hint)
    return groups


def _panel(stretches: list[Stretch], labels: list[str]) -> Panel:
    longest = max(stretches, key=lambda stretch: len(stretch.future))
    x_axis, places = _timeline(longest)
    count = len(longest.past)
    series = [Series("Observed", _trace(places[:count], longest.past["observed"]))]
    for stretch in stretches:
        ahead = places[count : count + len(stretch.future)]
        fitted = joined_up(places[:count], stretch.past["fitted"])
        forecast = _trace(ahead, stretch.future["forecast"])
        if len(stretches) > 1:
            pen = labels.index(stretch.label) + 1
            series.append(Series(stretch.label, [*fitted, *forecast], pen, pen))
        else:
            series += [Series("Fitted", fitted, 1, 1), Series("Forecast", forecast, 1)]
            series.append(Series("90% band", _band(stretch, ahead, places[-1] - places[-2]), 1))
    title = longest.title or (longest.label if len(stretches) < len(labels) else "")
    return Panel(x_axis, Axis(longest.source.labels["value"]), series, title)


def _timeline(stretch: Stretch) -> tuple[Axis, Floats]:
    """Dates lie one step apart, as the methods take them: a weekend is no gap."""
    steps = np.arange(1.0, len(stretch.past) + len(stretch.future) + 1)
    if "time" not in stretch.past:
        return Axis("Time step", whole=True), steps
    label = stretch.source.labels["time"]
    times = np.asarray(lists.concatenate([stretch.past["time"], stretch.future["time"]]))
    if times.dtype == float:
        return Axis(label, whole=not (np.floor(times) < times).any()), times
    named = ~lists.missing_rows(times)
    return Axis(label, (steps[named], times[named])), steps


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
