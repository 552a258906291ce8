import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from tests.library.functions.plain import plain


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('table(x = 1:2, name = "a")', {"x": [1, 2], "name": ["a", "a"]}),
        ("table(x = 1)", {"x": [1]}),
        ("table(records = 1:2)", {"records": [1, 2]}),
        ("table({record(a = 1, b = [0, 1]), record(b = 2, a = 3)})", {"a": [1, 3], "b": [(0, 1), (2, 2)]}),
        ("table({})", {}),
        ("columns(record(b = 1, a = 2))", ["b", "a"]),
        ("stack(table(), table(x = 1, y = 2), record(y = 4, x = 3))", {"x": [1, 3], "y": [2, 4]}),
        ("stack({table(x = 1:k) for k in 0:2})", {"x": [1, 1, 2]}),
        ('stack(table(x = missing), table(x = "a"))', {"x": [None, "a"]}),
        (
            'f(g) = record(n = len(g)); group(table(k = {"b", missing, "a", "b", missing}), "k", f)',
            {"k": ["b", None, "a"], "n": [2, 2, 1]},
        ),
        (
            'f(g) = tail(g, 1); group(table(x = 1:3, k = {7, 8, 7}), "k", f)',
            {"k": [7, 8], "x": [3, 2]},
        ),
        ('f(g) = record(x = cumsum(g.x)); group(table(k = {1, 2, 1}, x = 1:3), "k", f).x', [1, 4, 2]),
        ('f(g) = record(n = 1); group(table(k = {}), "k", f)', {"k": []}),
        ('merge(table(k = 1:2, x = 3), table(k = 2:3, x = 4), "k")', {"k": [2], "x_a": [3], "x_b": [4]}),
        ('len(merge(table(k = {missing, "a"}), table(k = {missing, "b"}), "k"))', 0),
        ('year({"2013-05-02", missing, "2014-01", "2015-12-31 23:59:00"})', [2013, None, 2014, 2015]),
        ('month("2013-05-02")', "2013-05"),
        ("month(missing)", None),
    ],
)
def test_results(source, expected):
    assert plain(source) == expected


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("table(x = 1:2, y = 1:3)", "column `y` has length 3"),
        ("table(1:3)", "named columns or a list of records"),
        ("table({record(a = 1), record(b = 1)})", "record 2 has the field `b`"),
        ('stack(table(x = 1), table(x = "a"))', "would mix numbers and text"),
        ('group(table(k = 1:2), "k", len)', "must return a record or a table"),
        ('f(g) = record(x = 1 / (g.k[1] - 2)); group(table(k = 1:2), "k", f)', "where `k` is 2"),
        ('f(g) = record(k = 0); group(table(k = 1:2), "k", f)', "differs from the key"),
        ('group(table(k = [1, 2]), "k", head)', "holds intervals"),
        ('merge(table(k = 1), table(k = "1"), "k")', "numbers in one table and text in the other"),
        ('d = table(k = repeat(1, 1e5)); merge(d, d, "k")', "10,000,000,000 elements"),
        ('year({"2013-05-02", "2013-02-30"})', 'row 2: "2013-02-30" is not a date'),
        ("month(2013)", "must be a date"),
    ],
)
def test_errors(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)


rows = st.lists(st.tuples(st.integers(0, 2), st.sampled_from("ab")), max_size=12)


def as_table(keys, name):
    numbers, texts = np.array([key[0] for key in keys], dtype=float), [key[1] for key in keys]
    return fz.evaluate(f"table(n = n, t = t, {name} = 1:len(n))", n=numbers, t=texts)


@settings(max_examples=50)
@given(rows, rows)
def test_merge_matches_two_nested_loops(first, second):
    merged = plain('merge(a, b, {"n", "t"})', a=as_table(first, "i"), b=as_table(second, "j"))
    expected = [(i, j) for i, a in enumerate(first, 1) for j, b in enumerate(second, 1) if a == b]
    assert list(zip(merged["i"], merged["j"], strict=True)) == expected


@settings(max_examples=50)
@given(rows.filter(bool))
def test_group_matches_a_dictionary(keys):
    totals = {}
    for row, key in enumerate(keys, 1):
        totals[key] = totals.get(key, 0) + row
    grouped = plain('f(g) = record(total = sum(g.i)); group(d, {"n", "t"}, f)', d=as_table(keys, "i"))
    assert list(zip(*grouped.values(), strict=True)) == [(*key, total) for key, total in totals.items()]


def test_daily_prices_become_monthly_intervals(tmp_path):
    lines = ["date,ticker,price", "2013/5/2,A,3", "2013/5/2,B,9", "2013/5/31,A,1", "2013/6/3,A,4"]
    (tmp_path / "prices.csv").write_text("\n".join(lines), encoding="utf-8")
    monthly = fz.Session(files=tmp_path).run("""
        d = load("prices.csv")
        d.month = month(d.date)
        span(days) = record(price = hull(days.price))
        group(d, {"ticker", "month"}, span)
    """)
    assert plain("d", d=monthly) == {
        "ticker": ["A", "B", "A"],
        "month": ["2013-05", "2013-05", "2013-06"],
        "price": [(1, 3), (9, 9), (4, 4)],
    }


def test_a_stray_word_stays_an_error_through_stack_and_merge(tmp_path):
    lines = ["k,x", *(f"{k},{k}" for k in range(20)), "20,oops"]
    (tmp_path / "d.csv").write_text("\n".join(lines), encoding="utf-8")
    session = fz.Session(files=tmp_path)
    session.run('d = load("d.csv"); both = merge(stack(d, table(k = 0, x = 1)), table(k = 0:20), "k")')
    assert session.run("len(both.k)") == 22
    with pytest.raises(fz.Error, match="oops"):
        session.run("both.x")
