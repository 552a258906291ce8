"""What a plot shows, with no word on how it is drawn."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from fuzzylang.errors import Error, listing
from fuzzylang.values.arrays import Floats, Objects

Ends: TypeAlias = tuple[Floats, Floats]
Range: TypeAlias = tuple[float, float]  # the limits of an axis
Shape: TypeAlias = Literal["line", "points", "boxes", "ranges", "bars", "hairs", "band"]

MOST_PANELS = 12
_MARGIN = 0.05
_SMALLEST, _LARGEST = 1e-250, 1e250  # Beyond these, the arithmetic of scales and ticks fails.


class Mark(NamedTuple):
    """Many things of one shape, each with its extent along both axes. One with a NaN is not drawn.

    Ranges, which have caps, bars and the thinner hairs run from the lower ends to the upper ones.
    """

    shape: Shape
    x: Ends
    y: Ends

    @classmethod
    def at(cls, shape: Shape, x: Floats, y: Floats) -> "Mark":
        return cls(shape, (x, x), (y, y))

    @property
    def present(self) -> "Mark":
        kept = ~(np.isnan(self.x[0]) | np.isnan(self.y[0]))
        if kept.all():
            return self
        return Mark(self.shape, (self.x[0][kept], self.x[1][kept]), (self.y[0][kept], self.y[1][kept]))


class Series(NamedTuple):
    """One entry of the legend, unless its label is empty."""

    label: str
    marks: list[Mark]
    pen: int = 0  # which colour and marker
    dash: int = 0  # 0 is a solid line


class Axis(NamedTuple):
    label: str
    names: tuple[Floats, Objects] | None = None  # rising positions, and the dates or categories there
    dates: bool = False  # whether the names are dates, of which some may be left out
    whole: bool = False  # whether ticks belong on whole numbers only
    logarithmic: bool = False  # if the values are positive, and span several powers of ten


class Panel(NamedTuple):
    x: Axis
    y: Axis
    series: list[Series]
    title: str = ""
    square: bool = False  # whether both axes have the same limits

    def with_labels(self, x: str | None, y: str | None) -> "Panel":
        """None leaves a label as it is."""
        return self._replace(
            x=self.x if x is None else self.x._replace(label=x),
            y=self.y if y is None else self.y._replace(label=y),
        )

    def limits(self, margin: float = _MARGIN) -> tuple[Range, Range]:
        marks = [mark.present for series in self.series for mark in series.marks]
        xs, ys = [mark.x for mark in marks], [mark.y for mark in marks]
        if self.square:
            xs = ys = xs + ys
        return limits_of(xs, margin), limits_of(ys, margin)


class Chart(NamedTuple):
    panels: list[Panel]
    title: str = ""
    width: float | None = None  # in centimetres
    height: float | None = None

    def with_legend(self, entries: list[str]) -> "Chart":
        labels = list(
            dict.fromkeys(each.label for panel in self.panels for each in panel.series if each.label)
        )
        if len(entries) != len(labels):
            quoted = listing(f'"{label}"' for label in labels)
            raise Error(
                f"`legend` has length {len(entries):,}, but the plot's has length {len(labels):,}",
                f"give new words for {quoted}" if labels else "leave it out",
            )
        words = dict(zip(labels, entries, strict=True))
        return self._replace(
            panels=[
                panel._replace(
                    series=[each._replace(label=words.get(each.label, "")) for each in panel.series]
                )
                for panel in self.panels
            ]
        )

    @property
    def description(self) -> str:
        """For a reader who cannot see it."""
        return self.title or f"{self.panels[0].y.label} against {self.panels[0].x.label}"


def limits_of(extents: list[Ends], margin: float = _MARGIN) -> Range:
    """A range that holds them all, with a share of its width to spare at each end."""
    extents = [(lo, hi) for lo, hi in extents if not np.isnan(lo).all()]
    if not extents:
        raise Error("there is nothing to plot", "the values are empty, or every row has a missing one")
    lo = min(float(np.nanmin(lo)) for lo, _ in extents)
    hi = max(float(np.nanmax(hi)) for _, hi in extents)
    size = max(-lo, hi)
    if size and not _SMALLEST <= size <= _LARGEST:
        raise Error(
            f"numbers of size {size:.3g} cannot be plotted", "scale them first, or plot their `log10`"
        )
    spare = margin * (hi - lo) if hi - lo > 1e-13 * size else _MARGIN * size or 1.0
    return lo - spare, hi + spare
