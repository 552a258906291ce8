"""The cuts of an operation under a t-norm with an additive generator.

An end of the α-cut is the extreme of x ∗ y along the curve T(a, b) = α, where x is an end of A's a-cut
and y one of B's b-cut. Each such pair of ends gives a smooth function along the curve, which may have several
peaks. A grid finds them, and every peak that could be the highest is then climbed.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.forms.form import Form, levels_of, row_blocks, rows_of
from fuzzylang.values.operations import Operation
from fuzzylang.values.reals import Ends, anywhere
from fuzzylang.values.tnorms import Archimedean

_CELLS = 24
_LEAST_HALVINGS, _MOST_HALVINGS = 4, 40
_TOLERANCE = 1e-7  # of the distance from the core
_EITHER_SIDE = np.array([[-1.0], [1.0]])
_BLOCK = 8192


class _Corner(NamedTuple):
    """One end of each operand, and the end of the result that they may give. 0 is lower and 1 upper."""

    a_side: int
    b_side: int
    side: int


def search(operation: Operation, tnorm: Archimedean, a: Form, b: Form, levels: Floats) -> Ends:
    """Call it with NumPy's warnings off."""
    dimensions = a.dimensions or b.dimensions
    shape = np.broadcast_shapes(levels.shape, dimensions)
    levels = levels.reshape(-1, levels.shape[-1] if dimensions else 1)
    # At level 0 a strict t-norm's budget is infinite. Its caller knows the support.
    budgets = tnorm.budget(np.maximum(levels, 1e-200) if tnorm.strict else levels)
    count = dimensions[0] if dimensions else 1
    # Lower ends are negated, so that both are maxima.
    best = np.full((2, len(levels), count), -np.inf)
    for corner, all_rows in _corners(operation, a, b):
        for some in row_blocks(len(levels), tnorm.fineness, _BLOCK):
            for block in row_blocks(len(all_rows), len(levels) * tnorm.fineness, _BLOCK):
                rows = all_rows[block]
                operands = rows_of(a, rows), rows_of(b, rows)
                curve = _Curve(operation, tnorm, corner, *operands, levels_of(budgets[some], rows))
                best[corner.side, some][:, rows] = curve.highest(best[corner.side, some][:, rows])
    return -best[0].reshape(shape), best[1].reshape(shape)


def _corners(operation: Operation, a: Form, b: Form) -> Iterator[tuple[_Corner, Indices]]:
    """Each with the rows in which, at some levels, moving either operand outward moves the result outward."""
    assert operation.slopes is not None
    present = ~(np.isnan(a.core[0]) | np.isnan(b.core[0]))
    for a_side, b_side in product((0, 1), repeat=2):
        at_core = operation.slopes(a.core[a_side], b.core[b_side])
        at_foot = operation.slopes(a.support[a_side], b.support[b_side])
        for side in 0, 1:
            along_a, along_b = (1.0 if each == side else -1.0 for each in (a_side, b_side))
            outward = (along_a * at_core[0] >= 0) | (along_a * at_foot[0] >= 0)
            outward = outward & ((along_b * at_core[1] >= 0) | (along_b * at_foot[1] >= 0))
            if anywhere(outward):
                yield _Corner(a_side, b_side, side), np.flatnonzero(outward & present)


class _Curve(NamedTuple):
    operation: Operation
    tnorm: Archimedean
    corner: _Corner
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
        x = self.a.end(self.corner.a_side, self.tnorm.level(self.budgets, first, second))
        y = self.b.end(self.corner.b_side, self.tnorm.level(self.budgets, second, first))
        result: Floats = self.operation.on_arrays(x, y)
        return result if self.corner.side else np.negative(result, out=result)

    def highest(self, known: Floats) -> Floats:
        """By level and row, the greatest height along the curve, or the known one if that is greater."""
        cells = _CELLS * self.tnorm.fineness
        heights = self.height(np.arange(cells + 1)[:, None, None] / cells)
        heights = np.broadcast_to(heights, (cells + 1, *known.shape))  # A formula may lack the axis of rows.
        best: Floats = np.maximum(known, heights.max(axis=0))
        rises = heights[1:] > heights[:-1]
        peaks = np.ones(heights.shape, dtype=bool)
        peaks[1:] = rises
        peaks[:-1] &= ~rises
        flat = np.flatnonzero(peaks)
        point, cut = np.divmod(flat, best.size)
        heights = heights.reshape(-1)
        top = heights[flat]
        before = heights[np.where(point > 0, flat - best.size, flat + best.size)]
        after = heights[np.where(point < cells, flat + best.size, flat - best.size)]
        level, row = np.divmod(cut, best.shape[1])
        # Between grid points, a peak gains no more than it drops to a neighbour.
        hopeful = np.flatnonzero(top + (top - np.minimum(before, after)) > best[level, row])
        if not len(hopeful):
            return best
        level, row = level[hopeful], row[hopeful]
        budgets = np.broadcast_to(self.budgets, best.shape)[level, row]
        narrowed = self._replace(a=rows_of(self.a, row), b=rows_of(self.b, row), budgets=budgets)
        tops = narrowed.climb(
            point[hopeful] / cells, 1 / cells, before[hopeful], top[hopeful], after[hopeful]
        )
        np.fmax.at(best, (level, row), tops)
        return best

    def climb(self, place: Floats, step: float, before: Floats, top: Floats, after: Floats) -> Floats:
        """The greatest height within a step of each place, given the heights a step before, there and after.

        The step is halved until the heights around the top fit a parabola and hardly differ.
        """
        at_core = self.operation.on_arrays(self.a.core[self.corner.a_side], self.b.core[self.corner.b_side])
        reach = np.abs(top - (at_core if self.corner.side else -at_core))
        tolerances = _TOLERANCE * reach + 1e-15 * np.abs(top)
        tops, shifted = np.empty((2, len(top)))
        curve, going = self, np.arange(len(top))
        for halving in range(1, _MOST_HALVINGS + 1):
            step /= 2
            left, right = curve.height(place + step * _EITHER_SIDE)
            bend = (top - left) + (top - right)
            misfit = np.abs(bend - ((top - before) + (top - after)) / 4)
            go_left = (left > top) & (left >= right)
            go_right = (right > top) & ~go_left
            before, after = (
                np.where(go_left, before, np.where(go_right, top, left)),
                np.where(go_right, after, np.where(go_left, top, right)),
            )
            top = np.maximum(top, np.maximum(left, right))
            place = place + step * (go_right.view(np.int8) - go_left.view(np.int8))
            if halving < _LEAST_HALVINGS:
                continue
            bend = (top - before) + (top - after)
            tops[going] = top
            shifted[going] = place + step / 2 * (after - before) / np.maximum(bend, 5e-324)
            # Beside an end of the curve, the height may go as a root and fit a parabola only by chance.
            trusted = np.where(np.minimum(place, 1.0 - place) > 2.5 * step, 3000.0, 1.0)
            rough = np.flatnonzero((misfit > tolerances) | (bend > trusted * tolerances))
            if not len(rough):
                break
            curve = curve._replace(
                a=rows_of(curve.a, rough), b=rows_of(curve.b, rough), budgets=curve.budgets[rough]
            )
            going, place, tolerances = going[rough], place[rough], tolerances[rough]
            before, top, after = before[rough], top[rough], after[rough]
        return np.fmax(tops, self.height(shifted))
