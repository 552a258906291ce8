"""The values of an operation along the curve T(a, b) = α, for one end of each operand."""

from typing import NamedTuple

import numpy as np

from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.forms.form import Form, rows_of
from fuzzylang.values.operations import Operation
from fuzzylang.values.tnorms import Archimedean


class Corner(NamedTuple):
    """One end of each operand, and the end of the result that they may give. 0 is lower and 1 upper."""

    a_side: int
    b_side: int
    side: int


class Path(NamedTuple):
    """Its heights are the results, negated for a lower end, so that the highest is always wanted."""

    operation: Operation
    tnorm: Archimedean
    corner: Corner
    a: Form
    b: Form
    budgets: Floats

    def height(self, places: Floats) -> Floats:
        """A place w from 0 to 1 shares the budget as w³ to (1 − w)³, since peaks crowd toward the ends."""
        first, second = np.abs(places), np.abs(1.0 - places)
        first *= first * first
        second *= second * second
        whole = first + second
        first /= whole
        second /= whole
        level, budgets = self.tnorm.level, self.budgets
        return self.height_at(level(budgets, first, second), level(budgets, second, first))

    def height_at(self, a_levels: Floats, b_levels: Floats) -> Floats:
        x, y = self.a.end(self.corner.a_side, a_levels), self.b.end(self.corner.b_side, b_levels)
        result: Floats = self.operation.on_arrays(x, y)
        return result if self.corner.side else np.negative(result, out=result)

    @property
    def height_of_core(self) -> Floats:
        result: Floats = self.operation.on_arrays(
            self.a.core[self.corner.a_side], self.b.core[self.corner.b_side]
        )
        return result if self.corner.side else -result

    def narrowed(self, rows: Indices, budgets: Floats) -> "Path":
        """For these rows, each with a budget of its own."""
        return self._replace(a=rows_of(self.a, rows), b=rows_of(self.b, rows), budgets=budgets)
