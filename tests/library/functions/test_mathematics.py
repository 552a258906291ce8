from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("round({0.5, 1.5, 2.5, -2.5, 0.49999999999999994, missing})", [1, 2, 3, -3, 0, np.nan]),
        ("round({2.675, 1.005, 1e308, 1e-300}, 2)", [2.68, 1.01, 1e308, 0]),
        ("{round(1250, -2), round(0.1, 300), round(missing)}", [1300, 0.1, np.nan]),
        ("{floor(-2.5), ceil(-2.5), floor(missing)}", [-3, -2, np.nan]),
        ("mod({7, -1, missing}, 3)", [1, 2, np.nan]),
        ("{mod(7, -3), mod(missing, 3)}", [-2, np.nan]),
        ("min({3, 1, missing}, 2)", [2, 1, np.nan]),
        (
            "{max({3, 9, 4}), max({1, missing}), max({1, missing}, skip = true), min(1:0), min(5)}",
            [9, np.nan, 1, np.nan, 5],
        ),
    ],
)
def test_numbers(source, expected):
    np.testing.assert_array_equal(fz.evaluate(source), expected)


@given(st.integers(-(10**12), 10**12), st.integers(0, 6), st.integers(-3, 6))
def test_rounding_follows_the_written_digits(whole, places, digits):
    written = Decimal(whole * 5).scaleb(-places)
    expected = float(written.quantize(Decimal(1).scaleb(-digits), ROUND_HALF_UP))
    assert fz.evaluate("round({x}, n)[1]", x=float(written), n=digits) == expected
    assert fz.evaluate("round(x, n)", x=float(written), n=digits) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("mod(1, {1, 0})", "row 2: the remainder"),
        ("round([1, 2])", "must be a number"),
        ("round(1.7e308, -308)", "too large"),
        ("min(1, 2, 3)", "two values, or one list"),
        ("max(1, 2, skip = true)", "one list"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)
