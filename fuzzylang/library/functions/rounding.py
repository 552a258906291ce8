"""The built-ins that round numbers, and the remainder."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np

from fuzzylang.control import checkpoint, refuse_rows
from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Crisp
from fuzzylang.values import lists, reals
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.overflow import finite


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
