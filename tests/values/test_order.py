import numpy as np
import pytest

import fuzzylang as fz
from tests.values.oracle import random_number


@pytest.mark.parametrize("seed", range(12))
def test_degrees_against_the_definition(seed):
    generator = np.random.default_rng(seed)
    a, b = random_number(generator), random_number(generator)
    z = np.linspace(-7, 8, 300_001)

    def possibly_below(x, y):
        return np.minimum(np.maximum.accumulate(x.membership(z)), y.membership(z)).max()

    for source in "a <= b", "a < b", "exp(a) <= exp(b)":
        degree = fz.evaluate(source, a=a.value(), b=b.value())
        assert degree.possibility == pytest.approx(possibly_below(a, b), abs=1e-3)
        assert degree.necessity == pytest.approx(1 - possibly_below(b, a), abs=1e-3)


@pytest.mark.parametrize(
    ("source", "possibility", "necessity"),
    [
        ("[90, 100] <= 100", 1, 1),
        ("[90, 100] < 100", 1, 0),
        ("[90, 100] >= 100", 1, 0),
        ("[90, 100] > 100", 0, 0),
        ("tri(1, 2, 3) <= 3", 1, 1),
        ("tri(1, 2, 3) < 3", 1, 1),
        ("tri(1, 2, 3) < 2", 1, 0),
        ("tri(2, 2, 3) < 2", 0, 0),
        ("tri(0.1, 0.7, 0.9) >= 0.1", 1, 1),
        ("tri(1, 2, 3)^2 < 4", 1, 0),
        ("tri(1, 2, 3)^2 < 9", 1, 1),
        ("tri(1, 2, 3)^2 > 6.25", 0.5, 0),
        ("max(tri(-3, 1, 2), 0) <= 0", 0.75, 0),
        ("max(tri(-3, 1, 2), 0) < 0", 0, 0),
        ("min(tri(0, 3, 4), 1) < 1", 1 / 3, 0),
        ("ifn(2; 1; 5) > 3.5", 0, 0),
        ("not tri(0, 4, 5) < 1", 1, 0.75),
    ],
)
def test_edges(source, possibility, necessity):
    degree = fz.evaluate(source)
    assert (degree.possibility, degree.necessity) == pytest.approx((possibility, necessity), abs=1e-15, rel=0)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("fuzzy(5; 1, 2) == tri(4, 5, 7)", True),
        ("[1, 2] == trap(1, 1, 2, 2) and grey(3, 3) == 3 and ifn(1; 2; 2) == fuzzy(1; 2)", True),
        ("ifn(1; 2; 3) == fuzzy(1; 2)", False),
        ('fuzzy(1; 2) == fuzzy(1; 2; shape = "cosine")', False),
        ("tri(1, 2, 3) * tri(1, 2, 3) == tri(1, 4, 9)", False),
        ("tri(1, 2, 3) * tri(2, 3, 5) == tri(2, 3, 5) * tri(1, 2, 3)", True),
        ("[1, 2] == missing", None),
        ("{[1, 2], missing, 3} != 3", [True, None, False]),
        ("{1, missing, 3} < 2", [True, None, False]),
        ('{"2013-05-02", missing, "2014-01-01"} < "2013-12-31"', [True, None, False]),
        ('{"a", 1, missing} == "a"', [True, False, None]),
        ("true == 1", True),
        ("([1, 2] < 3) == true", True),
        ('record(a = {1, missing}, b = "x") == record(b = "x", a = {1, missing})', True),
        ('record(a = 1) == record(a = "1")', False),
        ("table(a = {1, 2}) != table(a = {1, 3})", True),
        ("{record(a = [1, 2]), record(a = 2)} == record(a = 2)", [False, True]),
        ("sin == cos", False),
        ("false and missing", False),
        ("missing or true", True),
        ("{true, false, missing} and missing", [None, False, None]),
        ("not {true, missing}", [False, None]),
        ("[1, 2] < 3 and {[1, 2], [4, 5]} > 3", [False, True]),
    ],
)
def test_truth_values(source, expected):
    result = fz.evaluate(source)
    assert result.tolist() == expected if isinstance(expected, list) else result is expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('1 == "1"', "cannot compare a number with text"),
        ("record(a = 1) < record(a = 2)", "cannot compare a record"),
        ("{[1, 2], [1, 5]} < 3 and true", "row 2: this comparison is neither"),
        ("1 and true", "expected true or false, but got a number"),
        ("assert missing", "`missing`"),
        ("assert {true, true}", "one truth value"),
        ("{1, 2} < {1, 2, 3}", "different lengths"),
        ("{[1, 2] < 3, [1, 2]}", "cannot mix degrees"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)
