import numpy as np
import pytest

import fuzzylang as fz

DATA = """
d = table(x = 1:8, y = {4, 5.5, 7.5, 6.5, 8.5, 8, 10.5, 9.5}, s = {1, 1, 2, 1, 1, 2, 1, 1})
line = regress y ~ x from d
"""
X, Y = np.arange(1.0, 9), np.array([4, 5.5, 7.5, 6.5, 8.5, 8, 10.5, 9.5])


def run(source):
    return fz.evaluate(DATA + source)


def rmse(errors):
    return np.sqrt(np.mean(errors**2))


def test_scores_of_numbers_skip_missing_rows():
    found = fz.evaluate("score({1, 2, 4, missing, 5}, {2, 2, 2, 7, missing})")
    expected = {"rmse": (5 / 3) ** 0.5, "mae": 1, "r2": 1 - 5 / (14 / 3), "mape": 50, "n": 3}
    assert dict(found) == pytest.approx(expected)


def test_scores_of_triangles():
    # Unit triangles one apart share an area of 1/4, and every cut end is off by 1.
    found = fz.evaluate("score(fuzzy({0, 4}; 1), fuzzy({1, 3}; 1))")
    expected = {"mkb": 1.5, "ms": 1 / 7, "msm": 0.25, "d1": 1, "d2": 1, "d3": 1, "rmse": 1, "r2": 0.75}
    assert dict(found) == pytest.approx({**expected, "cut_error": 2 * 2 * 0.55, "n": 2})


def test_scores_of_intervals_have_the_forecast_measures_too():
    found = fz.evaluate("score({[2, 4], [4, 8]}, {[1, 4], [4, 6]})")
    assert (found.mape_lo, found.mape_hi, found.accuracy) == pytest.approx((25, 12.5, (2 / 3 + 1 / 2) / 2))


def test_a_measure_that_would_divide_by_zero_is_missing():
    found = fz.evaluate("score({0.1, 0.1, 0.1}, fuzzy({1, 2, 3}; 1))")
    assert found.r2 is None
    assert found.mkb is None


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_scores_neither_overflow_nor_vanish(scale):
    found = fz.evaluate("score({1, 2, 4} * k, {2, 2, 2} * k)", k=scale)
    assert (found.rmse / scale, found.r2) == pytest.approx(((5 / 3) ** 0.5, 1 - 5 / (14 / 3)))


def test_entries_are_named_and_ranked_and_equals_share_a_rank():
    table = run("compare(line, off = d.y + 3, same = line.fitted, exact = d.y)")
    assert list(table["name"]) == ["line", "off", "same", "exact"]
    assert list(table["rank"]) == [2, 4, 2, 1]
    assert list(table.columns)[:3] == ["name", "rank", "rmse"]


def test_a_measure_for_which_higher_is_better():
    assert list(run('compare(line, off = d.y + 3, by = "r2")')["rank"]) == [1, 2]


def test_models_meet_on_the_rows_that_all_fitted():
    table = run("""
        late = regress y ~ x from d where x > 2
        early = regress y ~ lag(x) from d where x < 7
        compare(late, early, line, whole = d.x, kept = 3:8)
    """)
    fits = [np.polyval(np.polyfit(X[rows], Y[rows], 1), X) for rows in (slice(2, 8), slice(1, 6), slice(8))]
    np.testing.assert_allclose(table["rmse"], [rmse((Y - each)[2:6]) for each in (*fits, X, X)])
    assert set(table["n"]) == {4}


def test_models_of_different_kinds_have_the_same_measures():
    table = run("compare(a = (regress y ± s ~ x from d), b = (regress y ± s ~ x from d using cutls))")
    assert list(table.columns)[2] == "d2"
    assert np.isfinite(table["d2"]).all()


def test_forecasts_are_ranked_by_backtest_on_common_origins():
    table = run("""
        still = forecast y from d with naive
        grown = forecast y from d with gm
        compare(still, grown, published = d.y)
    """)
    origins = int(run("(forecast y from d with gm).backtest.origins"))
    assert table["backtest_rmse"][0] == pytest.approx(rmse(np.diff(Y)[-origins:]))
    assert table["vs_naive"][0] == pytest.approx(1)
    assert list(table["rank"][:2]) == list(np.argsort(table["backtest_rmse"][:2]) + 1)
    assert np.isnan(table["rank"][2])


def test_a_list_of_models_gives_a_row_for_each():
    table = run("ms = {(regress y ~ x^p from d) for p in {1, 2}}\ncompare(ms, guess = 3 + d.x)")
    assert list(table["name"]) == ["ms[1]", "ms[2]", "guess"]
    expected = [rmse(Y - np.polyval(np.polyfit(X**p, Y, 1), X**p)) for p in (1, 2)]
    assert list(table["rmse"][:2]) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["gm", "ngm(window = 6)", "gm by x > 4"])
def test_the_first_point_of_a_grey_model_is_not_counted(method):
    f, table = run(f"forecast y from d with {method}"), run(f"compare((forecast y from d with {method}))")
    errors = (Y - f.fitted)[~np.isnan(f.fitted) & (f.fitted != Y)]
    assert (table["n"][0], table["rmse"][0]) == pytest.approx((len(errors), rmse(errors)))
