"""The fuzzy sets of a partition, and their ranking by membership.

Membership falls with the distance from a set's midpoint, so the sets are ranked by walking outward
from the nearest one. No table of memberships is made.
"""

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values.arrays import Floats, Indices, Mask


class Sets:
    """The sets of each series, in rows that are padded to one width."""

    def __init__(self, edges: Floats, rounding: Floats) -> None:
        """Edges within `rounding` of each other are merged; a universe of zero width has one set."""
        rises = np.diff(edges, axis=1) > rounding
        self.counts = np.maximum(rises.sum(axis=1, keepdims=True), 1)
        self.width = int(self.counts.max())
        kept = np.argsort(~rises, axis=1, kind="stable")[:, : self.width]
        self.edges = np.hstack([edges[:, :1], np.take_along_axis(edges[:, 1:], kept, axis=1)])
        is_set = np.arange(self.width) < self.counts
        self.midpoints = np.where(is_set, self.edges[:, :-1] / 2 + self.edges[:, 1:] / 2, np.inf)
        mean_width = (edges[:, -1:] - edges[:, :1]) / self.counts
        # Distances that differ by less than this are tied.
        self._tie = np.minimum(rounding, mean_width / 1000)
        self._reach = 2 * mean_width - self._tie  # membership is zero from here on
        self._borders = self.midpoints[:, :-1] / 2 + self.midpoints[:, 1:] / 2 + self._tie
        # With a set that is infinitely far at each end, a walk needs no test for the ends.
        self._walled = np.pad(self.midpoints, ((0, 0), (1, 1)), constant_values=(-np.inf, np.inf))
        self.midpoints = self._walled[:, 1:-1]  # to hold them once
        half_gaps = np.where(is_set[:, 1:], np.diff(self.midpoints, axis=1) / 2, 0)
        self._has_holes = bool((half_gaps > self._reach - self._tie).any())

    def ranked(self, values: Floats, levels: int) -> tuple[list[Indices], Mask]:
        """For each level, the set of that rank at each value; and the series with a value in no set.

        Ties go to the lower set, ties at zero included. A series with fewer sets than levels repeats
        its last level, which changes no minimum.
        """
        nearest = self._nearest(values)
        stray = np.zeros((len(values), 1), dtype=bool)
        top = nearest
        if self._has_holes:
            offset = values - self._midpoint(nearest)
            beyond_ends = ((nearest == 0) & (offset <= 0)) | ((nearest == self.counts - 1) & (offset >= 0))
            stray = (np.abs(offset) >= self._reach) & ~beyond_ends
            top = np.where(stray, 0, nearest)
        ranks = [top]
        below, above = top, top  # the lowest and highest set that the walk has reached
        zeros: Indices | int = 0  # sets of zero membership that have been ranked
        for level in range(1, min(levels, self.width)):
            checkpoint()
            down, up = values - self._midpoint(below - 1), self._midpoint(above + 1) - values
            is_member = (np.minimum(down, up) < self._reach) & ~stray
            goes_up = is_member & (up < down - 2 * self._tie)
            below, above = below - (is_member & ~goes_up), above + goes_up
            lowest_left = np.where(zeros < below, zeros, level)
            chosen = np.where(is_member, np.where(goes_up, above, below), lowest_left)
            ranks.append(np.where(level < self.counts, chosen, ranks[-1]))
            zeros = zeros + ~is_member
        return ranks, np.asarray(stray.any(axis=1))

    def _midpoint(self, sets: Indices) -> Floats:
        return self._walled.take(sets + (np.arange(len(sets))[:, None] * (self.width + 2) + 1))

    def _nearest(self, values: Floats) -> Indices:
        """The number of borders below each value, by a binary search in all rows at once."""
        if len(values) == 1:
            return np.searchsorted(self._borders[0], values)
        depth = (self.width - 1).bit_length()
        borders = np.full((len(values), 1 << depth), np.inf)
        borders[:, 1 : self.width] = self._borders
        starts = np.arange(len(values))[:, None] << depth
        found: Indices = np.broadcast_to(starts, values.shape)
        for power in reversed(range(depth)):
            found = found + ((borders.take(found + (1 << power)) < values) << power)
        return np.asarray(found - starts)
