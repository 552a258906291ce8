import statistics

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from tests.library.functions.plain import plain


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("sum({})", 0),
        ("sum({1, missing})", None),
        ("sum({1, missing}, skip = true)", 1),
        ("sum({1, 5, 7} > 2)", 2),
        ("sum({[1, 2], [5, 6], [7, 9]} > 3)", 2),
        ("sum({[1, 2], [3, 4]})", (4, 6)),
        ("sum({fuzzy(1; 1), fuzzy(2; 3)}) == fuzzy(3; 4)", True),
        ("(sum({fuzzy(1; 1), fuzzy(2; 3)}) under drastic) == fuzzy(3; 3)", True),
        ("(mean({fuzzy(1; 1), fuzzy(3; 4)}) under drastic) == fuzzy(2; 2)", True),
        ("mean({})", None),
        ("mean({true, false, missing}, skip = true)", 0.5),
        ("mean({1e308, 1e308})", 1e308),
        ("median({1e308, 1e308})", 1e308),
        ("median({[1, 2], [0, 9], [4, 5]})", (1, 5)),
        ("kind(median({grey(1, 2), grey(3, 4)}))", "grey"),
        ("median({1, missing})", None),
        ("std({1})", None),
        ("std(repeat(0.1, 7))", 0),
        ("std({-1e300, 0, 1e300})", 1e300),
        ("cumsum({1, missing, 2})", [1, None, None]),
        ("cumsum({1, missing, 2}, skip = true)", [1, None, 3]),
        ("cumsum({missing, [1, 2]})", [None, None]),
        ("all({})", True),
        ("any({})", False),
        ("all({true, missing})", None),
        ("all({false, missing})", False),
        ("any({true, missing})", True),
        ("any({false, missing}, skip = true)", False),
        ("all({[1, 2], [3, 4]} < 5)", True),
    ],
)
def test_results(source, expected):
    assert plain(source) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('sum({"a"})', "not a list of text"),
        ("sum({1e308, 1e308})", "too large"),
        ("sum({[1, 2], [2, 6]} > 3)", "row 2"),
        ("cumsum({1, 1e308, 1e308})", "row 3"),
        ("cumsum({1, 2, 3, 1e308, 1e308} ± 1)", "row 5: the running total"),
        ("std({[1, 2], [3, 4]})", "not defined for a list of intervals"),
        ("median({tri(1, 2, 3)})", "not defined for a list of fuzzy"),
        ("all({1, 2})", "number"),
    ],
)
def test_errors(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)


@given(st.lists(st.integers(-(10**6), 10**6), min_size=2), st.sampled_from([0, 1e12]))
def test_statistics_match_the_standard_library(numbers, origin):
    x = [origin + each for each in numbers]
    expected = [statistics.mean(x), statistics.median(x), statistics.stdev(x)]
    assert plain("{mean(x), median(x), std(x)}", x=np.array(x)) == pytest.approx(expected, rel=1e-12)


@settings(max_examples=40)
@given(st.lists(st.integers(0, 9), min_size=1, max_size=40))
def test_running_totals_follow_the_t_norm(spreads):
    spreads = np.array(spreads, dtype=float)
    for tnorm, combine in ("min", np.add), ("drastic", np.maximum):
        totals = fz.evaluate(f"cumsum(fuzzy(1; s)) under {tnorm}", s=spreads)
        assert (totals.support[1] == np.arange(len(spreads)) + 1 + combine.accumulate(spreads)).all()
