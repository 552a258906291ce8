"""Intervals and grey numbers, which are only a pair of bounds."""

from typing import Self

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats, Mask, Rows
from fuzzylang.values.reals import Ends, Pick, Reals
from fuzzylang.values.uncertain.base import Uncertain


class Interval(Uncertain):
    __slots__ = ("_ends",)
    kind = "interval"
    rank = 1

    def __init__(self, lo: Reals, hi: Reals) -> None:
        """Two floats, or two arrays of one length, unchecked. `construct.interval` checks."""
        self._ends = lo, hi

    @property
    def support(self) -> Ends:
        return self._ends

    core = extent = support

    def _cuts(self, levels: Floats) -> Ends:
        zeros = np.zeros_like(levels)
        return self.lo + zeros, self.hi + zeros

    def take(self, rows: Rows | int) -> Self:
        return self._picked(reals.taking(rows))

    def repeat(self, count: int) -> Self:
        return self._picked(reals.repeating(count))

    def blank(self, rows: Mask) -> Self:
        return self._picked(reals.blanking(rows))

    def _picked(self, pick: Pick) -> Self:
        return type(self)(*reals.picked(self._ends, pick))


class Grey(Interval):
    """One unknown true value between two bounds."""

    __slots__ = ()
    kind = "grey"
    rank = 2
