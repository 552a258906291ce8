import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from tests.forecasting.running import forecast, growing
from tests.forecasting.simulated import KINDS, trial

# `drift` is the true model of these two, so it cannot be beaten on them.
LINEAR = ("a random walk with a fixed drift", "a line with noise")


@pytest.mark.parametrize("kind", KINDS)
def test_skill_and_coverage_on_simulated_collections(kind):
    (auto, covered), (drift, _) = trial(kind, "auto", 600), trial(kind, "drift", 600)
    assert auto < (1.1 if kind in LINEAR else 1) * drift
    assert covered >= 0.85


@pytest.mark.parametrize(
    ("x", "expected"),
    [
        ([7], [7, 7, 7]),
        ([1, 2], [3, 4, 5]),
        ([1, 2, 3], [4, 5, 6]),
        ([0.1, 0.2, 0.3, 0.4, 0.5], [0.6, 0.7, 0.8]),
        ([10, 8, 6, 4], [2, 0, -2]),
        ([-3, -5, -7, -9], [-11, -13, -15]),
        ([80, 40, 20, 10], [5, 2.5, 1.25]),
    ],
)
def test_exact_patterns_are_continued(x, expected):
    assert_allclose(forecast(x, steps=3).forecast, expected, atol=1e-12)


def described(x):
    """The one-step forecast of a positive, rising series, in loops, as docs/methods/auto.md describes it."""

    def slope(y, memory):
        changes = np.diff(y)
        w = memory ** np.arange(len(changes))[::-1]
        mean = np.average(changes, weights=w)
        variance = np.cov(changes, aweights=w) * (w @ w) / w.sum() ** 2 if len(changes) > 1 else 0
        return mean, mean**2 / (mean**2 + variance)

    def three(y):
        age = np.arange(len(y))[::-1]
        overall, recent = np.prod(slope(y, 1.0)), np.prod(slope(y, 0.7))
        return [y[-1] + overall, y[-1] + recent, np.average(y + overall * age, weights=0.7**age) + overall]

    def trends(y):
        return np.array([y[-1] + np.diff(y).mean(), *three(y), *np.exp(three(np.log(y)))])

    discounts = 0.9 ** np.arange(len(x) - 2)[::-1]
    record = discounts @ [np.abs(trends(x[:t]) - x[t]) for t in range(2, len(x))]
    priors = np.array([6 * slope(x, 1.0)[1], 1, 1, 1, 1, 1, 1])
    return np.average(trends(x), weights=priors * record ** (-discounts.sum() / 4))


@pytest.mark.parametrize("count", [3, 4, 10, 40])
def test_agrees_with_its_description(count):
    x = growing(count, count)
    assert forecast(x).forecast[0] == pytest.approx(described(x), rel=1e-10)


def test_steady_growth_is_met_at_once_and_then_slows():
    # The square roots, 4 and then 4√2, go on in a line.
    roots = 4 + (4 * np.sqrt(2) - 4) * np.arange(1, 4)
    assert_allclose(forecast([1, 2, 4, 8, 16], steps=3).forecast, roots**2)


@given(st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=12))
def test_any_series_has_a_finite_forecast_and_weights_that_sum_to_one(x):
    f = forecast(x, steps=6)
    assert np.isfinite(f.forecast).all()
    assert sum(f.params.values()) == pytest.approx(1)


@given(st.lists(st.floats(0, 1e6), min_size=3, max_size=12))
def test_only_a_straight_line_leads_below_zero(x):
    if np.abs(np.diff(x, 2)).max() > 1e-5:
        assert (forecast(x, steps=10).forecast >= 0).all()


@pytest.mark.parametrize("method", ["auto", "drift", "naive"])
def test_a_fitted_value_is_the_forecast_from_the_points_before_it(method):
    x = np.append(growing(0, 150), [-20, 30, 0, 40])
    times = [2, 3, 4, 9, 70, 149, 150, 151, 152, 153]
    expected = [forecast(x[:t], method).forecast[0] for t in times]
    assert_allclose(forecast(x, method).fitted[times], expected, rtol=1e-12)


def test_a_line_through_zero_carries_no_rounding():
    assert list(forecast([100, 75, 50, 25], "auto", 3).forecast) == [0, -25, -50]
