from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzzylang.display.numbers import distinct, number, numbers

FLOATS = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (3.0, 6, "3"),
        (-0.0, 6, "0"),
        (1 / 3, 6, "0.333333"),
        (2 / 3, 2, "0.67"),
        (1234567.89, 6, "1234568"),
        (123456789012345.0, 3, "123456789012345"),
        (999999.7, 6, "1000000"),
        (1.23456789e15, 6, "1.23457e15"),
        (0.0001, 6, "0.0001"),
        (2.5e-5, 6, "2.5e-5"),
        (1e-100, 6, "1e-100"),
        (9.3, 16, "9.3"),
        (0.1 + 0.2, 17, "0.30000000000000004"),
        (1e22, None, "1e22"),
    ],
)
def test_number(value, digits, text):
    assert number(value, digits) == text


@given(st.lists(FLOATS, max_size=5))
def test_full_precision_reads_back_exactly(values):
    assert [float(text) for text in numbers(np.array(values, dtype=float))] == values
    assert [float(number(each)) for each in values] == values


@given(FLOATS, st.integers(1, 15))
def test_the_error_is_at_most_half_of_the_last_digit(value, digits):
    exact = Decimal(value)
    unit = Decimal(10) ** (exact.adjusted() - digits + 1)
    if abs(value) < 1e15:
        unit = min(unit, Decimal(1))
    text = number(value, digits)
    assert float(text) == value or abs(Decimal(text) - exact) <= unit / 2


@given(FLOATS, st.integers(1, 17))
def test_neighbouring_floats_are_told_apart_in_order(value, digits):
    pair = tuple(sorted((value, float(np.nextafter(value, 1 if value <= 0 else 0)))))
    lo, hi = distinct(pair, digits)
    assert Decimal(lo) < Decimal(hi)
