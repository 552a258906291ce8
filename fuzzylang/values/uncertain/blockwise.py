"""A whole expression on long lists of intervals, a block of rows at a time.

Its intermediate results then stay in the processor's cache, and take no fresh memory.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.ranges.outward import BLOCK
from fuzzylang.values.uncertain.interval import Interval


def by_blocks(evaluate: Callable[[list[Any]], Any], values: list[Any]) -> Any:
    """`evaluate(values)`, which must work row by row and do nothing else."""
    count = next((len(each) for each in values if isinstance(each, Interval) and each.dimensions), 0)
    if count <= BLOCK or any(lists.is_list(each) and lists.length(each) != count for each in values):
        return evaluate(values)
    lo, hi = np.empty((2, count))
    kind = Interval
    for rows in blocks(count, BLOCK):
        try:
            part = evaluate([lists.take(each, rows) if lists.is_list(each) else each for each in values])
        except Error:
            part = None  # The whole will name the right row.
        if not isinstance(part, Interval):
            return evaluate(values)
        kind, (lo[rows], hi[rows]) = type(part), part.support
    return kind(lo, hi)
