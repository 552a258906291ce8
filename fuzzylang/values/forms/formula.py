"""An operation over its operands, evaluated at just the levels that are asked for."""

from collections.abc import Callable, Hashable, Sequence
from typing import Self

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.form import Form, Seen, chained_bounds
from fuzzylang.values.forms.lr import is_upright
from fuzzylang.values.forms.tabulated import Tabulated, tabulate
from fuzzylang.values.operations import Operation
from fuzzylang.values.reals import Ends, Pick
from fuzzylang.values.tnorms import MIN, Archimedean, TNorm

SEARCH_COST = 64


class Formula(Form):
    __slots__ = ("_table", "cost", "depth", "exact", "operands", "operation", "tnorm")

    def __init__(
        self, core: Ends, support: Ends, operation: Operation, tnorm: TNorm, operands: tuple[Form, ...]
    ) -> None:
        self.core = core
        self.support = support
        self.operation = operation
        self.tnorm = tnorm
        self.operands = operands
        first, last = operands[0], operands[-1]
        searched = isinstance(tnorm, Archimedean)
        self.depth = 1 + (first.depth if first.depth > last.depth else last.depth)
        self.cost = (SEARCH_COST if searched else 1) + first.cost + (0 if last is first else last.cost)
        self.exact = first.exact and last.exact and not searched
        self._table: Tabulated | None = None

    @property
    def structure(self) -> Hashable:
        return self.operation.name, self.tnorm

    def tabulated(self) -> Tabulated:
        """Kept, since one result often feeds several searches."""
        if self._table is None:
            self._table = tabulate(self)
        return self._table

    def ends(self, levels: Floats, seen: Seen) -> Ends:
        if id(self) not in seen:
            operands = self.operands
            image = image_for(self.operation, operands)
            if len(operands) == 2 and self.dimensions:
                cuts = _pair_of_cuts(operands[0], operands[1], levels, seen)
            else:
                cuts = [operand.ends(levels, seen) for operand in operands]
            if self.tnorm is MIN:
                seen[id(self)] = image(*cuts)
            else:
                ends = drastic_image(image, cuts, [operand.core for operand in operands])
                seen[id(self)] = self._widened_by_search(ends, levels)
        return seen[id(self)]

    def _widened_by_search(self, drastic: Ends, levels: Floats) -> Ends:
        """The drastic cut is what the two ends of the curve T(a, b) = α give, under any t-norm."""
        if not isinstance(self.tnorm, Archimedean):
            return drastic
        from fuzzylang.values.forms.search import search

        a, b = self.operands
        lo, hi = reals.hull(drastic, search(self.operation, self.tnorm, a, b, levels))
        return np.maximum(lo, self.support[0]), np.minimum(hi, self.support[1])

    def rebuilt(self, pick: Pick, operands: tuple[Form, ...]) -> Self:
        core, support = reals.picked(self.core, pick), reals.picked(self.support, pick)
        return type(self)(core, support, self.operation, self.tnorm, operands)

    def joined(self, parts: Sequence[Form], counts: Sequence[int], operands: tuple[Form, ...]) -> Form:
        return Formula(*chained_bounds(parts, counts), self.operation, self.tnorm, operands)


def _pair_of_cuts(a: Form, b: Form, levels: Floats, seen: Seen) -> list[Ends]:
    """Numbers and intervals are the same at every level, so one operand may do without that axis."""
    if is_upright(a):
        return [a.core, b.ends(levels, seen)]
    return [a.ends(levels, seen), b.core if is_upright(b) else b.ends(levels, seen)]


def image_for(operation: Operation, operands: Sequence[Form]) -> Callable[..., Ends]:
    """The quickest rule that gives the operation's range over any cuts of these operands."""
    if operation.positive_image is None:
        return operation.image
    signed = reals.anywhere(operands[0].support[0] < 0.0) or reals.anywhere(operands[1].support[0] < 0.0)
    return operation.image if signed else operation.positive_image


def drastic_image(image: Callable[..., Ends], cuts: Sequence[Ends], cores: Sequence[Ends]) -> Ends:
    return reals.hull(image(cuts[0], cores[1]), image(cores[0], cuts[1]))
