import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import fuzzylang as fz
from fuzzylang.forecasting.grey import curves, prefixes
from fuzzylang.forecasting.grey.search import errors_of_prefixes
from fuzzylang.values.report import Equation, Symbol
from tests.forecasting import textbook
from tests.forecasting.running import CARGO_HI, CARGO_LO, by_group, forecast, growing, quietly

MODELS = [
    ("gm", "gm", {}),
    ("dgm", "dgm", {}),
    ("ndgm", "ndgm", {}),
    ("ngm", "ngm", {}),
    ("ngm", 'ngm(weights = "linear")', {"weights": list(range(1, 10))}),
    ("ngm", 'ngm(weights = "first")', {"weights": [1] + [0] * 8}),
    ("ngm", 'ngm(weights = "last")', {"weights": [0] * 8 + [1]}),
    ("ngm", "ngm(weights = {1, 0, 2, 0, 3, 0, 4, 0, 9})", {"weights": [1, 0, 2, 0, 3, 0, 4, 0, 9]}),
    ("verhulst", "verhulst", {}),
    ("ngbm", "ngbm(power = 0.3)", {"power": 0.3}),
    ("ngbm", "ngbm(-0.5)", {"power": -0.5}),
    ("fgm", "fgm(order = 0.4)", {"order": 0.4}),
    ("fgm", "fgm(1.7)", {"order": 1.7}),
]


@pytest.mark.parametrize(("name", "method", "options"), MODELS)
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_the_published_formulas(name, method, options, seed):
    x = growing(seed, 9)[:: (-1) ** seed]
    f = forecast(x, method, 3)
    assert_allclose([*f.fitted, *f.forecast], textbook.path(name, x, 3, **options), rtol=1e-9)


def test_a_long_fractional_sum_agrees_too():
    x = 100 + np.random.default_rng(0).normal(0.2, 1, 140).cumsum()
    f = forecast(x, "fgm(0.6)", 2)
    assert_allclose([*f.fitted, *f.forecast], textbook.path("fgm", x, 2, order=0.6), rtol=1e-9)


@pytest.mark.parametrize("wobble", [1e-3, 1e-6, 1e-9])
def test_ngm_stays_accurate_beside_a_line(wobble):
    x = 10 + 2 * np.arange(8) + wobble * np.array([1, -2, 0, 3, -1, 2, -3, 1])
    assert_allclose(forecast(x, "ngm", 3).forecast, textbook.path("ngm", x, 3)[8:], rtol=1e-10)


def test_the_airline_figures_of_the_paper():
    f = forecast(fz.grey(np.array(CARGO_LO[:10]), np.array(CARGO_HI[:10])), "ngm")
    ahead = [100 * abs(f.forecast.hi[0] / CARGO_HI[10] - 1), 100 * abs(f.forecast.lo[0] / CARGO_LO[10] - 1)]
    assert_allclose([f.metrics.mape_hi, f.metrics.mape_lo, *ahead], [2.637, 3.091, 0.754, 0.946], atol=0.005)
    assert f.forecast.kind == "grey"
    assert list(f.params) == ["kernel", "diffusion"]


@pytest.mark.parametrize("method", ["ngm", "ndgm"])
def test_a_line_is_continued_exactly(method):
    assert_allclose(forecast([10, 12, 14, 16, 18, 20], method, 3).forecast, [22, 24, 26], rtol=1e-12)


def test_ngm_has_no_constant_on_a_line():
    params = forecast([10, 12, 14, 16, 18, 20], "ngm").params
    assert (params.a, params.D) == (0, None)


@pytest.mark.parametrize(
    ("name", "option", "lo", "hi"), [("ngbm", "power", -1, 0.99), ("fgm", "order", 0, 2)]
)
@pytest.mark.parametrize("seed", range(3))
def test_the_chosen_setting_is_as_good_as_any_on_a_grid(name, option, lo, hi, seed):
    x = growing(seed, 8)
    chosen = forecast(x, name)
    least = min(forecast(x, f"{name}(s)", s=s).metrics.mape for s in np.linspace(lo, hi, 67))
    assert chosen.metrics.mape <= least + 1e-4
    assert_allclose(forecast(x, f"{name}(s)", s=chosen.params[option]).forecast, chosen.forecast)


def test_a_narrow_valley_at_a_small_order_is_found():
    x = [875.1, 770.1, 825.9, 778.1, 781.6, 798.5, 794.1, 919.3, 988.3, 997.5, 1135.1, 1358.4]
    in_valley = 100 * np.abs(textbook.path("fgm", np.array(x), 0, order=0.076) / np.array(x) - 1)[1:].mean()
    assert forecast(x, "fgm").metrics.mape <= in_valley


@pytest.mark.parametrize("seed", range(3))
def test_no_small_order_beats_the_chosen_one(seed):
    collection = [growing(100 * seed + each, 12) for each in range(100)]
    errors = [by_group(collection, f"fgm({s})").metrics["mape"] for s in np.arange(1, 100) / 400]
    assert (by_group(collection, "fgm").metrics["mape"] <= 1.001 * np.nanmin(errors, axis=0)).all()


@pytest.mark.parametrize("name", ["gm", "ngm", "dgm", "ndgm", "verhulst"])
def test_window_and_shift(name):
    x = growing(1, 12) - 150
    f, plain = forecast(x, f"{name}(window = 7, shift = 200)", 2), forecast(x[-7:] + 200, name, 2)
    assert_allclose(f.forecast, plain.forecast - 200)
    assert_allclose(f.fitted, [np.nan] * 5 + list(plain.fitted - 200))
    assert_allclose([f.metrics.rmse, f.metrics.c_ratio], [plain.metrics.rmse, plain.metrics.c_ratio])


