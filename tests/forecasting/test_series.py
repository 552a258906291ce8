"""`along`, `by`, `where` and missing values."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import fuzzylang as fz
from tests.forecasting.running import quietly


@pytest.mark.parametrize(
    ("times", "following"),
    [
        ([2021, 2022, 2023], [2024, 2025]),
        ([2010, 2000, 2005], [2015, 2020]),
        ([2020], [2021, 2022]),
        ([0.1, 0.2], [0.3, 0.4]),
        ([202310, 202311], [202312, 202401]),
        ([2023.09, 2023.10, 2023.11, 2023.12], [2024.01, 2024.02]),
        ([2023.12, 2024.03, 2024.06], [2024.09, 2024.12]),
        ([2023.25, 2023.5, 2023.75], [2024, 2024.25]),
        ([2023.0, 2023.1], [2023.2, 2023.3]),
        ([20231229, 20231230], [20231231, 20240101]),
        ([200000, 200050], [200100, 200150]),
        (["2023-10", "2023-11"], ["2023-12", "2024-01"]),
        (["2023-04", "2023-07"], ["2023-10", "2024-01"]),
        (["2023-07-01", "2023-08-01", "2023-09-01"], ["2023-10-01", "2023-11-01"]),
        (["2023-10-31", "2023-11-30", "2023-12-31"], ["2024-01-31", "2024-02-29"]),
        (["2023-06-30", "2023-09-30"], ["2023-12-31", "2024-03-31"]),
        (["2022-12-31", "2023-12-31"], ["2024-12-31", "2025-12-31"]),
        (["2023-01-02", "2023-01-30", "2023-02-27"], ["2023-03-27", "2023-04-24"]),
        (["2024-02-27", "2024-02-28"], ["2024-02-29", "2024-03-01"]),
        (["2024-01-01", "2024-01-08", "2024-01-15"], ["2024-01-22", "2024-01-29"]),
        (["2024-01-05", "2024-01-08", "2024-01-10", "2024-01-11"], ["2024-01-12", "2024-01-15"]),
        (["2024-01-01T22:00", "2024-01-01T23:00"], ["2024-01-02T00:00", "2024-01-02T01:00"]),
    ],
)
def test_times_are_continued(times, following):
    f = quietly("forecast 1:len(t) along t ahead 2 with naive", t=times)
    assert list(f.table["time"]) == following
    assert list(f.history["time"]) == sorted(times)


@pytest.mark.parametrize(
    "quarters",
    [
        ["2023Q2", "2023Q3", "2023Q4", "2024Q1", "2024Q2"],
        ["1969-q3", "1969-q4", "1970-q1", "1970-q2", "1970-q3"],
        ["Q3 2023", "Q4 2023", "Q1 2024", "Q2 2024", "Q3 2024"],
        ["2020Q4", "2021Q4", "2022Q4", "2023Q4", "2024Q4"],
        ["2023年1季度", "2023年2季度", "2023年3季度", "2023年4季度", "2024年1季度"],
        ["2023年第一季度", "2023年第二季度", "2023年第三季度", "2023年第四季度", "2024年第一季度"],
    ],
)
def test_quarters_are_ordered_and_continued_in_their_own_spelling(quarters):
    newest_first = {"t": quarters[2::-1], "x": [30, 20, 10]}
    f = quietly("forecast x along t ahead 2 with drift", **newest_first)
    assert list(f.history["time"]) + list(f.table["time"]) == quarters
    assert_allclose(f.forecast, [40, 50])
    with pytest.warns(fz.FuzzylangWarning, match="`t`"):
        fz.evaluate("forecast x from table(t = t, x = x) with drift", **newest_first)


@pytest.mark.parametrize(
    ("clauses", "message"),
    [
        ("along {1, 2, 4, 5}", "row 3: there is a gap in time, from 2 to 4"),
        ("along {1, 3, 4, 5}", "row 2: there is a gap"),
        ('along {"2023-11", "2023-12", "2024-02", "2024-03"}', "row 3: there is a gap"),
        ('along {"2023-11-01", "2023-12-01", "2024-02-01", "2024-03-01"}', "row 3: there is a gap"),
        ("along {2023.11, 2023.12, 2024.02, 2024.03}", "row 3: there is a gap in time, from 2023.12"),
        ("along {2001, 2002, 2001, 2003} by {1, 1, 2, 2}", "row 4: there is a gap"),
        ("along 1:4 where x != 6", "row 3: there is a gap"),
        ("along {3, 1, 2, 1}", "rows 2 and 4 both have the time 1"),
        ("along {1, missing, 3, 4}", "row 2: the time is missing"),
        ("by {1, 1, missing, 1}", "row 3: the group is missing"),
        ('along {"2023-01", "2023-13", "a", "b"}', 'row 2: the time "2023-13" is not a date'),
        ('along {"2023Q3", "2023Q4", "2024Q2", "2024Q3"}', 'row 3: there is a gap in time, from "2023Q4"'),
        ('along {"2023Q3", "2023Q4", "2023Q5", "2024Q1"}', 'row 3: the time "2023Q5" is not a quarter'),
        ('along {"2023Q3", "2023Q4", "2024-01", "2024Q2"}', 'row 3: the time "2024-01" is not a quarter'),
        ('along {"2023Q3", "Q3 2023", "2023Q4", "2024Q1"}', "rows 1 and 2 both have the time"),
        ("along {1, 2, 3}", "3"),
        ("along x ± 1", "`along` takes numbers, quarters, months or dates"),
    ],
)
def test_bad_times_and_groups(clauses, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(f"x = {{5, 6, 8, 9}}\nforecast x {clauses}")


def test_missing_ends_are_left_out_and_keep_their_rows():
    f = quietly("forecast {missing, 1, 2, 4, missing} along 2020:2024 with drift")
    assert (list(f.forecast), list(f.table["time"])) == ([5.5], [2024])
    assert_array_equal(f.observed, [np.nan, 1, 2, 4, np.nan])
    assert_array_equal(f.fitted, [np.nan, np.nan, np.nan, 3, np.nan])
    assert list(f.history["time"]) == [2021, 2022, 2023]


def test_a_missing_value_inside_names_its_row_in_the_table():
    with pytest.raises(fz.Error, match="row 1: a value is missing inside"):
        fz.evaluate("forecast {missing, 1, 2, 3} along {2, 1, 3, 4}")


def test_interleaved_groups_stay_aligned_with_their_rows():
    d = {"g": ["b", "a"] * 3, "t": [1, 1, 2, 2, 3, 3], "x": [1, 10, 2, 20, 3, 30]}
    f = quietly("forecast x from table(g = g, t = t, x = x) by g along t ahead 2 with naive", **d)
    assert list(f.forecast) == [3, 3, 30, 30]
    assert [list(f.table[name]) for name in ("group", "time", "step")] == [
        list("bbaa"),
        [4, 5] * 2,
        [1, 2] * 2,
    ]
    assert list(f.observed) == list(f.history["observed"]) == d["x"]
    assert_array_equal(f.fitted, [np.nan, np.nan, 1, 10, 2, 20])


def test_a_group_with_its_own_spacing_is_mentioned():
    source = "forecast 1:8 along {1, 2, 3, 5, 10, 15, 5, 10} by {1, 1, 1, 2, 2, 2, 3, 3} with drift"
    with pytest.warns(fz.FuzzylangWarning, match="in groups 2 and 3, the times are further apart"):
        assert list(fz.evaluate(source).table["time"]) == [4, 20, 15]


def test_two_trading_days_go_on_as_the_longer_groups_do():
    days = ["2024-01-03", "2024-01-04", "2024-01-05", "2024-01-05", "2024-01-08"]
    f = quietly("forecast 1:5 along t by {1, 1, 1, 2, 2} with naive", t=days)
    assert f.table["time"][1] == "2024-01-09"


def test_groups_that_fail_get_missing_and_the_others_go_on():
    source = """
    x = join(2^(1:5), {1, 2}, {3, 4, -1, 5}, {missing})
    g = join(repeat("good", 5), repeat("short", 2), repeat("negative", 4), {"empty"})
    forecast x by g along join(1:5, 1:2, 1:4, {1}) with dgm
    """
    with pytest.warns(fz.FuzzylangWarning) as caught:
        f = fz.evaluate(source)
    assert_allclose(f.forecast, [64, np.nan, np.nan, np.nan])
    assert_array_equal(f.table["time"], [6, 3, 5, np.nan])
    assert len(caught) == 2
    assert '"short" and "empty"' in f.warnings[0] and "row 10" in f.warnings[1]
    assert list(f.band.missing) == [False, True, True, True]


@pytest.mark.parametrize("column", ["{2023, 2022, 2021}", '{"2024-03-01", "2024-02-01", "2024-01-01"}'])
def test_a_table_with_the_newest_row_first_is_flagged(column):
    with pytest.warns(fz.FuzzylangWarning, match="add `along t`"):
        fz.evaluate(f"forecast x from table(t = {column}, x = {{3, 4, 6}})")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "columns", ["x = {2023, 2022, 2021}", 'x = 1:3, n = {2100, 2010, 1950}, s = {"c", "b", "a"}']
)
def test_other_falling_columns_are_not(columns):
    assert not len(fz.evaluate(f"forecast x from table({columns})").warnings)
