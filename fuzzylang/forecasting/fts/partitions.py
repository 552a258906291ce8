"""The ways of cutting a universe into intervals. Each gives a row of edges for each series."""

from array import array
from collections.abc import Iterator

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.forecasting.panel import BATCH_POINTS
from fuzzylang.values.arrays import Floats


def uniform(lo: Floats, hi: Floats, intervals: int) -> Floats:
    return np.hstack([lo + (hi - lo) * np.arange(intervals) / intervals, hi])


def multiples(lo: Floats, hi: Floats, length: float, rounding: Floats) -> Floats:
    """The multiples of `length`, from the last one up to `lo` to the first one from `hi`."""
    first, last = np.floor((lo + rounding) / length), np.ceil((hi - rounding) / length)
    edges = length * np.minimum(first + np.arange(max(1, int((last - first).max())) + 1), last)
    return np.where(hi - lo <= rounding, lo, edges)


def quantiles(values: Floats, intervals: int) -> Floats:
    """The points that cut each row into parts of equal count."""
    return np.quantile(values, np.arange(1, intervals) / intervals, axis=1).T


def automatic(values: Floats, rounding: Floats) -> Floats:
    """The edges of Chen, Wang and Pan's automatic clustering, in its simplified form."""
    rows = zip(np.sort(values, axis=1), rounding[:, 0].tolist(), strict=True)
    edges = [_cluster_edges(*row) for row in rows]
    most = max(2, *map(len, edges))
    return np.array([row + row[-1:] * (most - len(row)) for row in edges])


def _cluster_edges(ordered: Floats, rounding: float) -> "array[float]":
    least, greatest = ordered.item(0), ordered.item(-1)
    distinct = ordered[1:][ordered[1:] - ordered[:-1] > rounding]
    edges = array("d", [least])
    if not len(distinct):
        return edges
    mean_gap = (greatest - least) / len(distinct)
    first, last, gaps = least, least, 0
    for value in _then_infinity(distinct):
        widest = min(mean_gap, (last - first) / gaps) if gaps else mean_gap
        if value - last <= widest + rounding:
            last, gaps = value, gaps + 1
            continue
        for end in (first, last) if gaps else (first - mean_gap, min(first + mean_gap, greatest)):
            if end > edges[-1] + rounding:
                edges.append(end)
        first, last, gaps = value, value, 0
    return edges


def _then_infinity(values: Floats) -> Iterator[float]:
    for block in blocks(len(values), BATCH_POINTS):
        yield from values[block].tolist()
    yield np.inf
