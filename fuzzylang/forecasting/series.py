"""From the rows of a statement to series: grouped, put in time order, and checked."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fuzzylang.errors import Error
from fuzzylang.forecasting.method import GREATEST
from fuzzylang.forecasting.panel import Panel, bounds_of
from fuzzylang.forecasting.timeline import Timeline, timeline_of
from fuzzylang.forecasting.times import Moments, TimeError, read_moments, rises
from fuzzylang.values import lists
from fuzzylang.values.arrays import Indices, Mask, Rows
from fuzzylang.values.kinds import describe, kind_of
from fuzzylang.values.lists import List


class Data(NamedTuple):
    """The rows that `where` kept."""

    values: List
    times: List | None
    groups: List | None
    row_numbers: Indices  # each row's place in the user's table, from 1, for messages


class Series(NamedTuple):
    """The points of all series, group after group and in time order."""

    panel: Panel
    rows: Rows  # each point's row of the data
    places: Rows  # each point's place in `observed`: the rows of its own series, in rising order
    names: List | None  # of the groups
    timeline: Timeline | None


def check_values(values: List) -> None:
    kind = kind_of(values)
    if kind not in ("number", "interval", "grey", "missing"):
        hint = {
            "fuzzy": "forecast `support(x)`, `cut(x, 0.5)` or `centroid(x)`",
            "ifn": "forecast `support(x)`, `cut(x, 0.5)` or `expected(x)`",
        }.get(kind, "name a column of numbers, or two of them as `[lo, hi]`")
        raise Error(
            f"a series holds numbers, intervals or grey numbers, but this is {describe(values)}", hint
        )


def check_labels(labels: List, clause: str) -> None:
    kinds = ("number", "text", "missing") if clause == "along" else ("number", "text", "truth", "missing")
    if kind_of(labels) not in kinds:
        wanted = (
            "numbers, quarters, months or dates" if clause == "along" else "numbers, text or truth values"
        )
        raise Error(
            f"`{clause}` takes {wanted}, but this is {describe(labels)}", "name a column that has them"
        )


def arrange(data: Data) -> Series:
    present = ~lists.missing_rows(data.values)
    if not present.any():
        cause = "every value of the series is missing" if len(present) else "the series has no points"
        raise Error(cause, "check the data, and any `where`")
    is_placed = _placed(data, present)
    # A slice for as long as the rows are all used and in order, so that nothing is copied.
    rows: Rows = slice(None) if is_placed.all() else np.flatnonzero(is_placed)
    names, sizes = None, np.array([is_placed.sum()])
    if data.groups is not None:
        rows, names, sizes = _by_group(data, rows)
    places, moments = rows, None
    if data.times is not None:
        rows, moments = _by_time(data, rows, sizes)
    if not (used := present[rows]).all():
        sizes = _without_ends(used, sizes, data.row_numbers[rows])
        kept = np.flatnonzero(used)
        rows, places = _pick(rows, kept), _pick(places, kept)
        moments = None if moments is None else moments[kept]
    timeline = None
    if data.times is not None:
        timeline = timeline_of(np.asarray(data.times)[rows], moments, sizes)
        _refuse_gaps(data, rows, timeline)
    panel = Panel.end_to_end(bounds_of(lists.take(data.values, rows)), sizes)
    if max(panel.bounds.max(), -panel.bounds.min()) > GREATEST:
        row = data.row_numbers[rows][np.abs(panel.bounds).max(axis=0).argmax()]
        raise Error(f"row {row}: a value beyond ±{GREATEST:g} is too large to forecast", "use larger units")
    return Series(panel, rows, places, names, timeline)


def label_text(label: Any) -> str:
    """A time or a group's name in a message."""
    if isinstance(label, str):
        return f'"{label}"'
    return str(label).lower() if isinstance(label, bool | np.bool_) else f"{label:.15g}"


def _by_group(data: Data, rows: Rows) -> tuple[Rows, List, Indices]:
    """The rows group after group, with each group's name and size."""
    labels = np.asarray(data.groups)[rows]
    codes, first_rows = _factorize_runs(labels)
    if (codes[1:] < codes[:-1]).any():
        rows = _pick(rows, np.argsort(codes, kind="stable"))
    return rows, labels[first_rows], np.bincount(codes)


def _by_time(data: Data, rows: Rows, sizes: Indices) -> tuple[Rows, Moments | None]:
    """The rows in time order within each group, with their dates if the times are dates."""
    times = np.asarray(data.times)[rows]
    moments = read_moments(times, data.row_numbers[rows])
    ticks = times if moments is None else moments.astype(float)
    if not (rises(ticks, sizes) <= 0).any():
        return rows, moments
    order = np.lexsort([ticks, np.repeat(np.arange(len(sizes)), sizes)])
    ordered = _pick(rows, order)
    _refuse_repeats(data, ordered, rises(ticks[order], sizes) == 0)
    return ordered, None if moments is None else moments[order]


def _pick(rows: Rows, chosen: Indices) -> Indices:
    return chosen if isinstance(rows, slice) else np.asarray(rows, dtype=np.intp)[chosen]


def _factorize_runs(labels: NDArray[Any]) -> tuple[Indices, Indices]:
    """`factorize`, looking only at the first row of each run, since groups mostly come in blocks."""
    starts = np.flatnonzero(np.append(True, labels[1:] != labels[:-1]))
    codes, first_runs = lists.factorize(labels[starts])
    return np.repeat(codes, np.diff(starts, append=len(labels))), starts[first_runs]


def _placed(data: Data, present: Mask) -> Mask:
    """The rows that have their time and group. Only a row with no value may lack them."""
    is_placed = np.ones(len(present), dtype=bool)
    for labels, noun in (data.times, "time"), (data.groups, "group"):
        if labels is not None:
            absent = lists.missing_rows(labels)
            if (lost := absent & present).any():
                raise Error(
                    f"row {data.row_numbers[lost.argmax()]}: the {noun} is missing",
                    "fill it in, or leave such rows out with `where not ismissing(…)`",
                )
            is_placed &= ~absent
    return is_placed


def _refuse_repeats(data: Data, rows: Indices, repeated: Mask) -> None:
    if repeated.any():
        pair = rows[repeated.argmax() - 1 :][:2]
        first, second = data.row_numbers[pair]
        time = label_text(np.asarray(data.times)[pair[0]])
        hint = "keep one row for each time"
        if data.groups is None:
            hint += "; if the table holds several series, name them with `by`"
        raise TimeError(f"rows {first} and {second} both have the time {time}", hint)


def _without_ends(present: Mask, sizes: Indices, row_numbers: Indices) -> Indices:
    """The length of each series once the missing values at its ends are left out."""
    codes = np.repeat(np.arange(len(sizes)), sizes)
    points = np.flatnonzero(present)
    inside = (np.diff(points) > 1) & (np.diff(codes[points]) == 0)
    if inside.any():
        raise Error(
            f"row {row_numbers[points[inside.argmax()] + 1]}: a value is missing inside the series",
            "fill it in, or use `where` to keep only the rows after it",
        )
    return np.bincount(codes[points], minlength=len(sizes))


def _refuse_gaps(data: Data, rows: Rows, timeline: Timeline) -> None:
    if not timeline.allows_gaps and (gaps := timeline.gaps).any():
        point = int(gaps.argmax())
        before, after = map(label_text, np.asarray(data.times)[rows][point - 1 : point + 1])
        raise TimeError(
            f"row {data.row_numbers[rows][point]}: there is a gap in time, from {before} to {after}",
            "the methods need even spacing; fill the gap, or use `where` to keep only the rows after it",
        )
