"""A form is anything that gives the cuts of a fuzzy number, or of a list of them, at any levels."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Self, TypeAlias

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats, Indices, Mask, Rows
from fuzzylang.values.reals import Ends, Pick, Reals

# By a form's id, its cuts in one evaluation, so that a shared operand is computed once.
Seen: TypeAlias = dict[int, Ends]

BLOCK = 32_768  # cuts in one evaluation, so that a long list takes little more memory than its answer


class Form(ABC):
    """Its core and support are known at once. Levels broadcast against the rows, which are the last axis."""

    __slots__ = ("core", "support")
    core: Ends
    support: Ends
    operands: tuple["Form", ...] = ()
    depth = 0  # the longest chain of operations below it
    cost = 0  # at least the work of its distinct operations, in plain ones
    exact = True  # false if its cuts come from a search or a table

    @property
    def dimensions(self) -> tuple[int, ...]:
        return getattr(self.support[0], "shape", ())

    @abstractmethod
    def ends(self, levels: Floats, seen: Seen) -> Ends:
        """The cuts, within the support. They may lack the axis of rows, and be anything in a missing row."""

    def end(self, side: int, levels: Floats) -> Reals:
        """The lower (0) or upper (1) end alone, for a search."""
        return self.ends(levels, {})[side]

    # A mixture is taken apart first, so it alone does without the next three.

    @property
    def structure(self) -> Hashable:
        """Forms that agree in this, and whose operands do, can be rows of one form."""
        raise NotImplementedError

    def rebuilt(self, pick: Pick, operands: tuple["Form", ...]) -> Self:
        """The same with other rows, given its operands with those rows."""
        raise NotImplementedError

    def joined(self, parts: Sequence[Any], counts: Sequence[int], operands: tuple["Form", ...]) -> "Form":
        """Forms of this one's structure end to end, given their operands end to end."""
        raise NotImplementedError

    def cuts(self, levels: Floats) -> Ends:
        """The cuts at levels from 0 to 1, in new arrays. For a list, the levels have two axes."""
        dimensions = self.dimensions
        if (len(levels) * dimensions[0] if dimensions else levels.size) <= BLOCK:
            return self._cuts(levels)
        if not dimensions:
            flat = levels.reshape(-1)
            lo, hi = np.concatenate([self._cuts(flat[some]) for some in row_blocks(len(flat), 1)], axis=1)
            return lo.reshape(levels.shape), hi.reshape(levels.shape)
        lo, hi = np.empty((2, len(levels), *dimensions))
        for rows in row_blocks(dimensions[0], len(levels)):
            lo[:, rows], hi[:, rows] = self.take(rows)._cuts(levels_of(levels, rows))
        return lo, hi

    def _cuts(self, levels: Floats) -> Ends:
        with np.errstate(all="ignore"):
            lo, hi = self.ends(levels, {})
        # The bounds also bring in the axis of rows, and NaN where a row is missing.
        lo, hi = np.minimum(lo, self.core[0]), np.maximum(hi, self.core[1])
        at_zero = levels == 0.0
        np.copyto(lo, self.support[0], where=at_zero)
        np.copyto(hi, self.support[1], where=at_zero)
        return lo, hi

    def take(self, rows: Rows | int) -> "Form":
        return self._picked(reals.taking(rows), {})

    def repeat(self, count: int) -> "Form":
        return self.rebuilt(reals.repeating(count), self.operands)

    def blank(self, rows: Mask) -> "Form":
        return self.rebuilt(reals.blanking(rows), self.operands)

    def _picked(self, pick: Pick, seen: dict[int, "Form"]) -> "Form":
        if id(self) not in seen:
            operands = tuple(each._picked(pick, seen) if each.dimensions else each for each in self.operands)
            seen[id(self)] = self.rebuilt(pick, operands)
        return seen[id(self)]

    def pieces(self) -> list[tuple[Indices, "Form"]]:
        """A list as forms that each have one structure, with the rows that they stand for."""
        return [(np.arange(self.dimensions[0]), self)]


def walk(form: Form) -> list[Form]:
    """A form and all that it is made of, each once and after its operands."""
    found: dict[int, Form] = {}

    def visit(each: Form) -> None:
        if id(each) not in found:
            for operand in each.operands:
                visit(operand)
            found[id(each)] = each

    visit(form)
    return list(found.values())


def rows_of(form: Form, rows: Rows) -> Form:
    """Some rows of a list. A single value pairs with any rows."""
    return form.take(rows) if form.dimensions else form


def levels_of(levels: Floats, rows: Rows) -> Floats:
    """The levels for some rows. One column of levels serves all rows."""
    return levels if levels.shape[-1] == 1 else levels[..., rows]


def row_blocks(count: int, level_count: int, block: int = BLOCK) -> Iterator[slice]:
    return blocks(count, max(block // max(level_count, 1), 1))


def chained_bounds(parts: Sequence[Form], counts: Sequence[int]) -> tuple[Ends, Ends]:
    """The core and the support of forms that are put end to end."""
    return (
        reals.chain_ends([part.core for part in parts], counts),
        reals.chain_ends([part.support for part in parts], counts),
    )
