"""Functions of intervals against mpmath, at 1,200 bits where huge angles need them."""

import math
import sys

import mpmath
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import fuzzylang as fz


def ends(*strategies):
    return st.tuples(*[st.one_of(*strategies)] * 2).map(sorted)


def assert_encloses(source, exact, ulps, **ranges):
    for lift in float, np.atleast_1d:
        result = fz.evaluate(source, **{name: fz.interval(*map(lift, each)) for name, each in ranges.items()})
        lo, hi = (mpmath.mpf(float(np.ravel(end)[0])) for end in result.support)
        assert lo <= min(exact) <= lo + ulps * math.ulp(float(min(exact)))
        assert hi >= max(exact) >= hi - ulps * math.ulp(float(max(exact)))


@pytest.fixture(autouse=True, scope="module")
def many_bits():
    with mpmath.workprec(1200):
        yield


@given(ends(st.floats(0, allow_infinity=False), st.floats(0, 9)))
def test_sqrt(x):
    assert_encloses("sqrt(x)", [mpmath.sqrt(end) for end in x], 1, x=x)


@given(ends(st.floats(-800, 709)))
def test_exp(x):
    assert_encloses("exp(x)", [mpmath.exp(end) for end in x], 4, x=x)


@pytest.mark.parametrize("name", ["log", "log10"])
@given(x=ends(st.floats(5e-324, allow_infinity=False), st.floats(0.5, 2)))
def test_logarithms(name, x):
    exact = [mpmath.mpf(mpmath.nstr(getattr(mpmath, name)(end), 60)) for end in x]
    assert_encloses(f"{name}(x)", exact, 4, x=x)


@pytest.mark.parametrize(("name", "first_peak"), [("sin", 0.5), ("cos", 0)])
@given(
    start=st.floats(-20, 20) | st.floats(-1e17, 1e17) | st.integers(-9, 9).map(lambda k: k * math.pi / 2),
    width=st.floats(0, 8) | st.integers(0, 4).map(lambda k: k * math.pi / 2),
)
def test_waves_find_their_extrema(name, first_peak, start, width):
    x = start, start + width
    first, last = (end / mpmath.pi - first_peak for end in x)
    inside = [(-1) ** (k % 2) for k in range(int(mpmath.ceil(first)), int(mpmath.floor(last)) + 1)]
    assert_encloses(f"{name}(x)", [*(getattr(mpmath, name)(end) for end in x), *inside], 4, x=x)


@given(ends(st.floats(-50, 50), st.floats(-1e200, 1e200)), st.integers(-12, 40))
def test_whole_powers(x, n):
    holds_zero = x[0] <= 0 <= x[1]
    assume(n >= 0 or not holds_zero)
    exact = [mpmath.mpf(each) ** n for each in [*x, *[0] * holds_zero]]
    assume(max(map(abs, exact)) < sys.float_info.max / 2)
    assert_encloses(f"x^({n})", exact, 4, x=x)


@given(ends(st.floats(1e-9, 1e9)), ends(st.floats(-20, 20)))
def test_powers_of_intervals(x, y):
    assert_encloses("x^y", [mpmath.mpf(base) ** exponent for base in x for exponent in y], 4, x=x, y=y)


@pytest.mark.parametrize(
    "claim",
    [
        "[-1, 1]^2 == [0, 1] and [-6, 2]^3 == [-216, 8] and [-3, 2]^0 == 1",
        "[2, 4]^-2 == [0.0625, 0.25] and [-4, -2]^-1 == [-0.5, -0.25] and [2, 3]^33 == [2^33, 3^33]",
        "all([-2, 3]^(1:4) == {[-2, 3], [0, 9], [-8, 27], [0, 81]})",
        "[0, 4]^0.5 == [0, 2] and [0, 1]^1.7 == [0, 1] and 2^[0, 3] == [1, 8]",
        "exp([0, 0]) == 1 and log([1, 1]) == 0 and sin([0, 0]) == 0 and cos([0, 0]) == 1",
        "log10([0.5, 1000]) <= 3 and log10([10, 1e22]) == [1, 22]",
        "lo(sqrt(1 - cos([0, 1]))) == 0 and lo(log(exp([1e-300, 1]))) == 0 and lo(exp([-900, 0])) == 0",
        "abs([-3, 2]) == [0, 3] and min([1, 5], [2, 4]) == [1, 4] and max([1, 5], 3) == [3, 5]",
        'kind(sqrt(grey(1, 4))) == "grey"',
    ],
)
def test_exact_results_stay_exact(claim):
    assert fz.evaluate(claim)
