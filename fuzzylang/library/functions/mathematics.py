"""The mathematical built-ins. They work element by element, and on each cut of a fuzzy number."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from fuzzylang.control import checkpoint, refuse_rows
from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.library.functions.summaries import counted_values
from fuzzylang.library.parameters import Crisp, Numeric
from fuzzylang.values import arithmetic, lists, operations, reals
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.operations import Operation
from fuzzylang.values.overflow import finite


@builtin("mathematics", example="abs([-3, 2])")
def abs_(x: Numeric) -> Any:
    """The absolute value."""
    return arithmetic.apply(operations.ABS, x)


@builtin("mathematics", example="sqrt([4, 9])")
def sqrt(x: Numeric) -> Any:
    """The square root, of a value that cannot be negative."""
    return arithmetic.apply(operations.SQRT, x)


@builtin("mathematics", example="cut(exp(tri(0, 1, 2)), 0.5)")
def exp(x: Numeric) -> Any:
    """e to the power x."""
    return arithmetic.apply(operations.EXP, x)


@builtin("mathematics", example="log([1, 2])")
def log(x: Numeric) -> Any:
    """The natural logarithm, of a value above 0."""
    return arithmetic.apply(operations.LOG, x)


@builtin("mathematics", example="log10([10, 1000])")
def log10(x: Numeric) -> Any:
    """The logarithm to base 10, of a value above 0."""
    return arithmetic.apply(operations.LOG10, x)


@builtin("mathematics", example="sin([0, 4])")
def sin(x: Numeric) -> Any:
    """The sine of an angle in radians. Peaks inside an interval count."""
    return arithmetic.apply(operations.SIN, x)


@builtin("mathematics", example="cos([-1, 1])")
def cos(x: Numeric) -> Any:
    """The cosine of an angle in radians. Peaks inside an interval count."""
    return arithmetic.apply(operations.COS, x)


@builtin("mathematics", example="min([1, 5], [2, 4])")
def min_(*values: Numeric, skip: bool = False) -> Any:
    """The lesser of two values, element by element, or the least of one list.

    For uncertain values it is all that the minimum could be, under the current t-norm. `skip = true` leaves
    a list's missing values out.
    """
    return _extreme(operations.MINIMUM, values, skip)


@builtin("mathematics", example="max({3, 9, 4})")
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


def is_one_list(name: str, values: tuple[Any, ...], skip: bool) -> bool:
    """For a built-in that takes either two values or one list."""
    if len(values) not in (1, 2):
        raise Error(f"`{name}` takes two values, or one list", f"for more, write `{name}({{a, b, c}})`")
    if skip and len(values) == 2:
        raise Error(f"`skip` is for `{name}` of one list", f"write `{name}({{a, b}}, skip = true)`")
    return len(values) == 1


@builtin("mathematics", example="round(2.675, 2)")
def round_(x: Crisp, digits: Annotated[int, Bounds(at_least=-308, at_most=308)] = 0) -> Any:
    """A number to so many decimal places, as it is written. Halves go away from zero, as in a spreadsheet."""
    if x is None:
        return None
    if not isinstance(x, np.ndarray):
        # A float's `// 1` is its floor, and unlike `math.floor` it takes an infinity.
        single, doubtful = _round_by_scaling(x, digits, lambda scaled: (scaled + 0.5) // 1)
        return finite(_round_as_written(x, digits), "the rounded number") if doubtful else single + 0.0
    with np.errstate(all="ignore"):
        result, doubtful = _round_by_scaling(x, digits, np.rint)
    distinct, places = np.unique(x[doubtful], return_inverse=True)
    result[doubtful] = np.array([_round_as_written(each, digits) for each in distinct.tolist()])[places]
    return finite(result + 0.0, "the rounded number")


def _round_by_scaling(x: Any, digits: int, nearest: Callable[[Any], Any]) -> tuple[Any, Any]:
    """The result, and where it is in doubt: scaling rounds too, which matters near a half."""
    scale = float(10 ** abs(digits))
    scaled = x * scale if digits >= 0 else x / scale
    whole, size = nearest(scaled), abs(scaled)
    doubtful = (0.5 - abs(scaled - whole) <= 1e-15 * size) | (size == np.inf) | (abs(digits) > 22)
    return whole / scale if digits >= 0 else whole * scale, doubtful


def _round_as_written(number: float, digits: int) -> float:
    from decimal import ROUND_HALF_UP, Context, Decimal

    checkpoint()
    context = Context(prec=700, rounding=ROUND_HALF_UP)
    return float(Decimal(repr(number)).quantize(Decimal(f"1e{-digits}"), context=context)) + 0.0


@builtin("mathematics", example="floor(-2.5)")
def floor(x: Crisp) -> Any:
    """The greatest whole number that is not above x."""
    return None if x is None else reals.plain(np.floor(x) + 0.0)


@builtin("mathematics", example="ceil(2.1)")
def ceil(x: Crisp) -> Any:
    """The least whole number that is not below x."""
    return None if x is None else reals.plain(np.ceil(x) + 0.0)


@builtin("mathematics", example="mod(-1, 12)")
def mod(x: Crisp, divisor: Crisp) -> Any:
    """The remainder of x after whole multiples of the divisor. It has the divisor's sign."""
    if type(x) is float and type(divisor) is float and divisor:
        return x % divisor
    lists.common_length([x, divisor])
    dividends, divisors = (np.nan if each is None else each for each in (x, divisor))
    refuse_rows(np.equal(divisors, 0), "the remainder after division by zero is not defined")
    with np.errstate(invalid="ignore"):
        return reals.as_value(np.mod(dividends, divisors))
