"""A chart as a matplotlib figure: in a file's bytes, or in a window."""

import math
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure

from fuzzylang.control import warn
from fuzzylang.display.characters import visible, width_of
from fuzzylang.display.plots.axes import CHARACTER_INCHES, Keys, draw_panel, lettering
from fuzzylang.display.plots.chart import Chart
from fuzzylang.display.plots.fonts import fonts_for
from fuzzylang.errors import Error

_CENTIMETRES = 2.54
_STYLE = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "figure.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.use_mathtext": True,
    "axes.formatter.limits": (-4, 7),
    "legend.frameon": False,
    "legend.handlelength": 2.8,
    "legend.columnspacing": 1.5,
    "svg.hashsalt": "fuzzylang",
}
# With no date in it, the same plot is the same file.
_METADATA: dict[str, dict[str, Any]] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_SETTINGS_LOCK = threading.Lock()  # matplotlib's settings are global


def image(chart: Chart, form: str, dots_per_inch: int) -> bytes:
    """The bytes of a "png", "svg" or "pdf" file."""
    output = BytesIO()
    with _settings(chart):
        figure = _drawn(Figure(), chart)
        warnings.filterwarnings("error", "constrained_layout not applied")
        try:
            figure.savefig(output, format=form, dpi=dots_per_inch, metadata=_METADATA[form])
        except UserWarning as warning:
            hint = "give a larger `width` or `height`, or shorter labels"
            raise Error("the labels leave no room for the plot", hint) from warning
    return output.getvalue()


def show(chart: Chart) -> None:
    from matplotlib import pyplot

    with _settings(chart):
        figure = pyplot.figure()
        try:
            if not figure.canvas.required_interactive_framework:
                hint = 'give a file, as in `plot(x, "figure.png")`, or run with `--report page.html`'
                raise Error("there is no display on which to show the plot", hint)
            _drawn(figure, chart)
            pyplot.show()
        finally:
            pyplot.close(figure)


def check(chart: Chart) -> None:
    """Raise and warn now, at the call of `plot`, though the chart may be drawn later."""
    for panel in chart.panels:
        panel.limits()
    if lacking := fonts_for(_characters(chart)).lacking:
        hint = "they show as boxes; install a font that has them, such as Noto Sans CJK for Chinese"
        warn(f"no installed font has the characters `{lacking[:20]}`", hint)


def _characters(chart: Chart) -> frozenset[str]:
    texts = [chart.title]
    for panel in chart.panels:
        texts += [panel.title, panel.x.label, panel.y.label, *(series.label for series in panel.series)]
        texts += panel.x.names[1].tolist() if panel.x.names else []
    return frozenset(visible("".join(set("".join(texts)))))


@contextmanager
def _settings(chart: Chart) -> Iterator[None]:
    fonts = fonts_for(_characters(chart))
    # Publishers ask for Type 42 fonts, but only TrueType outlines can be embedded as those.
    lettered = {"font.family": fonts.families, "pdf.fonttype": 42 if fonts.truetype else 3}
    with _SETTINGS_LOCK, style.context(["default", _STYLE, lettered]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # `check` has said so
        yield


def _drawn(figure: Figure, chart: Chart) -> Figure:
    panels = chart.panels
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    rows = math.ceil(len(panels) / columns)
    width, height = _inches(chart, rows, columns)
    figure.set_size_inches(width, height)
    figure.set_layout_engine("constrained")
    keys = {}
    for place, panel in enumerate(panels):
        # A label that a neighbour has already is not repeated.
        beside = place % columns and panels[place - 1].y.label == panel.y.label
        below = place + columns < len(panels) and panels[place + columns].x.label == panel.x.label
        shown = panel.with_labels("" if below else None, "" if beside else None)
        axes = figure.add_subplot(rows, columns, place + 1)
        keys.update(draw_panel(axes, shown, width / columns, height / rows))
    if chart.title:
        figure.suptitle(lettering(chart.title, width * 0.8))
    if keys:
        _legend(figure, keys, width)
    return figure


def _inches(chart: Chart, rows: int, columns: int) -> tuple[float, float]:
    square = chart.panels[0].square
    width = (chart.width or (11 if square and columns == 1 else 14 if columns == 1 else 17)) / _CENTIMETRES
    height = rows * width / columns * (0.97 if square else 0.6 if columns == 1 else 0.75) + 0.45
    return width, chart.height / _CENTIMETRES if chart.height else height


def _legend(figure: Figure, keys: Keys, width: float) -> None:
    """Below the panels, where it hides nothing."""
    labels = [lettering(label, width - 0.7) for label, _ in keys]
    longest = max(width_of(line) for label in labels for line in label.split("\n"))
    rows = math.ceil(len(keys) / max(1, width // (0.6 + CHARACTER_INCHES * longest)))
    # matplotlib leaves out a label that starts with an underscore, so the texts are set afterwards.
    handles: Any = list(keys.values())  # Its types leave out the tuples that it takes.
    columns = math.ceil(len(keys) / rows)
    legend = figure.legend(handles, [" "] * len(keys), loc="outside lower center", ncols=columns)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
