"""The cuts of an operation under a t-norm with an additive generator.

An end of the α-cut is the extreme of x ∗ y along the curve T(a, b) = α, where x is an end of A's a-cut
and y one of B's b-cut. Each such pair of ends gives a function along the curve, which may have several peaks.
The highest comes from a formula where there is one (`straight.py`), and else from a search (`peaks.py`).
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.forms import peaks, straight
from fuzzylang.values.forms.form import Form, levels_of, row_blocks, rows_of
from fuzzylang.values.forms.path import Corner, Path
from fuzzylang.values.operations import Operation
from fuzzylang.values.reals import Ends, anywhere
from fuzzylang.values.tnorms import Archimedean

_BLOCK = 8192


def search(operation: Operation, tnorm: Archimedean, a: Form, b: Form, levels: Floats) -> Ends:
    """The two ends of the curve are left to the caller. Call it with NumPy's warnings off."""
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
                path = Path(operation, tnorm, corner, *operands, levels_of(budgets[some], rows))
                known = best[corner.side, some][:, rows]
                tops = straight.peak(path, levels_of(levels[some], rows))
                best[corner.side, some][:, rows] = (
                    peaks.highest(path, known) if tops is None else np.fmax(known, tops)
                )
    return -best[0].reshape(shape), best[1].reshape(shape)


def _corners(operation: Operation, a: Form, b: Form) -> Iterator[tuple[Corner, Indices]]:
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
                yield Corner(a_side, b_side, side), np.flatnonzero(outward & present)
