"""The four operations on intervals, rounded outward. Call them with NumPy's warnings off.

An exact end stays exact. A product of floats can be exact only if one factor has at most 27 bits, so a row
with no such end skips the test, and steps outward from the nearest floats. All other ends are the tightest.
"""

from collections.abc import Callable
from functools import reduce, wraps
from operator import and_

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.values import reals
from fuzzylang.values.arrays import Rows
from fuzzylang.values.ranges import images
from fuzzylang.values.ranges.rounding import (
    DOWN,
    UP,
    directed,
    directed_sum,
    is_long,
    rounded_product,
    rounded_quotient,
    step,
)
from fuzzylang.values.reals import Ends, Reals, anywhere, choose, greatest, least, plain

BLOCK = 64_000  # rows, so that the many passes over them stay in the processor's cache
_TINY, _HUGE = 1e-300, 1e300


def in_blocks(enclose: Callable[..., Ends]) -> Callable[..., Ends]:
    """`enclose` takes the operands and then `out`: two arrays, or Nones, that it may put its result in."""

    @wraps(enclose)
    def blockwise(*operands: Ends) -> Ends:
        count = max([getattr(lo, "size", 0) for lo, _ in operands])
        if count <= BLOCK:
            return enclose(*operands, (None, None))
        lo, hi = np.empty((2, count))
        for rows in blocks(count, BLOCK):
            lo[rows], hi[rows] = enclose(*(_rows(each, rows) for each in operands), (lo[rows], hi[rows]))
        return lo, hi

    return blockwise


@in_blocks
def add(a: Ends, b: Ends, out: Ends) -> Ends:
    return directed_sum(a[0], b[0], DOWN, out[0]), directed_sum(a[1], b[1], UP, out[1])


@in_blocks
def subtract(a: Ends, b: Ends, out: Ends) -> Ends:
    return directed_sum(a[0], -b[1], DOWN, out[0]), directed_sum(a[1], -b[0], UP, out[1])


@in_blocks
def multiply(a: Ends, b: Ends, out: Ends) -> Ends:
    positive = _all_above(a[0]) and _all_above(b[0])
    if not anywhere(long := is_long(b[0], positive)):
        return tight_product(a, b)
    nearest = (images.multiply_positive if positive else images.multiply)(a, b)
    return _settled(
        nearest, [long, *(is_long(end, positive) for end in (*a, b[1]))], tight_product, a, b, out
    )


@in_blocks
def divide(a: Ends, b: Ends, out: Ends) -> Ends:
    positive = _all_above(a[0]) and _all_above(b[0])
    if not anywhere(long := is_long(b[0], positive)):
        return tight_quotient(a, b)
    nearest = (images.divide_positive if positive else images.divide)(a, b)
    others = is_long(b[1], positive), is_long(nearest[0], True), is_long(nearest[1], True)
    return _settled(nearest, [long, *others], tight_quotient, a, b, out)


def _settled(
    nearest: Ends, tests: list[Reals], tight: Callable[[Ends, Ends], Ends], a: Ends, b: Ends, out: Ends
) -> Ends:
    """One step outward in the rows that pass all the tests, and the tightest ends in the others."""
    lo, hi = nearest
    if type(lo) is float:
        quick = all(tests) and _TINY < abs(lo) < _HUGE and _TINY < abs(hi) < _HUGE
        return (step(lo, True, DOWN), step(hi, True, UP)) if quick else tight(a, b)
    if not (positive := _all_above(lo) and hi.max(initial=0.0) < _HUGE):
        tests += [test for size in map(abs, nearest) for test in (size > _TINY, size < _HUGE)]
    lo, hi = step(lo, True, DOWN, positive, out[0]), step(hi, True, UP, positive, out[1])
    if not (quick_rows := reduce(and_, tests)).all():
        rows = np.flatnonzero(~quick_rows)
        lo[rows], hi[rows] = tight(_rows(a, rows), _rows(b, rows))
    return lo, hi


def tight_product(a: Ends, b: Ends) -> Ends:
    if not (anywhere(a[0] <= 0) or anywhere(b[0] <= 0)):
        lower, upper = rounded_product(a[0], b[0]), rounded_product(a[1], b[1])
        return directed(lower, DOWN, positive=True), directed(upper, UP, positive=True)
    corners = [rounded_product(x, y) for x in distinct(a) for y in distinct(b)]
    return (
        reduce(least, [directed(corner, DOWN) for corner in corners]),
        reduce(greatest, [directed(corner, UP) for corner in corners]),
    )


def tight_quotient(a: Ends, b: Ends) -> Ends:
    if anywhere(b[0] < 0):  # a / b is (−a) / (−b)
        sign = plain(np.sign(b[0]))
        a, b = images.multiply(a, (sign, sign)), images.multiply(b, (sign, sign))
    if b[0] is not b[1] and anywhere(a[0] < 0):
        b = choose(a[1] < 0, b[1], b[0]), choose(a[0] < 0, b[0], b[1])
    return directed(rounded_quotient(a[0], b[1]), DOWN), directed(rounded_quotient(a[1], b[0]), UP)


def distinct(ends: Ends) -> tuple[Reals, ...]:
    return ends[:1] if ends[0] is ends[1] else ends


def _all_above(numbers: Reals) -> bool:
    """Whether all are positive, and clear of the range where floats lose bits."""
    return bool((numbers if type(numbers) is float else numbers.min(initial=1.0)) > _TINY)


def _rows(ends: Ends, rows: Rows) -> Ends:
    return ends if type(ends[0]) is float else reals.picked(ends, reals.taking(rows))
