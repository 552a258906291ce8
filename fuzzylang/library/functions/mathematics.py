"""The mathematical built-ins. They work element by element, and on each cut of a fuzzy number."""

from typing import Any

from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Numeric
from fuzzylang.library.skipping import counted_values, is_one_list
from fuzzylang.runtime.registry import Shortcut
from fuzzylang.values import arithmetic, lists, operations
from fuzzylang.values.operations import Operation


@builtin("mathematics", example="abs([-3, 2])", shortcuts=[Shortcut(operations.ABS.on_floats, float)])
def abs_(x: Numeric) -> Any:
    """The absolute value."""
    return arithmetic.apply(operations.ABS, x)


@builtin("mathematics", example="sqrt([4, 9])", shortcuts=[Shortcut(operations.SQRT.on_floats, float)])
def sqrt(x: Numeric) -> Any:
    """The square root, of a value that cannot be negative."""
    return arithmetic.apply(operations.SQRT, x)


@builtin(
    "mathematics",
    example="cut(exp(tri(0, 1, 2)), 0.5)",
    shortcuts=[Shortcut(operations.EXP.on_floats, float)],
)
def exp(x: Numeric) -> Any:
    """e to the power x."""
    return arithmetic.apply(operations.EXP, x)


@builtin("mathematics", example="log([1, 2])", shortcuts=[Shortcut(operations.LOG.on_floats, float)])
def log(x: Numeric) -> Any:
    """The natural logarithm, of a value above 0."""
    return arithmetic.apply(operations.LOG, x)


@builtin("mathematics", example="log10([10, 1000])", shortcuts=[Shortcut(operations.LOG10.on_floats, float)])
def log10(x: Numeric) -> Any:
    """The logarithm to base 10, of a value above 0."""
    return arithmetic.apply(operations.LOG10, x)


@builtin("mathematics", example="sin([0, 4])", shortcuts=[Shortcut(operations.SIN.on_floats, float)])
def sin(x: Numeric) -> Any:
    """The sine of an angle in radians. Peaks inside an interval count."""
    return arithmetic.apply(operations.SIN, x)


@builtin("mathematics", example="cos([-1, 1])", shortcuts=[Shortcut(operations.COS.on_floats, float)])
def cos(x: Numeric) -> Any:
    """The cosine of an angle in radians. Peaks inside an interval count."""
    return arithmetic.apply(operations.COS, x)


@builtin(
    "mathematics", example="min([1, 5], [2, 4])", summarises=True, shortcuts=[Shortcut(min, float, float)]
)
def min_(*values: Numeric, skip: bool = False) -> Any:
    """The lesser of two values, element by element, or the least of one list.

    For uncertain values it is all that the minimum could be, under the current t-norm. `skip = true` leaves
    a list's missing values out.
    """
    return _extreme(operations.MINIMUM, values, skip)


@builtin("mathematics", example="max({3, 9, 4})", summarises=True, shortcuts=[Shortcut(max, float, float)])
def max_(*values: Numeric, skip: bool = False) -> Any:
    """The greater of two values, element by element, or the greatest of one list.

    For uncertain values it is all that the maximum could be, under the current t-norm. `skip = true` leaves
    a list's missing values out.
    """
    return _extreme(operations.MAXIMUM, values, skip)


def _extreme(operation: Operation, values: tuple[Any, ...], skip: bool) -> Any:
    if is_one_list(operation.name, values, skip):
        counted = counted_values(values[0], skip)
        return None if counted is None or not lists.length(counted) else arithmetic.fold(operation, counted)
    return arithmetic.apply(operation, *values)
