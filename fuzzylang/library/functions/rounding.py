"""The built-ins that round numbers, and the remainder."""

import operator
from typing import Annotated, Any

import numpy as np

from fuzzylang.control import checkpoint, refuse_rows
from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Crisp
from fuzzylang.runtime.registry import Shortcut
from fuzzylang.values import lists, reals
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.overflow import finite

_EXACT_SCALES: dict[float, float] = {digits: float(10 ** abs(digits)) for digits in range(-22, 23)}


def _round_by_scaling(x: Any, digits: float) -> tuple[Any, Any]:
    """The result, and where it is sure: scaling rounds too, which matters near a half."""
    scale = _EXACT_SCALES.get(digits, np.nan)
    scaled = x * scale if digits >= 0.0 else x / scale
    whole = (scaled + 0.5) // 1.0 if type(x) is float else np.rint(scaled)
    sure = 0.5 - abs(scaled - whole) > 1e-15 * abs(scaled)
    return (whole / scale if digits >= 0.0 else whole * scale) + 0.0, sure


def _round_if_sure(x: float, digits: float = 0.0) -> float | None:
    rounded, sure = _round_by_scaling(x, digits)
    return rounded if sure else None


@builtin(
    "mathematics",
    example="round(2.675, 2)",
    shortcuts=[Shortcut(_round_if_sure, float), Shortcut(_round_if_sure, float, float)],
)
def round_(x: Crisp, digits: Annotated[int, Bounds(at_least=-308, at_most=308)] = 0) -> Any:
    """A number to so many decimal places, as it is written. Halves go away from zero, as in a spreadsheet."""
    if x is None:
        return None
    if not isinstance(x, np.ndarray):
        single, sure = _round_by_scaling(x, digits)
        return single if sure else finite(_round_as_written(x, digits), "the rounded number")
    with np.errstate(all="ignore"):
        result, sure = _round_by_scaling(x, digits)
    doubtful = ~(sure | np.isnan(x))
    distinct, places = np.unique(x[doubtful], return_inverse=True)
    result[doubtful] = np.array([_round_as_written(each, digits) for each in distinct.tolist()])[places]
    return finite(result, "the rounded number")


def _round_as_written(number: float, digits: int) -> float:
    from decimal import ROUND_HALF_UP, Context, Decimal

    checkpoint()
    context = Context(prec=700, rounding=ROUND_HALF_UP)
    return float(Decimal(repr(number)).quantize(Decimal(f"1e{-digits}"), context=context)) + 0.0


@builtin("mathematics", example="floor(-2.5)", shortcuts=[Shortcut(lambda x: x // 1.0 + 0.0, float)])
def floor(x: Crisp) -> Any:
    """The greatest whole number that is not above x."""
    return None if x is None else reals.plain(np.floor(x) + 0.0)


@builtin("mathematics", example="ceil(2.1)", shortcuts=[Shortcut(lambda x: 0.0 - -x // 1.0, float)])
def ceil(x: Crisp) -> Any:
    """The least whole number that is not below x."""
    return None if x is None else reals.plain(np.ceil(x) + 0.0)


@builtin("mathematics", example="mod(-1, 12)", shortcuts=[Shortcut(operator.mod, float, float)])
def mod(x: Crisp, divisor: Crisp) -> Any:
    """The remainder of x after whole multiples of the divisor. It has the divisor's sign."""
    lists.common_length([x, divisor])
    dividends, divisors = (np.nan if each is None else each for each in (x, divisor))
    refuse_rows(np.equal(divisors, 0), "the remainder after division by zero is not defined")
    with np.errstate(invalid="ignore"):
        return reals.as_value(np.mod(dividends, divisors))
