"""The range of each operation over intervals, in ordinary rounding, as the cuts of fuzzy numbers need it."""

from collections.abc import Callable
from operator import mul, truediv

import numpy as np

from fuzzylang.values.reals import Ends, Reals, anywhere, choose, greatest, hull, least, plain


def add(a: Ends, b: Ends) -> Ends:
    return a[0] + b[0], a[1] + b[1]


def subtract(a: Ends, b: Ends) -> Ends:
    return a[0] - b[1], a[1] - b[0]


def negate(a: Ends) -> Ends:
    return 0.0 - a[1], 0.0 - a[0]


def multiply(a: Ends, b: Ends) -> Ends:
    return _over_corners(mul, a, b)


def divide(a: Ends, b: Ends) -> Ends:
    return _over_corners(truediv, a, b)


def multiply_positive(a: Ends, b: Ends) -> Ends:
    return a[0] * b[0], a[1] * b[1]


def divide_positive(a: Ends, b: Ends) -> Ends:
    return a[0] / b[1], a[1] / b[0]


def power(base: Ends, exponent: Ends) -> Ends:
    return _over_corners(raised, even_folded(base, exponent), exponent)


def raised(base: Reals, exponent: Reals) -> Reals:
    # The zeros carry a missing row through, where NaN^0 and 1^NaN would be 1.
    return plain(np.power(base, exponent) + (0.0 * base + 0.0 * exponent))


def even_folded(base: Ends, exponent: Ends) -> Ends:
    """The base's absolute value where the exponent is even, so that the power is monotone in it."""
    if not anywhere(base[0] < 0):
        return base
    even, folded = exponent[0] % 2 == 0, absolute(base)
    return choose(even, folded[0], base[0]), choose(even, folded[1], base[1])


def absolute(a: Ends) -> Ends:
    lo, hi = a
    return greatest(greatest(lo, -hi), 0.0), greatest(-lo, hi)


def minimum(a: Ends, b: Ends) -> Ends:
    return least(a[0], b[0]), least(a[1], b[1])


def maximum(a: Ends, b: Ends) -> Ends:
    return greatest(a[0], b[0]), greatest(a[1], b[1])


def intersect(a: Ends, b: Ends) -> Ends:
    return greatest(a[0], b[0]), least(a[1], b[1])


def rising(function: Callable[[Reals], Reals]) -> Callable[[Ends], Ends]:
    return lambda a: (plain(function(a[0])), plain(function(a[1])))


def sin(a: Ends) -> Ends:
    return _wave(a, np.sin, np.cos(a[0]) >= 0, np.cos(a[1]) >= 0)


def cos(a: Ends) -> Ends:
    return _wave(a, np.cos, np.sin(a[0]) <= 0, np.sin(a[1]) <= 0)


def _wave(a: Ends, function: np.ufunc, starts_rising: Reals, ends_rising: Reals) -> Ends:
    """Extrema are found from the slopes at the ends, which stay right where multiples of π would not."""
    first, last, width = function(a[0]), function(a[1]), a[1] - a[0]
    both = (width >= 2 * np.pi) | ((starts_rising == ends_rising) & (width > np.pi))
    return (
        plain(np.where(both | (ends_rising & ~starts_rising), -1.0, np.minimum(first, last))),
        plain(np.where(both | (starts_rising & ~ends_rising), 1.0, np.maximum(first, last))),
    )


def _over_corners(function: Callable[[Reals, Reals], Reals], a: Ends, b: Ends) -> Ends:
    """The range of a function that is monotone in each operand while the other is held."""

    def along_a(held: Reals) -> Ends:
        first = function(a[0], held)
        if a[0] is a[1]:
            return first, first
        last = function(a[1], held)
        return least(first, last), greatest(first, last)

    return along_a(b[0]) if b[0] is b[1] else hull(along_a(b[0]), along_a(b[1]))
