"""Lists against another list."""

import numpy as np

from fuzzylang.display.plots.chart import Axis, Panel, Series
from fuzzylang.display.plots.marks import joined_up, scale_of, scattered
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.lists import List


def columns_panel(x_label: str, x: List, columns: list[tuple[str, List]], lines: bool) -> Panel:
    """Numeric `columns` against `x`, which may also be dates or categories."""
    lists.common_length([x, *(values for _, values in columns)])
    x_axis, places = scale_of(x_label, x)
    if lines and not isinstance(places, np.ndarray):
        raise Error(
            "lines need numbers or dates along the bottom", "plot against the `center` of the first list"
        )
    order = np.argsort(places, kind="stable") if lines else slice(None)
    series = []
    for pen, (label, values) in enumerate(columns):
        marks = joined_up(places[order], lists.take(values, order)) if lines else scattered(places, values)
        series.append(Series(label, marks, pen, pen))
    return Panel(x_axis, Axis(columns[0][0] if len(columns) == 1 else "Value"), series)
