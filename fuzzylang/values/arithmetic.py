"""Arithmetic on any values of the language: element by element, under the t-norm in force."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from fuzzylang.control import refuse_rows
from fuzzylang.errors import Error
from fuzzylang.values import lists, operations, reals
from fuzzylang.values.forms.combine import combine
from fuzzylang.values.operations import Operation
from fuzzylang.values.overflow import finite, without
from fuzzylang.values.reals import Ends
from fuzzylang.values.tnorms import TNORM
from fuzzylang.values.uncertain.interval import Interval
from fuzzylang.values.uncertain.promotion import by_layer, extent, highest_kind, numeric


def apply(operation: Operation, *given: Any) -> Any:
    """An operation of one or two operands. A row outside its domain, or that overflows, is an error."""
    if type(given[0]) is type(given[-1]) is float:
        try:
            if math.isfinite(number := operation.on_floats(*given)):
                return number
        except (ArithmeticError, ValueError):
            pass  # The way below says what is wrong.
    operands = [numeric(each, operation.name.removeprefix("unary ")) for each in given]
    extents = [extent(each) for each in operands]
    single = type(extents[0][0]) is type(extents[-1][0]) is float
    count = None if single else lists.common_length(operands)
    if operands[0] is None or operands[-1] is None:
        return None if count is None else np.full(count, np.nan)
    with np.errstate(all="ignore"):
        for fault in operation.domain(*extents) if operation.domain else ():
            if fault.rows is not False and refuse_rows(fault.rows, fault.cause, fault.hint):
                rows = fault.rows if count is None else np.broadcast_to(fault.rows, count)
                return apply(operation, *(without(each, rows) for each in operands))
        kind = highest_kind(operands)
        if kind is None:
            result = reals.plain(operation.on_arrays(*operands))
        elif issubclass(kind, Interval):
            result = kind(*operation.enclosure(*extents))
        else:
            result = by_layer(kind, operands, partial(combine, operation, TNORM.get()))
        return finite(result, operation.result)


def add(a: Any, b: Any) -> Any:
    return apply(operations.ADD, a, b)


def subtract(a: Any, b: Any) -> Any:
    return apply(operations.SUBTRACT, a, b)


def multiply(a: Any, b: Any) -> Any:
    return apply(operations.MULTIPLY, a, b)


def divide(a: Any, b: Any) -> Any:
    return apply(operations.DIVIDE, a, b)


def power(a: Any, b: Any) -> Any:
    return apply(operations.POWER, a, b)


def negate(a: Any) -> Any:
    return apply(operations.NEGATE, a)


def positive(a: Any) -> Any:
    return numeric(a, "+")


def fold(operation: Operation, given: Any) -> Any:
    """An associative operation over a list that is not empty. It is `missing` if any row is."""
    values = lists.as_list(numeric(given, operation.name))
    if not lists.length(values):
        raise Error(f"{operation.result} of an empty list is not defined")
    if lists.missing_rows(values).any():
        return None
    with np.errstate(all="ignore"):
        if isinstance(values, np.ndarray):
            result: Any = float(operation.on_arrays.reduce(values))  # type: ignore[attr-defined]
            # Partial sums that overflow in both directions give NaN.
            return finite(result if result == result else math.inf, operation.result)
        if isinstance(values, Interval):
            result = type(values)(*_fold_ends(operation, values.support))
        else:
            from fuzzylang.values.forms.reduction import reduce_rows

            tnorm = TNORM.get()
            result = by_layer(highest_kind([values]), [values], lambda x: reduce_rows(operation, tnorm, x[0]))
        return finite(math.inf if np.isnan(extent(result)).any() else result, operation.result)


def _fold_ends(operation: Operation, ends: Ends) -> Ends:
    """In pairs, so that the rounding grows only as the logarithm of the count."""
    lo, hi = ends
    while (half := len(lo) // 2) > 0:
        paired = operation.enclosure((lo[:half], hi[:half]), (lo[half : 2 * half], hi[half : 2 * half]))
        lo, hi = np.concatenate([paired[0], lo[2 * half :]]), np.concatenate([paired[1], hi[2 * half :]])
    return lo.item(), hi.item()


def total(values: Any) -> Any:
    empty = lists.is_list(values) and not lists.length(values)
    return 0.0 if empty else fold(operations.ADD, values)


def mean(given: Any) -> Any:
    values = lists.as_list(numeric(given, "mean"))
    count = float(lists.length(values))
    if not count:
        return None
    lo, hi = extent(values)
    if max(-float(lo.min()), float(hi.max())) * count > 1e307:  # The sum might overflow, but the mean cannot.
        scale = 2.0 ** math.ceil(math.log2(4 * count))
        return divide(total(divide(values, scale)), count / scale)
    return divide(total(values), count)


UFUNCS: dict[str, Callable[..., Any]] = {
    **{each.__name__: each for each in (add, subtract, multiply, divide, power, positive)},
    **{each.name: partial(apply, each) for each in operations.FUNCTIONS},
    "negative": negate,
    "absolute": partial(apply, operations.ABS),
    "fabs": partial(apply, operations.ABS),
    "square": lambda x: power(x, 2.0),
    "reciprocal": partial(divide, 1.0),
    "minimum": partial(apply, operations.MINIMUM),
    "maximum": partial(apply, operations.MAXIMUM),
    "add.reduce": total,
    "minimum.reduce": partial(fold, operations.MINIMUM),
    "maximum.reduce": partial(fold, operations.MAXIMUM),
}
