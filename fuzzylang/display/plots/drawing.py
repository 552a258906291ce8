"""Marks as matplotlib's artists."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path

from fuzzylang.control import checkpoint
from fuzzylang.display.plots.chart import Mark, Range, Series
from fuzzylang.display.plots.thinning import coverage, envelope

# Neighbours differ in lightness, and each has its own marker and dash, so that they print in grey.
COLOURS = ("#123a6b", "#e07b1a", "#00785a", "#5fb0e5", "#000000", "#c4699e")
_MARKERS = ("o", "s", "^", "D", "v", "P", "X")
_DASHES: tuple[Any, ...] = ("-", (0, (4, 2)), (0, (1, 1.3)), (0, (6, 1.5, 1, 1.5)), (0, (9, 2)))
_CAPPED = Path([(-0.7, 1), (0.7, 1), (0, 1), (0, -1), (-0.7, -1), (0.7, -1)], [Path.MOVETO, Path.LINETO] * 3)
_MOST_SHAPES = 3000
_CLOUD_SHAPE = (700, 1000)
_CLOUD_OPACITY = {"points": (0.45, 1), "bars": (0.1, 0.35), "hairs": (0.05, 0.2)}


def draw(axes: Axes, series: Series, limits: tuple[Range, Range]) -> tuple[Artist, ...]:
    """Draw a series, and give what stands for it in the legend: nothing, if it is all missing."""
    keys = {}
    for mark in series.marks:
        checkpoint()
        present = mark.present
        count = len(present.x[0])
        if not count:
            continue
        look = _look(series, mark.shape, count)
        if mark.shape in ("line", "band"):
            rising = count > _MOST_SHAPES and (np.diff(present.x[0]) >= 0).all()
            _draw_joined(axes, envelope(mark, limits[0]) if rising else mark, look)
        elif count > _MOST_SHAPES:
            _draw_cloud(axes, present, limits, COLOURS[series.pen % len(COLOURS)])
        else:
            _draw_each(axes, present, look)
        keys[mark.shape] = _key(mark.shape, _look(series, mark.shape, 1))
    return tuple(keys.values())


def _key(shape: str, look: dict[str, Any]) -> Artist:
    if shape == "ranges":
        return Line2D([], [], linestyle="none", marker=_CAPPED, markersize=9, mec=look["color"], mew=1.2)
    return Patch(**look) if shape in ("boxes", "band") else Line2D([], [], **look)


def _look(series: Series, shape: str, count: int) -> dict[str, Any]:
    colour, dash = COLOURS[series.pen % len(COLOURS)], _DASHES[series.dash % len(_DASHES)]
    crowded = count > 200
    if shape == "line":
        # The first pen draws the data, which lie above what is fitted to them.
        width, layer = 0.8 if count > 1000 else 1.3, 2 if series.pen else 2.5
        return {"color": colour, "linestyle": dash, "linewidth": width, "zorder": layer}
    if shape == "band":
        return {"facecolor": to_rgba(colour, 0.22), "linewidth": 0, "zorder": 0.8}
    if shape == "boxes":
        fill = to_rgba(colour, min(0.12, 4 / count))
        return {
            "facecolor": fill,
            "edgecolor": colour,
            "linestyle": dash,
            "linewidth": 0.3 if crowded else 1.1,
        }
    if shape == "points":
        return {
            "color": colour,
            "linestyle": "none",
            "marker": _MARKERS[series.pen % len(_MARKERS)],
            "markerfacecolor": "white" if series.pen % 2 else colour,
            "markersize": 2.2 if crowded else 4.2,
            "markeredgewidth": 0.5 if crowded else 1.1,
            "zorder": 3,
        }
    if shape == "ranges":
        return {
            "color": colour,
            "linewidth": 0.4 if crowded else 1.4,
            "markersize": 0 if crowded else 4.5,
            "markeredgewidth": 1.2,
            "zorder": 3,
        }
    width = (1.3 if shape == "bars" else 0.6) / (3 if crowded else 1)
    return {"color": to_rgba(colour, 0.75), "linewidth": width, "solid_capstyle": "butt"}


def _draw_joined(axes: Axes, mark: Mark, look: dict[str, Any]) -> None:
    if mark.shape == "band":
        axes.fill_between(mark.x[0], *mark.y, **look)
    else:
        axes.plot(mark.x[0], mark.y[0], **look)


def _draw_each(axes: Axes, mark: Mark, look: dict[str, Any]) -> None:
    (left, right), (bottom, top) = mark.x, mark.y
    if mark.shape == "points":
        axes.plot(left, bottom, **look)
    elif mark.shape == "boxes":
        corners = np.stack([np.c_[left, right, right, left], np.c_[bottom, bottom, top, top]], axis=-1)
        axes.add_collection(PolyCollection(list(corners), zorder=2, **look))
    else:
        lifted = np.full(len(left), np.nan)
        cap = "none" if mark.shape != "ranges" else "|" if (left < right).any() else "_"
        axes.plot(np.c_[left, right, lifted].ravel(), np.c_[bottom, top, lifted].ravel(), marker=cap, **look)


def _draw_cloud(axes: Axes, mark: Mark, limits: tuple[Range, Range], colour: str) -> None:
    """Darker where more marks overlap. A lone mark still shows."""
    counts = coverage(mark, limits, _CLOUD_SHAPE, grow=2 if mark.shape == "points" else 1)
    depth = np.log(np.maximum(counts, 1)) / np.log(max(counts.max(), 2))
    lightest, darkest = _CLOUD_OPACITY.get(mark.shape, (0.2, 0.9))
    pixels = np.empty((*_CLOUD_SHAPE, 4), dtype=np.uint8)
    pixels[:] = np.multiply(to_rgba(colour), 255).round()
    pixels[..., 3] = np.where(counts, 255 * (lightest + (darkest - lightest) * depth), 0)
    extent = (*limits[0], *limits[1])
    axes.imshow(pixels, extent=extent, origin="lower", aspect="auto", interpolation="none", zorder=1)
