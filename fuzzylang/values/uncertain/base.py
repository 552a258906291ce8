"""What all uncertain values have."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from fuzzylang.errors import Error
from fuzzylang.values import reals
from fuzzylang.values.arrays import ArrayValue, Floats, Mask, frozen
from fuzzylang.values.reals import Ends, Reals
from fuzzylang.values.uncertain.protocol import PythonValue


class Uncertain(PythonValue):
    """An interval, a grey number, a fuzzy number or an IFN, or a list of one of those.

    Its parts are floats for a single value and arrays for a list. An IFN gives those of μ.
    """

    __slots__ = ()
    rank: ClassVar[int]  # kinds mix upward, from numbers at 0

    @property
    @abstractmethod
    def support(self) -> Ends: ...

    @property
    @abstractmethod
    def core(self) -> Ends: ...

    @property
    def extent(self) -> Ends:
        """The ends of all that the value could be: for an IFN, the support of 1 − ν."""
        return self.support

    @property
    def lo(self) -> Reals:
        return frozen(self.support[0])

    @property
    def hi(self) -> Reals:
        return frozen(self.support[1])

    @property
    def center(self) -> Reals:
        return reals.midpoint(*self.core)

    @property
    def width(self) -> Reals:
        return self.hi - self.lo

    @property
    def radius(self) -> Reals:
        return self.hi / 2 - self.lo / 2

    @property
    def dimensions(self) -> tuple[int, ...]:
        return getattr(self.support[0], "shape", ())

    @property
    def missing(self) -> Mask:
        return np.isnan(self.support[0])  # type: ignore[no-any-return]

    def cuts(self, levels: ArrayLike) -> tuple[Floats, Floats]:
        """The lower and the upper ends of the cuts at these levels: by level and then, for a list, by row."""
        levels = np.asarray(levels, dtype=float)
        flat, dimensions = levels.ravel(), self.dimensions
        if not all(0.0 <= level <= 1.0 for level in flat.tolist()):
            raise Error("the level of a cut must be from 0 to 1", "0 gives the support, and 1 the core")
        lo, hi = self._cuts(flat[:, None] if dimensions else flat)
        if levels.ndim == 1:
            return lo, hi
        shape = levels.shape + dimensions
        return reals.plain(lo.reshape(shape)), reals.plain(hi.reshape(shape))

    @abstractmethod
    def _cuts(self, levels: Floats) -> Ends: ...

    @classmethod
    def concatenate(cls, parts: Sequence[Any]) -> ArrayValue:
        from fuzzylang.values.uncertain.promotion import concatenate

        return concatenate(parts)
