"""No result holds an infinity."""

from math import inf
from typing import Any

import numpy as np

from fuzzylang.control import refuse_rows
from fuzzylang.values import lists
from fuzzylang.values.uncertain.interval import Interval


def finite(result: Any, what: str) -> Any:
    """A numeric result as it is, unless a row has overflowed. Call it with NumPy's warnings off."""
    if type(result) is float:
        bad: Any = abs(result) == inf
    elif isinstance(result, np.ndarray):
        bad = np.isinf(result)
    else:
        lo, hi = result.extent
        if isinstance(result, Interval):
            if type(lo) is not float and lo.min(initial=0.0) > -inf and hi.max(initial=0.0) < inf:
                return result
            bad = (lo == -inf) | (hi == inf)
        else:  # The spreads must be finite too.
            bad = (hi - lo == inf) | (lo == inf) | (hi == -inf)
    hint = "numbers end near 1.8e308: use larger units, or logarithms"
    if bad is False or not refuse_rows(bad, f"{what} is too large to hold", hint):
        return result
    return without(result, bad)


def without(value: Any, rows: Any) -> Any:
    """A value with these rows missing. A single value becomes a list if `rows` is a mask."""
    return lists.blank(lists.as_list(value, len(rows)), rows) if np.ndim(rows) else None
