"""Sums, products and quotients rounded down or up, without touching the processor's rounding mode.

Each finds the nearest float and the sign of its error exactly, and steps to the next float if it must.
"""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from fuzzylang.values.reals import Reals

# The nearest float, and two numbers of which the first is the greater if that float is too high.
Rounded: TypeAlias = tuple[Reals, Reals, Reals]
Rounding: TypeAlias = Callable[[Reals, Reals], Rounded]

DOWN, UP = -1, 1
_SPLITTER = 2.0**27 + 1


def step(numbers: Reals, where: Any, direction: int, positive: bool = False) -> Reals:
    """The next float in a direction, where `where` holds. A zero must have the sign of the exact result."""
    if type(numbers) is float:
        return math.nextafter(numbers, direction * math.inf) if where else numbers
    bits = numbers.view(np.int64)
    if not positive:
        # A negative float grows in size as its bits do.
        signs = np.signbit(numbers).view(np.int8)
        where = where.view(np.int8) * (1 - signs - signs)
    return (bits + where if direction == UP else bits - where).view(np.float64)


def directed(rounded: Rounded, direction: int, positive: bool = False) -> Reals:
    nearest, ours, exact = rounded
    return step(nearest, ours < exact if direction == UP else ours > exact, direction, positive)


def directed_sum(a: Reals, b: Reals, direction: int) -> Reals:
    total = a + b
    # One of the two differences is exact, and rounding cannot take the other past its bound.
    if direction == UP:
        return step(total, (total - a < b) | (total - b < a), UP)
    return step(total, (total - a > b) | (total - b > a), DOWN)


def rounded_product(a: Reals, b: Reals) -> Rounded:
    product = a * b
    if excess := _unscaled_excess(a, b, product):
        return product, *excess
    (a, a_exponent), (b, b_exponent) = np.frexp(a), np.frexp(b)
    return product, *_scaled_excess(a, b, np.ldexp(product, -a_exponent - b_exponent))


def rounded_quotient(a: Reals, b: Reals) -> Rounded:
    """For b > 0."""
    quotient = a / b
    if not (excess := _unscaled_excess(quotient, b, a)):
        (a, a_exponent), (b, b_exponent) = np.frexp(a), np.frexp(b)
        excess = _scaled_excess(np.ldexp(quotient, b_exponent - a_exponent), b, a)
    return quotient, excess[1], excess[0]


def rounded_root(a: Reals) -> Rounded:
    root = np.sqrt(a)
    fraction, exponent = np.frexp(root)
    theirs, ours = _scaled_excess(fraction, fraction, np.ldexp(a, -2 * exponent))
    return (root if root.ndim else float(root)), ours, theirs


def _unscaled_excess(a: Reals, b: Reals, near: Reals) -> tuple[Reals, Reals] | None:
    """`_excess`, or None if overflow or underflow would spoil it. NumPy reports those, but Python does not."""
    for factor in a, b:
        if type(factor) is float and factor and not 1e-100 < abs(factor) < 1e100:
            return None
    if type(near) is type(a) is float:
        return _excess(a, b, near)
    try:
        with np.errstate(over="raise", under="raise"):
            return _excess(a, b, near)
    except FloatingPointError:
        return None


def _excess(a: Reals, b: Reals, near: Reals) -> tuple[Reals, Reals]:
    """Two floats whose difference is exactly near − ab, for `near` within an ulp or two of ab (Dekker)."""
    a_high, a_low = _halves(a)
    b_high, b_low = _halves(b)
    rest = near - a_high * b_high
    a_high *= b_low
    rest -= a_high
    b_high *= a_low
    rest -= b_high
    return rest, a_low * b_low


def _scaled_excess(a: Reals, b: Reals, near: Reals) -> tuple[Reals, Reals]:
    """The same for factors near 1, where `near` may be far off because it has underflowed."""
    product = a * b
    rest, lows = _excess(a, b, product)
    return near - product, lows - rest


def _halves(a: Reals) -> tuple[Reals, Reals]:
    """Two floats of 26 bits each that add up to `a` (Veltkamp)."""
    high = a * _SPLITTER
    high -= high - a
    return high, a - high
