"""A model as observed against fitted, and its annealing curve."""

import re
from typing import Any

import numpy as np

from fuzzylang.display.plots.chart import Axis, Mark, Panel, Series
from fuzzylang.display.plots.marks import scattered
from fuzzylang.errors import Error

_LITERAL = r"^(?:fuzzy|ifn)\(([^;()]+);[^()]*\)$"  # Its center names it well enough.


def model_panels(models: list[tuple[str, Any]]) -> list[Panel]:
    """A panel for each. Models of one response share a scale."""
    panels = []
    for label, model in models:
        response = re.sub(_LITERAL, r"\1", model.labels["value"])
        rows = Series("Data", scattered(model.fitted, model.observed))
        axes = Axis(f"Fitted {response}"), Axis(f"Observed {response}")
        panels.append(Panel(*axes, [rows], label if len(models) > 1 else "", square=True))
    reaches: dict[Axis, tuple[float, float]] = {}
    for panel in panels:
        ends = *panel.limits(margin=0)[0], *reaches.get(panel.y, ())
        reaches[panel.y] = min(ends), max(ends)
    for panel in panels:
        diagonal = np.array(reaches[panel.y])
        panel.series.append(Series("Observed = fitted", [Mark.at("line", diagonal, diagonal)], pen=1, dash=1))
    return panels


def history_panel(models: list[tuple[str, Any]]) -> Panel:
    series = []
    for pen, (label, model) in enumerate(models):
        if "history" not in model.field_names:
            raise Error(f"`{label}` has no annealing curve", "only a model fitted `using anneal` has one")
        errors = model.field("history")
        curve = Mark.at("line" if len(errors) > 1 else "points", np.arange(1.0, len(errors) + 1), errors)
        series.append(Series(label, [curve], pen, pen))
    return Panel(Axis("Chain", whole=True), Axis("Least error so far", logarithmic=True), series)
