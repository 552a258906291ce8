"""Sorting, joining and choosing rows, against the same done element by element in Python."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.values import gathering, lists

KEYS = st.none() | st.integers(0, 4).map(float)
KINDS = [
    "x",
    "x ± 1",
    "fuzzy(x; 1)",
    'fuzzy(x; 1, 2, shape = "cosine")',
    "fuzzy(x; 1) * tri(1, 2, 3)",
    "ifn(x; 1; 2)",
]


def texts(values):
    return [repr(each) for each in lists.elements(values)]


@given(st.lists(KEYS | st.sampled_from("ab"), max_size=8) | st.lists(KEYS, max_size=8))
def test_groups_are_numbered_by_first_appearance(items):
    distinct = list(dict.fromkeys(items))
    codes, first_rows = lists.factorize(lists.make_list(items))
    assert codes.tolist() == [distinct.index(each) for each in items]
    assert first_rows.tolist() == [items.index(each) for each in distinct]


@given(st.lists(KEYS, max_size=6), st.lists(KEYS, max_size=6) | st.lists(KEYS, unique=True))
def test_merge_is_every_matching_pair(a, b):
    source = 'merge(table(key = a, i = 1:len(a)), table(key = b, j = 1:len(b)), "key")'
    merged = fz.evaluate(source, a=a, b=b)
    pairs = [(i, j) for i, p in enumerate(a, 1) for j, q in enumerate(b, 1) if p is not None and p == q]
    assert list(zip(merged["i"], merged["j"], strict=True)) == pairs


@given(st.lists(st.tuples(KEYS, KEYS), min_size=1, max_size=9), st.booleans())
def test_order_is_stable_with_missing_last(rows, descending):
    def key(place):
        return [np.inf if each is None else -each if descending else each for each in rows[place - 1]]

    a, b = zip(*rows, strict=True)
    found = fz.evaluate("order(table(a = a, b = b), descending = down)", a=a, b=b, down=descending)
    assert found.tolist() == sorted(range(1, len(rows) + 1), key=key)


@given(st.lists(KEYS, min_size=1, max_size=7), st.sampled_from(KINDS), st.integers(0, 8))
def test_lag_moves_each_element(x, kind, k):
    before = texts(fz.evaluate(kind, x=x))
    assert texts(fz.evaluate(f"lag({kind}, k)", x=x, k=k)) == (["None"] * k + before)[: len(x)]


@given(st.lists(KEYS, min_size=1, max_size=7), st.sampled_from(KINDS))
def test_ifelse_chooses_each_element(x, kind):
    yes, no = fz.evaluate(kind, x=x), fz.evaluate(kind, x=x[::-1])
    rows = zip(x, texts(yes), texts(no), strict=True)
    expected = ["None" if each is None else first if each > 1 else second for each, first, second in rows]
    assert texts(fz.evaluate("ifelse(x > 1, yes, no)", x=x, yes=yes, no=no)) == expected


@given(st.lists(st.integers(0, 9), min_size=1, max_size=20))
def test_running_totals_come_in_order(x):
    totals = fz.evaluate("cumsum(fuzzy(x; 1, 2))", x=x)
    assert totals.hi.tolist() == np.cumsum(np.add(x, 2)).tolist()


@settings(max_examples=50)
@given(st.lists(st.tuples(st.sampled_from([*KINDS, "missing", '"a"']), st.integers(1, 5)), max_size=4))
def test_gathering_in_blocks_changes_nothing(runs):
    items = [fz.evaluate(kind, x=place) for kind, count in runs for place in range(count)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gathering, "BLOCK", 2)
        found, expected = gathering.gathered(items), lists.make_list(items)
    assert type(found) is type(expected)
    assert fz.to_json(fz.evaluate('{lo(v) for v in x if kind(v) != "text"}', x=found)) == fz.to_json(
        [None if each is None else getattr(each, "lo", each) for each in items if type(each) is not str]
    )
    assert list(map(type, lists.elements(found))) == list(map(type, lists.elements(expected)))


def test_a_long_comprehension_keeps_its_order_and_refuses_lists():
    assert fz.evaluate("{tri(k, k, 2 * k) for k in 1:600}").hi.tolist() == list(range(2, 1201, 2))
    with pytest.raises(fz.Error, match="do not nest"):
        fz.evaluate("f(k) = ifelse(k < 512, 1, 2); {tri(1, 2, 3) * (1:f(k)) for k in 1:600}")


def test_expected_values_of_a_long_list():
    x = np.arange(70_000.0)
    assert np.array_equal(fz.evaluate("expected(fuzzy(x; 1, 5))", x=x), x + 1)


def test_a_group_is_a_table_like_any_other():
    source = """d = table(key = {1, 2, 1}, x = {3, 4, 5} ± 1)
        function kept(rows); rows.x[1] = 0; return record(both = {rows, rows[1]}, n = len(rows)); end
        whole(rows) = record(rows = rows)
        """
    rows = fz.evaluate(source + 'group(d, "key", whole).rows[1]')
    assert pickle.loads(pickle.dumps(rows))["x"].lo.tolist() == rows["x"].lo.tolist() == [2, 4]
    assert fz.evaluate(source + 'group(d, "key", kept).n').tolist() == [2, 2, 1, 1]
