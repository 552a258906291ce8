"""The base of values that hold only floats or arrays, and pick rows from each of them alike."""

from abc import abstractmethod
from typing import Self

from fuzzylang.values import reals
from fuzzylang.values.arrays import ArrayValue, Mask, Rows
from fuzzylang.values.reals import Pick


class HeldAsReals(ArrayValue):
    __slots__ = ()

    def take(self, rows: Rows | int) -> Self:
        return self._picked(reals.taking(rows))

    def repeat(self, count: int) -> Self:
        return self._picked(reals.repeating(count))

    def blank(self, rows: Mask) -> Self:
        return self._picked(reals.blanking(rows))

    @abstractmethod
    def _picked(self, pick: Pick) -> Self: ...
