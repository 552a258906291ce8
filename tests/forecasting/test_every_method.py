"""What must hold for every method."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import fuzzylang as fz
from tests.forecasting.running import METHODS, by_group, forecast, growing, quietly

VARIANTS = ["gm(window = 5)", 'fts(partition = "fcm")', 'fts(partition = "automatic", order = 2)']
pytestmark = pytest.mark.parametrize("method", METHODS + VARIANTS)


@pytest.mark.parametrize("level", [0, 0.1, 5, 3.3e12])
def test_a_constant_stays(method, level):
    f = forecast([level] * 7, method, 3)
    assert_allclose(f.forecast, [level] * 3, rtol=1e-12)
    assert f.backtest.rmse <= 1e-12 * level


@pytest.mark.parametrize("unit", [1e-200, 1e-9, 1e9, 1e200])
def test_the_unit_does_not_matter(method, unit):
    x = growing(0, 12)
    plain, scaled = forecast(x, method, 3), forecast(x * unit, method, 3)
    assert_allclose(scaled.forecast / unit, plain.forecast, rtol=1e-7)
    assert_allclose(scaled.band.hi / unit, plain.band.hi, rtol=1e-6)
    assert_allclose(scaled.metrics.rmse / unit, plain.metrics.rmse, rtol=1e-6)


def test_more_steps_leave_the_earlier_ones_alone(method):
    x = growing(1, 12)
    assert_array_equal(forecast(x, method, 7).forecast[:2], forecast(x, method, 2).forecast)


@pytest.mark.parametrize("steps", [1, 2])
def test_no_backtest_forecast_changes_when_later_data_do(method, steps):
    x = growing(2, 16)
    changed = np.append(x[:12], [900, 3, 700, 0])
    source = f"backtest((forecast x with {method}), origins = 20, steps = {steps})"
    before, after = quietly(source, x=x), quietly(source, x=changed)
    early = before["origin"] <= 12
    assert early.sum() >= 6
    assert_array_equal(before["forecast"][early], after["forecast"][early])
    assert not np.array_equal(before["forecast"], after["forecast"])


def test_the_backtest_is_a_refit_at_each_of_the_last_ten_origins(method):
    x = growing(3, 18)
    errors = x[8:] - [forecast(x[:origin], method).forecast[0] for origin in range(8, 18)]
    rmse, naive = np.sqrt(np.mean(errors**2)), np.sqrt(np.mean(np.diff(x[7:]) ** 2))
    expected = {"rmse": rmse, "vs_naive": rmse / naive, "origins": 10}
    assert dict(forecast(x, method).backtest) == pytest.approx(expected)


def test_groups_are_forecast_as_if_alone(method):
    collection = [growing(seed, count) for seed, count in enumerate([9, 14, 9, 7, 14])]
    together, alone = by_group(collection, method, 2), [forecast(x, method, 2) for x in collection]
    for read in (lambda f: f.forecast, lambda f: f.fitted, lambda f: f.band.lo):
        assert_allclose(read(together), np.concatenate([read(f) for f in alone]), rtol=1e-9)
    for field in "params", "metrics", "backtest":
        table = together.field(field)
        for name in list(table.columns)[1:]:
            assert_allclose(table[name], [f.field(field)[name] for f in alone], rtol=1e-7)


def test_an_interval_series_is_its_kernel_and_diffusion(method):
    kernel, diffusion = growing(4, 10), growing(5, 10) / 50
    f = forecast(fz.interval(kernel - 3 * diffusion, kernel + 3 * diffusion), method, 2)
    assert f.forecast.kind == "interval"
    assert_allclose((f.forecast.lo + f.forecast.hi) / 2, forecast(kernel, method, 2).forecast)
    assert_allclose((f.forecast.hi - f.forecast.lo) / 6, forecast(diffusion, method, 2).forecast)
    assert (f.band.lo < f.forecast.lo).all() and (f.forecast.hi < f.band.hi).all()


sizes = st.sampled_from([0.0, 1.0, 2.0, 1e-320, 1e-30, 1e30, 4e299]) | st.floats(0, 100)


@settings(max_examples=25)
@given(points=st.lists(st.tuples(sizes, sizes), min_size=1, max_size=9), signed=st.booleans())
def test_any_series_gives_ordered_finite_values_or_our_error(method, points, signed):
    centers, radii = np.array(points).T
    centers = centers * (-1) ** (signed * np.arange(len(points)))
    for x in centers, fz.interval(centers - radii, centers + radii):
        try:
            f = forecast(x, method, 5)
        except fz.Error as error:
            assert error.hint and "internal" not in error.message
            continue
        lo, hi = (f.forecast, f.forecast) if x is centers else (f.forecast.lo, f.forecast.hi)
        assert np.isfinite([lo, hi]).all() and (lo <= hi).all()
        assert x is centers or not (f.fitted.lo > f.fitted.hi).any()
        assert "Infinity" not in fz.to_json(f)
        assert f.report().sections


def test_there_is_no_ratio_to_an_exact_naive(method):
    assert forecast([5] * 8, method).backtest.vs_naive is None
