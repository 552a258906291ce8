import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz
from tests.library.functions.plain import plain


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("len({})", 0),
        ('len("产量")', 2),
        ("len(table(x = 1:3, y = 0))", 3),
        ("lag({1, 2, 3})", [None, 1, 2]),
        ("lag({1, 2, 3}, 0)", [1, 2, 3]),
        ("lag({1, 2}, 1e18)", [None, None]),
        ("lag({})", []),
        ('lag({"a", "b"})', [None, "a"]),
        ("lag({true, false})", [None, True]),
        ("lag({[1, 2], [3, 4]})", [None, (1, 2)]),
        ("diff({1, 4, missing, 16, 25})", [None, 3, None, None, 9]),
        ("diff({[1, 2], [3, 5]})", [None, (1, 4)]),
        ("sort({3, missing, 1, 2})", [1, 2, 3, None]),
        ("sort({3, missing, 1, 2}, descending = true)", [3, 2, 1, None]),
        ('sort({"b", missing, "a"})', ["a", "b", None]),
        ("sort({[0, 10], missing, [2, 3]})", [(2, 3), (0, 10), None]),
        ("order({tri(0, 1, 11), tri(1, 2, 3)})", [2, 1]),
        ('sort({"x", "y", "z"}, {3, 1, 2})', ["y", "z", "x"]),
        ('sort(table(a = {2, 1, 2}, b = {9, 8, 7}), {"a", "b"})', {"a": [1, 2, 2], "b": [8, 7, 9]}),
        ('d = table(a = {"z", "y"}, b = 1:2); sort(d, d.a).b', [2, 1]),
        ("head(1:10)", [1, 2, 3, 4, 5, 6]),
        ("head(1:2, 5)", [1, 2]),
        ("tail(1:3, 0)", []),
        ("tail(table(x = 1:3), 2)", {"x": [2, 3]}),
        ("join({1}, 2, {}, {[3, 4]})", [(1, 1), (2, 2), (3, 4)]),
        ('join({}, "a", missing)', ["a", None]),
        ("join()", []),
        ("repeat([1, 2], 2)", [(1, 2), (1, 2)]),
        ("repeat({1, 2}, 2)", [1, 2, 1, 2]),
        ('repeat("a", 0)', []),
        ("linspace(0, 1, 11)", [k / 10 for k in range(11)]),
        ("linspace(-1e308, 1e308, 3)", [-1e308, 0, 1e308]),
        ("linspace(5, 9, 1)", [5]),
        ("ismissing({[1, 2], missing})", [False, True]),
        ('ismissing("")', False),
        ('ifelse({true, false, missing}, "a", "b")', ["a", "b", None]),
        ("ifelse({false, true, true}, [0, 1], 1:3)", [(1, 1), (0, 1), (0, 1)]),
        ("ifelse(false, 1:2, 0)", [0, 0]),
        ("ifelse(missing, 1, 2)", None),
        ("ifelse([1, 2] < 3, 1, 2)", 1),
    ],
)
def test_results(source, expected):
    assert plain(source) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("len(3)", "must be a list"),
        ("lag(1:3, -1)", "at least 0"),
        ("head(1:3, 1.5)", "whole number"),
        ("sort(1:3, 1:2)", "has length 2"),
        ('sort(table(x = 1:3), "y")', "no column `y`"),
        ('sort({1, "a"})', "has no order"),
        ("join(table(x = 1), table(x = 2))", "for lists, not tables"),
        ("repeat(1:10, 1e13)", "the limit is"),
        ("linspace(0, 1, 1e13)", "the limit is"),
        ("ifelse({true, false}, 1:3, 0)", "different lengths"),
        ("ifelse([1, 3] < 2, 1, 0)", "possibility"),
    ],
)
def test_errors(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)


@given(st.lists(st.integers(-3, 3)), st.booleans())
def test_order_is_stable_in_both_directions(numbers, descending):
    expected = sorted(range(1, len(numbers) + 1), key=lambda row: numbers[row - 1], reverse=descending)
    assert plain("order(x, descending = down)", x=np.array(numbers, dtype=float), down=descending) == expected
