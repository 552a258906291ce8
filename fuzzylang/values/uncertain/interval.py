"""Intervals and grey numbers, which are only a pair of bounds."""

from typing import Self

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.reals import Ends, Pick, Reals
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.picking import HeldAsReals


class Interval(HeldAsReals, Uncertain):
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

    def _picked(self, pick: Pick) -> Self:
        return type(self)(*reals.picked(self._ends, pick))


class Grey(Interval):
    """One unknown true value between two bounds."""

    __slots__ = ()
    kind = "grey"
    rank = 2
