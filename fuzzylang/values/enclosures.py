"""The range of each operation over intervals, rounded outward so that it holds the exact range.

The four operations and the square root give the tightest such ends. Call these with NumPy's warnings off.
"""

from collections.abc import Callable
from functools import reduce, wraps

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values import images, reals
from fuzzylang.values.reals import Ends, Reals, anywhere, choose, greatest, least, plain
from fuzzylang.values.rounding import (
    DOWN,
    UP,
    Rounding,
    directed,
    directed_sum,
    rounded_product,
    rounded_quotient,
    rounded_root,
)

_BLOCK = 8192  # rows, so that the many passes over them stay in the processor's cache
_MOST_EXACT_POWER = 1074  # beyond which only 0 and 1 have exact powers


def _in_blocks(enclose: Callable[..., Ends]) -> Callable[..., Ends]:
    @wraps(enclose)
    def blockwise(*operands: Ends) -> Ends:
        count = max([getattr(lo, "size", 0) for lo, _ in operands])
        if count <= _BLOCK:
            return enclose(*operands)
        lo, hi = np.empty((2, count))
        for start in range(0, count, _BLOCK):
            checkpoint()
            rows = slice(start, start + _BLOCK)
            pick = reals.taking(rows)
            block = (each if type(each[0]) is float else reals.picked(each, pick) for each in operands)
            lo[rows], hi[rows] = enclose(*block)
        return lo, hi

    return blockwise


@_in_blocks
def add(a: Ends, b: Ends) -> Ends:
    return directed_sum(a[0], b[0], DOWN), directed_sum(a[1], b[1], UP)


@_in_blocks
def subtract(a: Ends, b: Ends) -> Ends:
    return directed_sum(a[0], -b[1], DOWN), directed_sum(a[1], -b[0], UP)


@_in_blocks
def multiply(a: Ends, b: Ends) -> Ends:
    if anywhere(a[0] <= 0) or anywhere(b[0] <= 0):
        return _over_corners(rounded_product, a, b)
    return directed(rounded_product(a[0], b[0]), DOWN, True), directed(rounded_product(a[1], b[1]), UP, True)


@_in_blocks
def divide(a: Ends, b: Ends) -> Ends:
    if anywhere(b[0] < 0):  # a / b is (−a) / (−b)
        sign = plain(np.sign(b[0]))
        a, b = images.multiply(a, (sign, sign)), images.multiply(b, (sign, sign))
    if anywhere(a[0] <= 0):
        lower = rounded_quotient(a[0], choose(a[0] < 0, b[0], b[1]))
        return directed(lower, DOWN), directed(rounded_quotient(a[1], choose(a[1] < 0, b[1], b[0])), UP)
    return directed(rounded_quotient(a[0], b[1]), DOWN, True), directed(
        rounded_quotient(a[1], b[0]), UP, True
    )


def _over_corners(rounding: Rounding, a: Ends, b: Ends) -> Ends:
    corners = [rounding(x, y) for x in _distinct(a) for y in _distinct(b)]
    return (
        reduce(least, [directed(corner, DOWN) for corner in corners]),
        reduce(greatest, [directed(corner, UP) for corner in corners]),
    )


def _distinct(ends: Ends) -> tuple[Reals, ...]:
    return ends[:1] if ends[0] is ends[1] else ends


@_in_blocks
def sqrt(a: Ends) -> Ends:
    return directed(rounded_root(a[0]), DOWN), directed(rounded_root(a[1]), UP)


def exp(a: Ends) -> Ends:
    lo, hi = _widened(np.exp(a[0]), np.exp(a[1]), a[0] == 0, a[1] == 0)
    return greatest(lo, choose(a[0] < 0, 0.0, 1.0)), least(hi, choose(a[1] > 0, np.inf, 1.0))


def log(a: Ends) -> Ends:
    return _widened(np.log(a[0]), np.log(a[1]), a[0] == 1, a[1] == 1)


def log10(a: Ends) -> Ends:
    lo, hi = np.log10(a[0]), np.log10(a[1])
    tens = [float(10**exponent) for exponent in range(23)]  # the powers that are floats
    exact = np.isin(a[0], tens), np.isin(a[1], tens)
    return _widened(np.where(exact[0], np.rint(lo), lo), np.where(exact[1], np.rint(hi), hi), *exact)


def sin(a: Ends) -> Ends:
    lo, hi = images.sin(a)
    # No float but 0 has a sine that rounds to 0.
    return images.intersect(_widened(lo, hi, lo == 0, hi == 0), (-1.0, 1.0))


def cos(a: Ends) -> Ends:
    at_zero = (a[0] == 0) & (a[1] == 0)
    return images.intersect(_widened(*images.cos(a), at_zero, at_zero), (-1.0, 1.0))


@_in_blocks
def power(base: Ends, exponent: Ends) -> Ends:
    base = images.even_folded(base, exponent)
    return reduce(reals.hull, [_raised(x, y) for x in _distinct(base) for y in _distinct(exponent)])


def _raised(x: Reals, y: Reals) -> Ends:
    """Bounds on x^y, where y is whole if x is negative."""
    size = abs(x)
    if type(y) is float and y == 2:
        lo, hi = multiply((size, size), (size, size))
        return lo, hi
    nearest = images.raised(size, y)
    exact = (size == 0) | (size == 1) | (y == 0)
    above_one = (size > 1) == (y > 0)
    limits = choose(above_one, 1.0, 0.0), choose(above_one, np.inf, 1.0)
    lo, hi = images.intersect(_widened(nearest, nearest, exact, exact), limits)
    lo, hi = choose(exact, nearest, lo), choose(exact, nearest, hi)
    for applies, bounds in (y == 0.5, _root), ((y % 1 == 0) & (abs(y) <= _MOST_EXACT_POWER), _whole_power):
        if anywhere(applies):
            closer = bounds(size, choose(applies, y, 0.0))
            lo = choose(applies & (closer[0] > lo), closer[0], lo)
            hi = choose(applies & (closer[1] < hi), closer[1], hi)
    negative = (x < 0) & (y % 2 == 1)
    return choose(negative, -hi, lo), choose(negative, -lo, hi)


def _root(size: Reals, _: Reals) -> Ends:
    return sqrt((size, size))


def _whole_power(size: Reals, exponent: Reals) -> Ends:
    """By repeated squaring, which is exact if the power is a float."""
    square, result = (size, size), (1.0, 1.0)
    if anywhere(exponent < 0):
        inverse = divide(result, (greatest(size, 5e-324),) * 2)
        square = choose(exponent < 0, inverse[0], size), choose(exponent < 0, inverse[1], size)
    rest = abs(exponent)
    while anywhere(rest > 0):
        odd = rest % 2 == 1
        if anywhere(odd):
            result = multiply(result, (choose(odd, square[0], 1.0), choose(odd, square[1], 1.0)))
        rest = rest // 2
        if anywhere(rest > 0):
            square = multiply(square, square)
    return result


def _widened(lo: Reals, hi: Reals, lo_exact: Reals, hi_exact: Reals) -> Ends:
    """Two floats outward, which covers a library function that is right to within one."""
    lower = np.nextafter(np.nextafter(lo, -np.inf), -np.inf)
    upper = np.nextafter(np.nextafter(hi, np.inf), np.inf)
    return plain(np.where(lo_exact, lo, lower)), plain(np.where(hi_exact, hi, upper))
