"""Fuzzy c-means on a line, with exponent 2."""

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.forecasting.panel import BATCH_POINTS
from fuzzylang.values.arrays import Floats

MOST_ROUNDS = 1000
TOLERANCE = 1e-9  # of the data's range
BINS_PER_CENTER = 100


def centers(values: Floats, starts: Floats) -> Floats:
    """The centers of each row, in rising order."""
    lo = values.min(axis=1, keepdims=True)
    span = np.fmax(values.max(axis=1, keepdims=True) - lo, np.finfo(float).tiny)
    points, counts = (values - lo) / span, np.ones_like(values)
    bins = BINS_PER_CENTER * max(10, starts.shape[1])
    if values.shape[1] > 2 * bins:
        points, counts = np.stack([_binned(row, bins) for row in points], axis=1)
    found = (starts - lo) / span
    moving = np.arange(len(values) if starts.size else 0)
    for _ in range(MOST_ROUNDS):
        if not len(moving):
            break
        before = found[moving]
        found[moving] = after = _improved(points[moving], counts[moving], before)
        moving = moving[np.abs(after - before).max(axis=1) > TOLERANCE]
    return np.sort(lo + span * found, axis=1)


def _improved(points: Floats, counts: Floats, found: Floats) -> Floats:
    """cᵢ = Σuᵢ²x/Σuᵢ², where the membership uᵢ is proportional to 1/(x − cᵢ)²."""
    moments, masses = np.zeros_like(found), np.zeros_like(found)
    room = max(1, BATCH_POINTS // found.shape[1])
    for part in blocks(points.shape[1], room):
        # The small term gives a point that lies on a center to that center alone.
        nearness = 1 / ((points[:, None, part] - found[:, :, None]) ** 2 + 1e-60)
        weights = (nearness / nearness.sum(axis=1, keepdims=True)) ** 2 * counts[:, None, part]
        moments += (weights * points[:, None, part]).sum(axis=2)
        masses += weights.sum(axis=2)
    return moments / masses


def _binned(points: Floats, bins: int) -> Floats:
    """The means and counts of bins that are both narrow and small, to stand for a long series."""
    ordered = np.sort(points)
    by_width = np.searchsorted(ordered, np.arange(bins) / bins)
    by_count = np.arange(bins) * len(points) // bins
    starts = np.minimum(np.sort(np.concatenate([by_width, by_count])), len(points) - 1)
    counts = np.diff(starts, append=len(points))
    return np.stack([np.add.reduceat(ordered, starts) / np.maximum(counts, 1), counts])
