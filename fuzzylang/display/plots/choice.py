"""Which picture the arguments of `plot` call for."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fuzzylang.display.plots.chart import MOST_PANELS, Panel
from fuzzylang.display.plots.columns import columns_panel
from fuzzylang.display.plots.forecasts import forecast_panels
from fuzzylang.display.plots.memberships import membership_panel
from fuzzylang.display.plots.models import history_panel, model_panels
from fuzzylang.errors import Error, counted
from fuzzylang.values import lists
from fuzzylang.values.kinds import NUMERIC_KINDS, describe, kind_of
from fuzzylang.values.lists import List

_RESULTS = ("model", "forecast")
_MOST_NAMED_CURVES = 6
_MOST_CURVES = 50
_HINTS = {
    "table": "give its columns, as in `plot(d.x, d.y)`",
    "function": 'give lists, as in `plot(x, f(x), show = "lines")` with `x = linspace(0, 1, 100)`',
    "text": "the name of the file comes last",
}

Named = list[tuple[str, Any]]


def panels_of(
    given: Named, labels: Sequence[str] | None = None, show: str | None = None, groups: List | None = None
) -> list[Panel]:
    """`given` pairs each value with the text that stands for it, which `labels` replace."""
    if not given:
        raise Error("`plot` needs a value to draw", 'write `plot(x)`, or `plot(x, "figure.png")`')
    for place, (_, value) in enumerate(given):
        kind = kind_of(value)
        along_bottom = kind == "text" and lists.is_list(value) and place == 0 and len(given) > 1
        if kind not in (*NUMERIC_KINDS, "truth", *_RESULTS) and not along_bottom:
            hint = _HINTS.get(kind, "it draws numeric values and lists, models and forecasts")
            raise Error(f"`plot` cannot draw {describe(value)}", hint)
    family = _family(given[0][1])
    if odd := [value for _, value in given if _family(value) != family]:
        both = f"{describe(given[0][1])} and {describe(odd[0])}"
        raise Error(f"`plot` cannot draw {both} together", "make a plot of each")
    _check_options(family, show, groups)
    if family == "list":
        return [_of_lists(given, labels, show == "lines")]
    if family == "single":
        return [membership_panel(_labelled([(name, _numeric(value)) for name, value in given], labels))]
    results = _labelled([each for name, value in given for each in _results(name, value)], labels)
    if show == "history":
        return [history_panel(results)]
    panels = forecast_panels(results, groups) if family == "forecast" else model_panels(results)
    if len(panels) > MOST_PANELS:
        raise Error(f"a plot has at most {MOST_PANELS} panels, not {len(panels):,}", "make several plots")
    return panels


def _family(value: Any) -> str:
    kind = kind_of(value)
    return kind if kind in _RESULTS else "list" if lists.is_list(value) else "single"


def _check_options(family: str, show: str | None, groups: List | None) -> None:
    if show == "history" and family != "model":
        raise Error('`show = "history"` is for a model fitted `using anneal`', "leave it out")
    if show == "lines" and family != "list":
        raise Error('`show = "lines"` is for lists', "leave it out")
    if groups is not None and family != "forecast":
        raise Error("`groups` is for a forecast made with `by`", "leave it out")


def _numeric(value: Any) -> List:
    values = lists.as_list(value)
    return values.astype(float, copy=False) if isinstance(values, np.ndarray) else values


def _results(name: str, value: Any) -> Named:
    if not lists.is_list(value):
        return [(name, value)]
    return [(f"{name}[{row}]", each) for row, each in enumerate(value, 1) if each is not None]


def _labelled(given: Named, labels: Sequence[str] | None) -> Named:
    if labels is None:
        return given
    if len(labels) != len(given):
        wanted = f"{counted(len(given), 'label')}, but `labels` has {len(labels):,}"
        hint = "give one for each curve, model, forecast or list after the first"
        raise Error(f"this plot takes {wanted}", hint)
    return [(label, value) for label, (_, value) in zip(labels, given, strict=True)]


def _of_lists(given: Named, labels: Sequence[str] | None, lines: bool) -> Panel:
    (name, first), *rest = given
    count = lists.length(first)
    if not rest and not lines and kind_of(first) in ("fuzzy", "ifn") and 0 < count <= _MOST_CURVES:
        rows = [(f"{name}[{row + 1}]", first.take(slice(row, row + 1))) for row in range(count)]
        each_named = count <= _MOST_NAMED_CURVES if labels is None else len(labels) > 1
        return membership_panel(_labelled(rows if each_named else given, labels))
    x_label, x = (name, first) if rest else ("Row", np.arange(1.0, count + 1))
    columns = _labelled([(name, _numeric(values)) for name, values in rest or given], labels)
    panel = columns_panel(x_label, x, columns, lines)
    if len(columns) == 1 and labels is None:  # The axis names it.
        return panel._replace(series=[panel.series[0]._replace(label="")])
    return panel
