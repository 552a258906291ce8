"""One panel of a figure, with its scales, ticks and labels."""

import re
from typing import Any, TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from fuzzylang.display.characters import filled, visible, width_of
from fuzzylang.display.plots.chart import Panel
from fuzzylang.display.plots.drawing import draw
from fuzzylang.display.plots.thinning import spaced_out
from fuzzylang.values.arrays import Floats, Objects

Keys: TypeAlias = dict[tuple[str, int], tuple[Artist, ...]]  # by label and pen

CHARACTER_INCHES = 0.075
_MOST_LINES = 3
_MARGIN_INCHES = 0.7  # about what the labels beside a panel take


def draw_panel(axes: Axes, panel: Panel, width: float, height: float) -> Keys:
    """Draw it in about so many inches, and give the keys for the legend."""
    x_limits, y_limits = limits = panel.limits()
    keys = {(series.label, series.pen): draw(axes, series, limits) for series in panel.series}
    axes.set(xlim=x_limits, ylim=y_limits, title=lettering(panel.title, width - _MARGIN_INCHES / 2))
    axes.set(xlabel=lettering(panel.x.label, width), ylabel=lettering(panel.y.label, height - _MARGIN_INCHES))
    lo, hi = panel.limits(margin=0)[1]
    if panel.y.logarithmic and 0 < 100 * lo < hi:
        axes.set(ylim=(lo / 1.5, hi * 1.5), yscale="log")
    if panel.x.names:
        _name_ticks(axes, *panel.x.names, panel.x.dates, x_limits[1] - x_limits[0], width - _MARGIN_INCHES)
    else:
        _number_ticks(axes, panel, x_limits, width - _MARGIN_INCHES)
    return {(label, pen): key for (label, pen), key in keys.items() if label and key}


def lettering(text: str, inches: float) -> str:
    """Users' text on a few lines of about that length, and never read as mathematics."""
    room = max(8, int(inches / CHARACTER_INCHES))
    # A word breaks only if it is longer than a line, and Chinese breaks anywhere.
    pieces = re.findall(rf"[^ \u2e80-\U0010ffff]{{1,{room}}} *|. *", visible(text))
    lines = filled(pieces, room)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [lines[_MOST_LINES - 1] + "…"]
    return "\n".join(lines).replace("$", r"\$")


def _number_ticks(axes: Axes, panel: Panel, limits: tuple[float, float], inches: float) -> None:
    """Fewer when they are long, which matplotlib does not look at."""
    size, span = max(map(abs, limits)), limits[1] - limits[0]
    characters = max(len(f"{size:.0f}") if size < 1e7 else 0, 1.5 + np.log10(10 * size / span))
    count = int(np.clip(inches / (CHARACTER_INCHES * (characters + 1.5)), 3, 9))
    fewest = 3 if characters < 5 else 2
    for axis in (axes.xaxis, axes.yaxis) if panel.square else (axes.xaxis,):
        axis.set_major_locator(
            MaxNLocator(count, steps=[1, 2, 5, 10], integer=panel.x.whole, min_n_ticks=fewest)
        )


def _name_ticks(
    axes: Axes, positions: Floats, names: Objects, dates: bool, span: float, inches: float
) -> None:
    """Dates stay level, and some are left out. Categories slant if they must, so that more of them fit."""
    longest = max(map(width_of, names[:1000].tolist()))
    needed = CHARACTER_INCHES * (longest + 3)
    slant: dict[str, Any] = {}
    if not dates and needed > inches / span:
        angle, needed = (45, 0.2) if inches / span > 0.2 else (90, 0.125)
        slant = {"rotation": angle, "ha": "right", "va": "center_baseline", "rotation_mode": "anchor"}
    shown = spaced_out(positions, span / inches * needed)
    axes.set_xticks(positions[shown], [lettering(name, 1.6) for name in names[shown].tolist()], **slant)
