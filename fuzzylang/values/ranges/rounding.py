"""Sums, products and quotients rounded down or up, without touching the processor's rounding mode.

Each finds the nearest float and the sign of its error exactly, and steps to the next float if it must.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from fuzzylang.values.arrays import Floats
from fuzzylang.values.reals import Reals

# The nearest float, and two numbers of which the first is the greater if that float is too high.
Rounded: TypeAlias = tuple[Reals, Reals, Reals]

DOWN, UP = -1, 1
_SPLITTER = 2.0**27 + 1
_HIGH_BITS = -(2**27)


def step(
    numbers: Reals, where: Any, direction: int, positive: bool = False, out: Floats | None = None
) -> Reals:
    """The next float in a direction, where `where` holds. A zero must have the sign of the exact result."""
    if type(numbers) is float:
        return math.nextafter(numbers, direction * math.inf) if where else numbers
    # A float grows in size as its bits do, so a negative one steps the other way.
    bits, steps = numbers.view(np.int64), where
    if not positive:
        backward = np.signbit(numbers) if where is True else np.signbit(numbers) & where
        steps = (1 if where is True else where.view(np.int8)) - backward.view(np.int8) * 2
    move = np.add if direction == UP else np.subtract
    return move(bits, steps, out=None if out is None else out.view(np.int64)).view(np.float64)


def directed(rounded: Rounded, direction: int, positive: bool = False) -> Reals:
    nearest, ours, exact = rounded
    return step(nearest, ours < exact if direction == UP else ours > exact, direction, positive)


def directed_sum(a: Reals, b: Reals, direction: int, out: Floats | None) -> Reals:
    total = a + b if out is None else np.add(a, b, out=out)
    # One of the two differences is exact, and rounding cannot take the other past its bound.
    if direction == UP:
        return step(total, (total - a < b) | (total - b < a), UP, out=out)
    return step(total, (total - a > b) | (total - b > a), DOWN, out=out)


def is_long(numbers: Reals, normal: bool) -> Any:
    """Whether a float has more than 27 significant bits. `normal` promises that none is subnormal."""
    if type(numbers) is float:
        return not (math.frexp(numbers)[0] * 2**27).is_integer()
    return ((numbers if normal else numbers * 2.0**54).view(np.int64) & (2**26 - 1)) != 0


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
    """`_excess`, or None if overflow or underflow would spoil it. Only NumPy reports those."""
    for factor in a, b:
        if type(factor) is float and factor and not 1e-100 < abs(factor) < 1e100:
            return None
    if type(near) is type(a) is float:
        return _excess(a, b, near)
    try:
        with np.errstate(all="raise"):
            return _excess(a, b, near)
    except FloatingPointError:
        return None


def _excess(a: Reals, b: Reals, near: Reals) -> tuple[Reals, Reals]:
    """Two floats whose difference is exactly near − ab, for `near` within an ulp of ab (Dekker).

    The factors are split in halves, whose products are exact. One of the low halves may have 27 bits.
    """
    a_high, b_high = _high_half(a, rounded=False), _high_half(b, rounded=True)
    a_low, b_low = a - a_high, b - b_high
    rest = near - a_high * b_high
    a_high *= b_low
    rest -= a_high
    b_high *= a_low
    rest -= b_high
    a_low *= b_low
    return rest, a_low


def _scaled_excess(a: Reals, b: Reals, near: Reals) -> tuple[Reals, Reals]:
    """The same for factors near 1, where `near` may be far off because it has underflowed."""
    product = a * b
    rest, lows = _excess(a, b, product)
    return near - product, lows - rest


def _high_half(a: Reals, rounded: bool) -> Reals:
    """The leading 26 bits."""
    if not isinstance(a, np.ndarray):
        scaled = a * _SPLITTER  # Veltkamp's way, which rounds
        return scaled - (scaled - a)
    if not rounded:
        return (a.view(np.int64) & _HIGH_BITS).view(np.float64)
    bits = a.view(np.int64) + 2**26
    bits &= _HIGH_BITS
    return bits.view(np.float64)
