"""The values as Python objects."""

import copy
import json
import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.values.tnorms import parse_tnorm
from fuzzylang.values.uncertain.encoding import from_plain, to_plain

SOURCES = [
    "[0.1, 0.3]",
    "{grey(1, 2), missing}",
    "tri(0.1, 0.7, 2.9)",
    'ifn({1, missing}; 1, 2; 3, 4; shape = {"cosine", "gaussian"})',
    "tri(1, 2, 3) / tri(2, 3, 5) under drastic",
    "(ifn({5, missing}; 1; 2) * tri(1, 2, 3) + tri(0, 1, 2)) under yager(2.5)",
    '{tri(1, 2, 3)^2, 1, missing, fuzzy(1; 1; shape = "cosine")}',
    "x = fuzzy(1:20; 1)^2\n(x - mean(x))[2:3]",
    "extend(abs, tri(-1, 0.3, 1))",
]


def through_json(value):
    return from_plain(json.loads(json.dumps(to_plain(value), allow_nan=False)))


@pytest.mark.parametrize("trip", [lambda x: pickle.loads(pickle.dumps(x)), copy.deepcopy, through_json])
@pytest.mark.parametrize("source", SOURCES)
def test_round_trips_lose_nothing(source, trip):
    value = fz.evaluate(source)
    back = trip(value)
    assert (type(back), repr(back)) == (type(value), repr(value))
    levels = [0, 0.123, 0.9, 1]
    for part in "mu", "wide":
        np.testing.assert_array_equal(
            getattr(back, part, back).cuts(levels), getattr(value, part, value).cuts(levels)
        )
    assert repr(trip(value < 2)) == repr(value < 2)


@cache
def plain_text(source):
    return json.dumps(to_plain(fz.evaluate(source)))


@given(st.sampled_from(SOURCES), st.data())
def test_damaged_plain_data_is_refused_or_usable(source, data):
    plain = json.loads(plain_text(source))
    holder, key = {"all": plain}, "all"
    while isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 9)):
        holder = holder[key]
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    holder[key] = data.draw(st.sampled_from([None, -1, 0, 3, 1e308, "+", "sqrt", "product", [], [1], {}]))
    try:
        value = from_plain(plain)
    except fz.Error:
        return
    assert (np.isfinite(value.cuts([0, 0.5, 1])) | value.missing).all()


def test_operators_and_ufuncs_act_as_the_language_does():
    a, b = fz.tri(1, 2, 3), fz.interval([1, 2], [3, 5])
    pairs = {
        "2 * a - b / 4": 2 * a - b / 4,
        "1 / a + 2^a - a^2": 1 / a + 2**a - a**2,
        "{1, 2} * a + {3, 4}": np.array([1, 2]) * a + [3, 4],
        "{1, 2} - b": pd.Series([1, 2]) - b,
        "exp(-a) + sqrt(abs(b))": np.exp(-a) + np.sqrt(abs(b)),
        "max(log(b), sin(a))": np.maximum(np.log(b), np.sin(a)),
        "sum(b) + 3 * min(b)": np.sum(b) + np.float64(3) * np.min(b),
        "b[1] + b[2]": sum(b),
    }
    for source, result in pairs.items():
        assert np.all(fz.evaluate(source, a=a, b=b) == result), source
    with fz.tnorm("drastic"):
        assert a + a == fz.fuzzy(4, 1)


def test_comparisons():
    a, b = fz.tri(1, 2, 3), fz.interval([1, 4], [3, 5])
    assert (a > 2.5).possibility == 0.5
    assert a < 4 and not a > 4 and a != "text"
    assert list(b[b > 3.5]) == [fz.interval(4, 5)]
    assert ((b > 0) & ~(b > 3.5)).tolist() == [True, False]
    with pytest.raises(fz.Error, match="neither certainly true"):
        bool(a > 2.5)


def test_attributes():
    x = fz.ifn(6, left=3, right=1, nu_left=4, nu_right=2)
    assert (x.lo, x.hi, x.center, x.width, x.radius, x.core) == (3, 7, 6, 4, 2, (6, 6))
    assert (x.cuts(0.5), x.wide.cuts(0.5)) == ((4.5, 6.5), (4, 7))
    assert all(type(each) is float for each in (*(x * x).support, *np.exp(x).core, *x.cuts(1)))
    rows = fz.interval([1, None, 3], 4)
    assert (len(rows), rows[1], rows[-1], rows[[2, 0]].lo.tolist()) == (3, None, fz.interval(3, 4), [3, 1])
    assert rows.cuts([0, 1])[0].shape == (2, 3)


@pytest.mark.parametrize(
    "misuse", [np.tan, lambda x: x + "a", lambda x: x.cuts(2), lambda x: np.ones(2).__iadd__(x), bool]
)
def test_misuse_is_our_error(misuse):
    with pytest.raises(fz.Error):
        misuse(fz.tri(1, 2, 3))


def test_tnorms_by_text():
    assert [parse_tnorm(each).text for each in (" min ", "yager( p = 2.0 )", "frank(1e-3)")] == [
        "min",
        "yager(2)",
        "frank(0.001)",
    ]
    for wrong in "yager", "yager(-1)", "min(2)", "prodct", "hamacher(1e999)", "frank(p = 2)":
        with pytest.raises(fz.Error):
            parse_tnorm(wrong)
