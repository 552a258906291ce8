"""A user's function at many points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fuzzylang.control import checkpoint, excusing
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.function import Function
from fuzzylang.values.kinds import describe

_CHECKED_POINTS = 7


class Sampler:
    """Calls it on whole lists if it works element by element. One with an `if` goes point by point."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self._takes_lists: bool | None = None

    def __call__(self, columns: Sequence[Floats]) -> Floats:
        """One value for each point, from one array for each argument."""
        checkpoint()
        with excusing(False):
            if self._takes_lists is not False and (values := self._on_lists(columns)) is not None:
                return values
            self._takes_lists = False
            return np.array(
                [self._at(point) for point in zip(*(each.tolist() for each in columns), strict=True)]
            )

    def _on_lists(self, columns: Sequence[Floats]) -> Floats | None:
        try:
            result = self.function(*columns)
        except Error:
            return None
        values = lists.as_numbers(result) if isinstance(result, np.ndarray) else None
        if values is None or values.shape != columns[0].shape or np.isnan(values).any():
            return None
        if self._takes_lists is None:
            # `x - mean(x)` also gives a list of the right length.
            places = np.linspace(0, len(values) - 1, _CHECKED_POINTS).astype(int)
            apart = np.array([self._at([each.item(place) for each in columns]) for place in places])
            if not np.allclose(values[places], apart, rtol=1e-12, atol=1e-12 * np.abs(apart).max()):
                return None
            self._takes_lists = True
        return values

    def _at(self, point: Sequence[float]) -> float:
        checkpoint()
        try:
            result: Any = self.function(*point)
        except Error as error:
            raise Error(f"in `{self.call_text(point)}`: {error.message}", error.hint, error.span) from None
        if not isinstance(result, float | bool):
            raise Error(
                f"`extend` needs a function that gives one number, but `{self.call_text(point)}` "
                f"gives {describe(result)}",
                "pass each uncertain value and each list to `extend`, as an argument of the function",
            )
        return float(result)

    def call_text(self, point: Sequence[float]) -> str:
        return f"{self.function.name}({', '.join(f'{each:.6g}' for each in point)})"
