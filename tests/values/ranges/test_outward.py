"""Interval arithmetic against exact fractions."""

import math
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz
from tests.values.oracle import OPERATORS

FLOATS = st.one_of(
    st.floats(allow_nan=False, allow_infinity=False),
    st.floats(-10, 10),
    st.integers(-(2**30), 2**30).map(float),
)
ENDS = st.tuples(FLOATS, FLOATS).map(sorted)


def rounded(exact, direction):
    nearest = float(exact)
    return (
        math.nextafter(nearest, direction * math.inf)
        if (exact - Fraction(nearest)) * direction > 0
        else nearest
    )


def exact_range(symbol, a, b):
    corners = [OPERATORS[symbol](Fraction(x), Fraction(y)) for x in a for y in b]
    return min(corners), max(corners)


def assert_tight(symbol, a, b, ends):
    for end, exact, direction in zip(ends, exact_range(symbol, a, b), (-1, 1), strict=True):
        tightest = rounded(exact, direction)
        exactly = Fraction(tightest) == exact or symbol in "+-"
        assert end in ([tightest] if exactly else [tightest, math.nextafter(tightest, direction * math.inf)])
        assert Fraction(end) * exact >= 0


@pytest.mark.parametrize("symbol", OPERATORS)
@given(a=ENDS, b=ENDS)
def test_one_interval_and_a_list_enclose_the_exact_range(symbol, a, b):
    undefined = symbol == "/" and b[0] <= 0 <= b[1]
    if undefined or max(map(abs, exact_range(symbol, a, b))) > sys.float_info.max:
        for lift in float, np.atleast_1d:
            with pytest.raises(fz.Error, match="zero" if undefined else "too large"):
                OPERATORS[symbol](fz.interval(*map(lift, a)), fz.interval(*b))
        return
    single = OPERATORS[symbol](fz.interval(*a), fz.interval(*b))
    assert type(single.lo) is type(single.hi) is float
    assert_tight(symbol, a, b, single.support)
    for x, y in (np.atleast_1d, float), (float, np.atleast_1d), (np.atleast_1d, np.atleast_1d):
        listed = OPERATORS[symbol](fz.interval(*map(x, a)), fz.interval(*map(y, b)))
        assert_tight(symbol, a, b, listed[0].support)


def awkward_ends(generator, count, kind):
    numbers = generator.uniform(0.1 if kind == "positive" else -10, 10, (2, count))
    # Factors of 20 to 33 bits have products on either side of being exact.
    scale = 2.0 ** generator.integers(17, 31, numbers.shape)
    numbers = np.where(generator.random(count) < 0.4, np.rint(numbers * scale) / scale, numbers)
    if kind == "extreme":
        numbers = np.ldexp(numbers, generator.choice([-1070, -1040, -1000, -540, -500, 0, 0], numbers.shape))
    return np.sort(numbers, axis=0)


@pytest.mark.parametrize("kind", ["positive", "mixed", "extreme"])
@pytest.mark.parametrize("symbol", OPERATORS)
def test_a_long_list_gives_what_its_rows_give(symbol, kind):
    generator = np.random.default_rng(1)
    a, b = (fz.interval(*awkward_ends(generator, 140_000, kind)) for _ in "ab")
    if symbol == "/":
        usable = ((b.lo > 0) | (b.hi < 0)) & (abs(a).hi / 1e300 < abs(b).lo) & (abs(b).lo > 1e-310)
        a, b = a[usable], b[usable]
    result = OPERATORS[symbol](a, b)
    for row in range(0, len(a), len(a) // 300):
        assert_tight(symbol, a[row].support, b[row].support, result[row].support)
        assert result[row] == OPERATORS[symbol](a[row], b[row])


@pytest.mark.parametrize(
    ("source", "ends"),
    [
        ("[1, 2] + [3, 4]", (4, 6)),
        ("sqrt([1, 2] - [1, 1])", (0, 1)),
        ("[-1, 1 / 3] * [-3, 1]", (-1, 3)),
        ("[0.1, 0.7] / [0.7, 0.7]", (0.14285714285714285, 1)),
        ("[1e-200, 1e-200] * [1e-200, 1e-200]", (0, 5e-324)),
        ("[5e-324, 1.5e-323] * 1.1e300", (5e-324 * 1.1e300, None)),
        ("sum([1:100, 2:101])", (5050, 5150)),
        ("mean({[1, 2], [2, 5]})", (1.5, 3.5)),
        ("mean({[1e308, 1.5e308], [1e308, 1.5e308]})", (1e308, 1.5e308)),
    ],
)
def test_exact_results(source, ends):
    result = fz.evaluate(source)
    assert result.lo == ends[0]
    assert ends[1] in (result.hi, None)


def test_a_sum_encloses_the_exact_one():
    ends = awkward_ends(np.random.default_rng(2), 1001, "mixed")
    total = fz.evaluate("sum(x)", x=fz.interval(*ends))
    lo, hi = (sum(map(Fraction, each)) for each in ends)
    assert lo - Fraction(1, 10**11) < total.lo <= lo
    assert hi <= total.hi < hi + Fraction(1, 10**11)
