"""A compiled expression works on long lists of intervals in blocks, and a script on the whole."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.values.ranges.outward import BLOCK

COUNT = BLOCK + 1000
terms = st.sampled_from(["a", "b", "x", "(-a)", "0.1", "one"])


def variables(seed):
    lo, width, x = np.random.default_rng(seed).uniform([[-3], [0], [1]], 9, (3, COUNT))
    lo[::7], x[-3] = lo[::7].round(), np.nan
    return {"a": fz.interval(lo, lo + width), "b": fz.grey(x, x + 1), "x": x, "one": fz.interval(1, 2)}


@settings(max_examples=15)
@given(
    st.integers(0, 99), terms, terms, st.sampled_from("+-*"), st.sampled_from(["/ b", "* x", "- a", "^ 2"])
)
def test_blocks_give_the_same_ends(seed, first, second, symbol, last):
    source, values = f"(a + {first} {symbol} {second}) {last}", variables(seed)
    found, expected = fz.compile(source)(**values), fz.evaluate(source, **values)
    assert type(found) is type(expected)
    assert np.array_equal(found.support, expected.support, equal_nan=True)


def test_other_results_and_errors_are_those_of_the_whole():
    values = variables(0)
    assert len(fz.compile("a < b")(**values).possibility) == COUNT
    with pytest.raises(fz.Error, match=f"row {COUNT}: division by zero"):
        fz.compile("a / x")(a=values["a"], x=np.arange(COUNT)[::-1])
    with pytest.raises(fz.Error, match="different lengths"):
        fz.compile("a + x")(a=values["a"], x=np.ones(COUNT + 1))
