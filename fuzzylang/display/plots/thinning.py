"""What a great many marks look like on a grid, so that drawing them takes no longer than drawing a few."""

import numpy as np
from numpy.typing import NDArray

from fuzzylang.display.plots.chart import Ends, Mark, Range
from fuzzylang.values.arrays import Floats, Indices

_COLUMNS = 1500


def cells(values: Floats, limits: Range, count: int) -> Indices:
    """Which of `count` equal parts of an axis each value is in."""
    start, end = limits
    return np.clip((values - start) / (end - start) * count, 0, count - 1).astype(np.intp)


def coverage(mark: Mark, limits: tuple[Range, Range], shape: tuple[int, int], grow: int) -> NDArray[np.int64]:
    """How many of the marks cover each cell, when each is `grow` cells larger all round."""
    rows, columns = shape

    def edges(ends: Ends, axis: Range, count: int) -> tuple[Indices, Indices]:
        first, last = (cells(end, axis, count) for end in ends)
        return np.maximum(first - grow, 0), np.minimum(last + grow + 1, count)

    def corners(row: Indices, column: Indices) -> NDArray[np.int64]:
        return np.bincount(row * (columns + 1) + column, minlength=(rows + 1) * (columns + 1))

    (left, right), (bottom, top) = edges(mark.x, limits[0], columns), edges(mark.y, limits[1], rows)
    # A rectangle is the running sum, both ways, of +1 at two opposite corners and -1 at the other two.
    steps = corners(bottom, left) - corners(bottom, right) - corners(top, left) + corners(top, right)
    return steps.reshape(rows + 1, columns + 1).cumsum(axis=0).cumsum(axis=1)[:rows, :columns]


def envelope(mark: Mark, x_limits: Range) -> Mark:
    """A line or band, whose x rises, as its least and greatest value in each narrow column."""
    placed = ~np.isnan(mark.x[0])
    x, lo, hi = mark.x[0][placed], mark.y[0][placed], mark.y[1][placed]
    starts = np.flatnonzero(np.diff(cells(x, x_limits, _COLUMNS), prepend=-1))
    # The first and last point of each column stay, so that a steep line joins up as it did.
    ends = np.r_[starts[1:], len(x)] - 1
    least, greatest = np.fmin.reduceat(lo, starts), np.fmax.reduceat(hi, starts)
    if mark.shape == "band":
        x = np.c_[x[starts], x[ends]].ravel()
        return Mark("band", (x, x), (least.repeat(2), greatest.repeat(2)))
    x = np.c_[x[starts], x[starts], x[ends], x[ends]].ravel()
    return Mark.at("line", x, np.c_[lo[starts], least, greatest, lo[ends]].ravel())


def spaced_out(positions: Floats, gap: float) -> list[int]:
    """Which of these rising positions to keep, from the first on, so that they are over `gap` apart."""
    kept = [0]
    while (after := int(np.searchsorted(positions, positions[kept[-1]] + gap, "right"))) < len(positions):
        kept.append(after)
    return kept