def test_the_measures_leave_out_the_first_point():
    x = growing(2, 9)
    f = forecast(x, "gm")
    residuals = (x - textbook.path("gm", x, 0))[1:]
    expected = {
        "rmse": np.sqrt(np.mean(residuals**2)),
        "mae": np.abs(residuals).mean(),
        "mape": 100 * np.abs(residuals / x[1:]).mean(),
        "c_ratio": residuals.std(ddof=1) / x.std(ddof=1),
        "p_small": np.mean(np.abs(residuals - residuals.mean()) < 0.6745 * x.std(ddof=1)),
    }
    assert dict(f.metrics) == pytest.approx(expected)


@pytest.mark.parametrize("method", ["gm", "ngm", "ngbm(0.3)", "verhulst"])
def test_the_printed_response_gives_the_fitted_values(method):
    f = forecast(growing(3, 8), method)
    (equation,) = (each for each in f.report().sections if isinstance(each, Equation))
    text = "".join(part.text if isinstance(part, Symbol) else repr(part) for part in equation.parts)
    curve = fz.evaluate(f"k = 1:8\n{text.removeprefix('X(k) = ')}")
    assert_allclose(curve[1:] if method == "verhulst" else np.diff(curve), f.fitted[1:], rtol=1e-8)


def test_a_width_that_would_go_below_zero_is_held():
    with pytest.warns(fz.FuzzylangWarning, match="width falls below zero"):
        f = fz.evaluate("forecast {20, 22, 24, 26, 28} ± {9.5, 8, 6.5, 5, 3.5} ahead 4 with ngm")
    assert_allclose((f.forecast.hi - f.forecast.lo) / 2, [2, 0.5, 0.5, 0.5])


def test_a_logistic_width_that_passes_infinity_is_held_too():
    with pytest.warns(fz.FuzzylangWarning, match="width falls below zero"):
        f = fz.evaluate("forecast {50, 70, 85, 93, 97} ± {1, 1.1, 1.3, 1.7, 2.6} ahead 6 with verhulst")
    assert f.forecast.width[-1] == pytest.approx(f.forecast.width[-2])


@pytest.mark.parametrize(
    ("source", "words"),
    [("{50, 40, 30, 20, 10} ahead 2 with ngm", "below zero"), ("2^(1:6) ahead 5 with dgm", "ten times")],
)
def test_a_runaway_forecast_is_flagged(source, words):
    with pytest.warns(fz.FuzzylangWarning, match=words):
        f = fz.evaluate(f"forecast {source}")
    assert words in f.warnings[0]


def test_relational_grades_by_hand():
    # Over their means: the reference is 0.5, 1, 1.5; the gaps of b are 0.5, 0, 0.5, and of c 1, 0, 1.
    result = quietly("relational({1, 2, 3}, table(b = {4, 4, 4}, a = {2, 4, 6}, c = {3, 2, 1}))")
    assert_allclose(result["grade"], [2 / 3, 1, 5 / 9])
    assert (list(result["column"]), list(result["rank"])) == (["b", "a", "c"], [2, 1, 3])
    assert list(quietly("relational({1, 2, 4}, table(a = {0.1, 0.2, 0.4}))")["grade"]) == [1]


def long_series(seed, count=530):
    random = np.random.default_rng(seed)
    trend = random.uniform(-3, 3) * np.arange(count) / count + random.normal(0, 0.01, count).cumsum()
    return 10 ** random.uniform(-9, 9) * np.exp(trend) * (random.random(count) > 0.02)


@settings(max_examples=6)
@given(st.integers(0, 2**32), st.sampled_from(["fgm", "ngbm"]), st.booleans())
def test_the_backtest_of_a_long_series_is_a_lone_search_at_each_origin(seed, method, is_interval):
    x = long_series(seed)
    series = fz.interval(x * 0.9, x * np.linspace(1, 1.2, len(x))) if is_interval else x
    rolled = quietly(f"hi(backtest((forecast x with {method}), origins = 10).forecast)", x=series)
    source = f"hi((forecast x[1:n] with {method}).forecast[1])"
    assert_allclose(rolled[::3], [quietly(source, x=series, n=n) for n in range(520, 530, 3)], rtol=1e-9)


@pytest.mark.parametrize("method", ["fgm", "ngbm"])
@pytest.mark.parametrize("factor", [0.01, 1.05, 1e12])
def test_shared_searches_see_no_later_point(method, factor):
    x = long_series(1)
    source = f"backtest((forecast x with {method}), origins = 12).forecast"
    before, after = quietly(source, x=x), quietly(source, x=np.append(x[:-5], factor * x[-5:]))
    assert list(before[:8]) == list(after[:8])
    assert list(before[8:]) != list(after[8:])


@pytest.mark.parametrize(("name", "low", "high"), [("fgm", 0, 2), ("ngbm", -1, 0.99)])
@settings(max_examples=25)
@given(seed=st.integers(0, 2**32), share=st.floats(0, 1))
def test_shared_errors_are_those_of_each_beginning(name, low, high, seed, share):
    x, lengths = long_series(seed, 300)[None], np.array([257, 258, 289, 300])
    x, setting = np.maximum(x / x.max(), 0.01), np.array([round(low + share * (high - low), 14)])
    with np.errstate(all="ignore"):
        shared = errors_of_prefixes(getattr(prefixes, name), x, x, lengths)(np.arange(4), setting.repeat(4))
        paths = [getattr(curves, name)(x[:, :length], 0, setting[None]).path[0] for length in lengths]
    assert_allclose(shared, [np.abs(path / x[0, : len(path)] - 1)[1:].mean() for path in paths], rtol=1e-9)
