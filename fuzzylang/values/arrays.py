"""The array types, and the base of every value that is held as arrays."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from fuzzylang.values.shown import Shown

T = TypeVar("T")
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
Objects: TypeAlias = NDArray[np.object_]
Rows: TypeAlias = Indices | Mask | slice

# Once it has freed a large block, glibc keeps memory, and no longer faults in each step's arrays afresh.
np.empty(1 << 20)


def frozen(value: T) -> T:
    """The value itself, made read-only if it is an array, so that Python code cannot change what holds it."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    return value


class ArrayValue(Shown):  # No ABC, whose `isinstance` is slow: every operation makes that test.
    """One uncertain value or degree, or a list of them. A missing row holds NaN."""

    __slots__ = ()
    kind: ClassVar[str]

    @property
    @abstractmethod
    def dimensions(self) -> tuple[int, ...]:
        """`()` for a single value, and `(n,)` for a list."""

    @property
    @abstractmethod
    def missing(self) -> Mask: ...

    @abstractmethod
    def take(self, rows: Rows | int) -> Self:
        """Some rows of a list, counted from 0. An `int` gives a single value."""

    @abstractmethod
    def repeat(self, count: int) -> Self:
        """A single value as a list."""

    @abstractmethod
    def blank(self, rows: Mask) -> Self:
        """The same list with these rows missing."""

    @classmethod
    @abstractmethod
    def concatenate(cls, parts: Sequence[Any]) -> "ArrayValue":
        """Single values and lists, end to end, in the highest of their kinds.

        A part may also be a float, None or an array of floats.
        """
