"""The range of each function over intervals, rounded outward so that it holds the exact range.

Call these with NumPy's warnings off.
"""

from functools import reduce

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.ranges import images
from fuzzylang.values.ranges.outward import distinct, in_blocks, tight_product, tight_quotient
from fuzzylang.values.ranges.rounding import DOWN, UP, directed, rounded_product, rounded_root
from fuzzylang.values.reals import Ends, Reals, anywhere, choose, greatest, least, plain

_MOST_EXACT_POWER = 1074  # beyond which only 0 and 1 have exact powers


@in_blocks
def sqrt(a: Ends, _out: Ends) -> Ends:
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


@in_blocks
def power(base: Ends, exponent: Ends, _out: Ends) -> Ends:
    base = images.even_folded(base, exponent)
    return reduce(reals.hull, [_raised(x, y) for x in distinct(base) for y in distinct(exponent)])


def _raised(x: Reals, y: Reals) -> Ends:
    """Bounds on x^y, where y is whole if x is negative."""
    size = abs(x)
    if type(y) is float and y == 2:
        square = rounded_product(size, size)
        return directed(square, DOWN), directed(square, UP)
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
        inverse = tight_quotient(result, (greatest(size, 5e-324),) * 2)
        square = choose(exponent < 0, inverse[0], size), choose(exponent < 0, inverse[1], size)
    rest = abs(exponent)
    while anywhere(rest > 0):
        odd = rest % 2 == 1
        if anywhere(odd):
            result = tight_product(result, (choose(odd, square[0], 1.0), choose(odd, square[1], 1.0)))
        rest = rest // 2
        if anywhere(rest > 0):
            square = tight_product(square, square)
    return result


def _widened(lo: Reals, hi: Reals, lo_exact: Reals, hi_exact: Reals) -> Ends:
    """Two floats outward, which covers a library function that is right to within one."""
    lower = np.nextafter(np.nextafter(lo, -np.inf), -np.inf)
    upper = np.nextafter(np.nextafter(hi, np.inf), np.inf)
    return plain(np.where(lo_exact, lo, lower)), plain(np.where(hi_exact, hi, upper))
