import datetime
import pickle
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy as np
import pandas
import polars
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz

COLUMNS = {
    "n": [1, None, 3],
    "x": [0.5, None, 1.5],
    "name": ["a", None, "产量"],
    "ok": [True, None, False],
    "day": [datetime.date(2013, 5, 2), None, datetime.date(2013, 5, 4)],
}


@pytest.mark.parametrize(
    "make",
    [dict, pandas.DataFrame, lambda d: pandas.DataFrame(d).convert_dtypes(), polars.DataFrame, pyarrow.table],
    ids=["dict", "pandas", "pandas with NA", "polars", "pyarrow"],
)
def test_data_frames(make):
    assert fz.to_json(make(COLUMNS)) == (
        '{"type": "table", "columns": {"n": [1.0, null, 3.0], "x": [0.5, null, 1.5], '
        '"name": ["a", null, "\\u4ea7\\u91cf"], "ok": [true, null, false], '
        '"day": ["2013-05-02", null, "2013-05-04"]}}'
    )


def test_a_table_goes_to_pandas_and_back():
    table = fz.evaluate('table(x = {1, missing}, y = {[1, 2], [3, 4]}, name = {"a", missing})')
    assert fz.to_json(table.to_pandas()) == fz.to_json(table)


@pytest.mark.parametrize(
    ("given_value", "expected"),
    [
        (3, "3.0"),
        (np.float32(0.5), "0.5"),
        (Decimal("1.25"), "1.25"),
        (np.True_, "true"),
        (float("nan"), "null"),
        (pandas.NA, "null"),
        (range(2), "[0.0, 1.0]"),
        (np.ma.array([1, 2], mask=[True, False]), "[null, 2.0]"),
        (np.array(["2020-01-02", "NaT"], dtype="datetime64[ns]"), '["2020-01-02", null]'),
        (pandas.Series(["a", "b"], dtype="category"), '["a", "b"]'),
        (pandas.Index([2020, 2021]), "[2020.0, 2021.0]"),
        (pyarrow.array([1, None]), "[1.0, null]"),
        (pandas.Series(pandas.period_range("2020-12", periods=2, freq="M")), '["2020-12", "2021-01"]'),
        ({"a": 1, "b": [2]}, '{"a": 1.0, "b": [2.0]}'),
    ],
)
def test_python_values(given_value, expected):
    assert fz.to_json(fz.evaluate("x", x=given_value)) == expected


@pytest.mark.parametrize(
    "value",
    [np.inf, 10**400, [1, np.inf], [[1], [2]], np.ones((2, 2)), 1j, open, b"a", {1}, np.timedelta64(1, "D")],
)
def test_what_has_no_meaning_is_refused(value):
    with pytest.raises(fz.Error, match=r"^in `x`, "):
        fz.evaluate("x", x=value)


def test_values_come_back_as_python_values():
    record = fz.evaluate("record(n = 1, x = {1, missing}, gone = missing)")
    assert (type(record.n), record["gone"]) == (float, None)
    assert np.array_equal(record.x, [1, np.nan], equal_nan=True)
    with pytest.raises(TypeError):
        record["n"] = 2


def test_arrays_are_not_shared_with_the_caller():
    session, array = fz.Session(), np.array([1.0, 2.0])
    session["x"], intervals = array, fz.interval(array, 5)
    array[0] = session["x"][1] = session.run("x")[1] = 9
    assert session.run("sum(x)") == 3
    assert fz.evaluate("sum(lo(v))", v=intervals) == 3


def test_what_a_value_holds_cannot_be_written_to():
    model = fz.evaluate("m = regress ({1, 3, 4} ± 1) ~ (1:3)")
    forecast, table = fz.evaluate("forecast 1:5"), fz.evaluate("table(a = 1:2)")
    for array in (model.coef.center, model.fitted.lo, forecast.forecast, table["a"]):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 9
    frame = table.to_pandas()
    frame.loc[0, "a"] = 9
    assert (list(table), table["a"][0]) == (["a"], 1)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: fz.fuzzy(5, 1, 2),
        lambda: fz.ifn(6, 3, 1, 4, 2),
        lambda: fz.compile("1", limits=5),
        lambda: fz.Session(limits=fz.Limits(seconds="5")),
        lambda: fz.evaluate(b"1"),
        lambda: fz.Session(files="no such folder"),
    ],
)
def test_misuse_is_an_error_of_ours(misuse):
    with pytest.raises(fz.Error):
        misuse()


def test_constructors_operators_and_tnorm():
    a, b = (
        fz.ifn(6, left=3, right=1, nu_left=4, nu_right=2),
        fz.ifn(4, left=1, right=2, nu_left=2, nu_right=3),
    )
    with fz.tnorm("drastic"):
        assert repr(a * b) == repr(fz.evaluate("a * b", a=a, b=b)) == "ifn(24; 12, 12; 16, 18)"
    assert repr(fz.fuzzy(5, 1) + fz.tri(0, 1, 3)) == "fuzzy(6; 2, 3)"
    assert repr(np.sqrt(fz.interval([1, 4], [4, 9]))) == "{[1, 2], [2, 3]}"
    assert repr(fz.literal("5 ± 0.5")) == "[4.5, 5.5]"
    with pytest.raises(fz.Error, match="either `spread`"):
        fz.fuzzy(5, 1, left=2)


def test_an_error_has_its_place():
    with pytest.raises(fz.Error) as caught:
        fz.evaluate("total = 1\n2 * totl")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column, error.hint) == (2, 5, "did you mean `total`?")
    assert error.message == "no variable named `totl`"


def test_compiled_expression():
    margin = pickle.loads(pickle.dumps(fz.compile("price * volume - abs(cost) + 0 * pi", tnorm="drastic")))
    assert margin.variables == ("price", "volume", "cost")
    assert margin(price=2, volume=[3, 4], cost=1).tolist() == [5, 7]
    assert repr(margin(price=fz.fuzzy(2, 1), volume=fz.fuzzy(3, 1), cost=1)) == "fuzzy(5; 3)"
    with pytest.raises(fz.Error, match="no value is given for `cost`"):
        margin(price=1, volume=1, costs=1)
    with pytest.raises(fz.Error, match="one expression"):
        fz.compile("x = 1")


NUMBERS = st.floats() | st.integers() | st.booleans() | st.none() | st.sampled_from([0.0, 1.0, 10**400])
FORMULA = "-a * b + c / a ^ 2 > b"


def outcome(work):
    try:
        return work()
    except fz.Error as error:
        return error.message


@given(a=NUMBERS, b=NUMBERS, c=NUMBERS)
def test_the_quick_way_for_numbers_changes_no_answer(a, b, c):
    compiled = outcome(lambda: fz.compile(FORMULA)(a=a, b=b, c=c))
    assert compiled == outcome(lambda: fz.evaluate(FORMULA, a=a, b=b, c=c))


def test_sessions_and_threads_do_not_meet():
    shared = fz.compile("sum({k * n for k in 1:300})")

    def work(n):
        source = f"tnorm {'drastic' if n % 2 else 'min'}; seed({n}); s = fuzzy(0; 1)"
        source += "; for k in 1:200; s = s + fuzzy(0; 1); end; {hi(s), uniform(1, 0, 1)[1]}"
        return [*fz.evaluate(source), shared(n=n)]

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(work, range(8)))
    assert [(each[0], each[2]) for each in results] == [(1 if n % 2 else 201, 45_150 * n) for n in range(8)]
    assert results == [work(n) for n in range(8)]
