"""Fuzzy numbers and IFNs as their curves."""

from typing import Any

import numpy as np

from fuzzylang.display.plots.chart import Axis, Mark, Panel, Range, Series, limits_of
from fuzzylang.display.plots.marks import extents
from fuzzylang.display.uncertain import layers
from fuzzylang.values.arrays import Floats

# Closer towards 0 and 1, where curved sides turn fastest. The middle one is 1/2.
_LEVELS = (1 - np.cos(np.linspace(0, np.pi, 81))) / 2


def membership_panel(curves: list[tuple[str, Any]]) -> Panel:
    """Each labelled list of numeric values in a pen of its own."""
    reach = limits_of([extents(values)[-1] for _, values in curves], margin=0)
    any_ifn = any(getattr(values, "kind", None) == "ifn" for _, values in curves)
    series = []
    for pen, (label, values) in enumerate(curves):
        names = [f"{label}: μ", f"{label}: ν"] if any_ifn and label else [label, label]
        parts = [values] if isinstance(values, np.ndarray) else layers(values)
        for layer, part in enumerate(parts):
            x, y = _outline(part, reach if layer else None)
            y = 1 - y if layer else y
            marks = [Mark.at("line", x.ravel(), y.ravel())]
            if any_ifn and len(curves) > 1:  # Dashes tell ν from μ, so markers tell the numbers apart.
                half = np.isclose(y, 0.5)
                marks.append(Mark.at("points", x[half], y[half]))
            series.append(Series(names[layer], marks, pen, layer if any_ifn else pen))
    y_label = "Membership μ, non-membership ν" if any_ifn else "Membership"
    return Panel(Axis("Value"), Axis(y_label), series)


def _outline(values: Any, reach: Range | None) -> tuple[Floats, Floats]:
    """A row for each value: up its left side, down its right, and a NaN to lift the pen."""
    shape = (len(_LEVELS), len(extents(values)[0][0]))
    lo, hi = (values, values) if isinstance(values, np.ndarray) else values.cuts(_LEVELS)
    start, end = (np.full((1, shape[1]), each) for each in reach or (np.nan, np.nan))
    lifted = np.full((1, shape[1]), np.nan)
    x = np.vstack([start, np.broadcast_to(lo, shape), np.broadcast_to(hi, shape)[::-1], end, lifted]).T
    return x, np.broadcast_to(np.r_[0, _LEVELS, _LEVELS[::-1], 0, 0], x.shape)
