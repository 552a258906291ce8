"""Statistics of each group of a flat array. NaN is skipped, and a group with no values gets NaN."""

from typing import NamedTuple

import numpy as np

from fuzzylang.values.arrays import Floats, Indices


class Groups(NamedTuple):
    codes: Indices  # each element's group
    size: int  # the number of groups

    @classmethod
    def of_lengths(cls, lengths: Indices) -> "Groups":
        """Groups that lie end to end."""
        return cls(np.repeat(np.arange(len(lengths)), lengths), len(lengths))

    def counts(self, values: Floats) -> Floats:
        return np.bincount(self.codes, ~np.isnan(values), self.size).astype(float)

    def mean(self, values: Floats) -> Floats:
        sums = np.bincount(self.codes, np.where(np.isnan(values), 0, values), self.size)
        counts = self.counts(values)
        return sums / np.where(counts > 0, counts, np.nan)

    def greatest(self, values: Floats) -> Floats:
        greatest = np.full(self.size, np.nan)
        np.fmax.at(greatest, self.codes, values)
        return greatest

    def least(self, values: Floats) -> Floats:
        return -self.greatest(-values)

    def root_mean_square(self, values: Floats) -> Floats:
        # Scaled, so that the squares neither overflow nor vanish.
        scale = np.fmax(self.greatest(np.abs(values)), np.finfo(float).tiny)
        return scale * np.sqrt(self.mean((values / scale[self.codes]) ** 2))

    def deviation(self, values: Floats) -> Floats:
        """The standard deviation, with n − 1."""
        counts = self.counts(values)
        spread = self.root_mean_square(values - self.mean(values)[self.codes])
        return spread * np.sqrt(counts / np.where(counts > 1, counts - 1, np.nan))


def places(lengths: Indices) -> Indices:
    """0, 1, 2, … within each of the runs of these lengths."""
    return np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
