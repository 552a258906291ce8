"""The level at which one fuzzy number stops reaching another. Possibility and membership both ask for it."""

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.closed import Side, common_shape
from fuzzylang.values.forms.form import Form, row_blocks, rows_of
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.reals import Reals

_BITS = 54
_BITS_IF_INEXACT = 36


def possibly_below(a: Form, b: Form, strictly: bool = False) -> Reals:
    """The supremum of the levels at which a's lower end is at most, or strictly below, b's upper end."""
    if type(a.core[0]) is type(b.core[0]) is float:  # A condition in a loop is mostly decided here.
        if a.core[0] < b.core[1]:
            return 1.0
        if a.support[0] > b.support[1]:
            return 0.0
    with np.errstate(all="ignore"):
        gap = np.subtract(a.core[0], b.core[1])
        overlap = np.subtract(b.support[1], a.support[0])
        surely = gap < 0 if strictly else gap <= 0
        result = np.where(np.isnan(gap), np.nan, surely)
        # Only a cut with upright feet could meet the other above level 0 without any overlap.
        undecided = ~surely & (overlap > 0 if strictly else overlap >= 0)
        if not undecided.any():
            return reals.plain(result)
        if isinstance(a, LR) and isinstance(b, LR):
            shape = common_shape(Side(a.left, a.left_shape), Side(b.right, b.right_shape))
            if shape is not None:
                reach = np.where(overlap > 0, np.minimum(gap / (a.left + b.right), 1.0), 1.0)
                return reals.plain(np.where(undecided, np.maximum(shape.level(reach), 0.0), result))
        rows = np.flatnonzero(undecided)
        for block in row_blocks(len(rows), 4):
            some = rows[block]
            result.reshape(-1)[some] = _bisect(rows_of(a, some), rows_of(b, some), strictly)
        return reals.plain(result)


def _bisect(a: Form, b: Form, strictly: bool) -> Floats:
    def holds(levels: Floats) -> Reals:
        lower, upper = a.ends(levels, {})[0], b.ends(levels, {})[1]
        return lower < upper if strictly else lower <= upper

    (count,) = a.dimensions or b.dimensions or (1,)
    # For a few rows, trying 63 levels at once costs no more than trying one.
    bits = 6 if count <= 16 else 1
    trials = np.arange(1.0, 2**bits)[:, None]
    found, step = np.zeros(count), 1.0
    for _ in range((_BITS if a.exact and b.exact else _BITS_IF_INEXACT) // bits):
        checkpoint()
        step /= 2**bits
        found += step * holds(found + step * trials).sum(axis=0)
    # Rounding closes the last of the gap a little early or late: at the cores if they touch, and at the feet.
    found[(a.core[0] == b.core[1]) & (found > 1 - 1e-6)] = 1.0
    found[(a.support[0] == b.support[1]) & (found < 1e-6)] = 0.0
    return found
