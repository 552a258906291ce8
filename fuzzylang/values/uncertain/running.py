"""The running totals of a list of uncertain values, under the t-norm in force."""

from typing import Any

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.values import arithmetic, lists
from fuzzylang.values.forms.form import Form, row_blocks
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.tabulated import CELLS, from_table, spaced_levels
from fuzzylang.values.lists import List
from fuzzylang.values.overflow import finite
from fuzzylang.values.tnorms import MIN, TNORM, Archimedean
from fuzzylang.values.uncertain.promotion import by_layer, layer

_MOST_FORMULAS = 64


def running_totals(values: Any) -> Any:
    """For a list with no missing row."""
    curved = not all(isinstance(layer(values, wide), LR) for wide in (False, True))
    if curved and lists.length(values) > _MOST_FORMULAS and not isinstance(TNORM.get(), Archimedean):
        # Each total would be a formula of its own.
        with np.errstate(all="ignore"):
            totals = by_layer(type(values), [values], lambda forms: _on_cuts(forms[0]))
            return finite(totals, "the running total")
    return _in_pairs(values)


def _in_pairs(values: List) -> List:
    """Totals of pairs, then of pairs of pairs: 2n additions in 2 log n array operations."""
    count = lists.length(values)
    if count < 2:
        return values

    def rows(*bounds: int) -> List:
        return lists.take(values, slice(*bounds))

    at_even = _in_pairs(arithmetic.add(rows(0, count - 1, 2), rows(1, count, 2)))
    at_odd = arithmetic.add(lists.take(at_even, slice((count - 1) // 2)), rows(2, count, 2))
    places = np.zeros(count, dtype=np.intp)
    places[1::2], places[2::2] = np.split(np.arange(1, count), [count // 2])
    return lists.take(lists.concatenate([rows(1), at_even, at_odd]), places)


def _on_cuts(form: Form) -> Form:
    """Under `min` the reaches beyond the core add up, and under `drastic` the longest counts."""
    check_size(form.dimensions[0] * (CELLS + 1), "the table of this result's cuts")
    gather = np.add if TNORM.get() is MIN else np.maximum
    levels, core = spaced_levels(CELLS)[:, None], (np.cumsum(form.core[0]), np.cumsum(form.core[1]))
    table = np.empty((2, len(levels), *form.dimensions))
    for some in row_blocks(len(levels), form.dimensions[0]):
        lo, hi = form.cuts(levels[some])
        table[0, some] = core[0] - gather.accumulate(form.core[0] - lo, axis=1)
        table[1, some] = core[1] + gather.accumulate(hi - form.core[1], axis=1)
    return from_table(core, (table[0, -1].copy(), table[1, -1].copy()), table.transpose(2, 0, 1))
