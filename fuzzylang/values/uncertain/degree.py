"""The degree to which a comparison of uncertain values holds."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.values import reals
from fuzzylang.values.arrays import ArrayValue, Mask
from fuzzylang.values.reals import Pick, Reals
from fuzzylang.values.uncertain.picking import HeldAsReals
from fuzzylang.values.uncertain.protocol import PythonValue

NUMBER_HINT = "`possibility(…)` and `necessity(…)` turn a degree into a number"
MIXED_WITH_NUMBERS = "a list cannot mix degrees with numeric values", NUMBER_HINT


class Degree(HeldAsReals, PythonValue):
    """How possible a statement is, and how necessary: floats, or arrays for a list."""

    __slots__ = ("necessity", "possibility")
    kind = "degree"

    def __init__(self, possibility: Reals, necessity: Reals) -> None:
        self.possibility = possibility
        self.necessity = necessity

    @property
    def dimensions(self) -> tuple[int, ...]:
        return getattr(self.possibility, "shape", ())

    @property
    def missing(self) -> Mask:
        return np.isnan(self.possibility)  # type: ignore[no-any-return]

    def _picked(self, pick: Pick) -> Self:
        return type(self)(pick(self.possibility), pick(self.necessity))

    @classmethod
    def concatenate(cls, parts: Sequence[Any]) -> ArrayValue:
        pairs = []
        for part in parts:
            if isinstance(part, Degree):
                pairs.append((part.possibility, part.necessity))
            elif part is None or (isinstance(part, np.ndarray) and np.isnan(part).all()):
                pairs.append((np.nan, np.nan) if part is None else (part, part))
            else:
                raise Error(*MIXED_WITH_NUMBERS)
        return cls(*reals.chain_ends(pairs, [getattr(first, "size", 1) for first, _ in pairs]))
