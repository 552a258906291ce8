import numpy as np
import pytest
from scipy.optimize import curve_fit

import fuzzylang as fz

STEPS = np.arange(1.0, 13)
NOISE = 1 + np.random.default_rng(0).normal(0, 0.01, len(STEPS))
CURVES = {
    "A * exp(B * t) fitting A, B": (lambda t, a, b: a * np.exp(b * t), [5, 0.1]),
    "C + A * exp(B * t) fitting A, B, C": (lambda t, a, b, c: c + a * np.exp(b * t), [5, -0.15, 9]),
    "K / (1 + A * exp(B * t)) fitting K, A, B": (
        lambda t, k, a, b: k / (1 + a * np.exp(b * t)),
        [50, 0.2, 0.3],
    ),
    "A * sin(B * t + C) fitting A, B, C": (lambda t, a, b, c: a * np.sin(b * t + c), [5, 0.3, 1]),
}


@pytest.mark.parametrize("origin", [2013, 202_300, 1_700_000_000])
@pytest.mark.parametrize("expression", CURVES)
def test_far_from_0_the_fit_is_the_optimum_or_an_error_whose_hint_gives_it(expression, origin):
    curve, truth = CURVES[expression]
    y = curve(STEPS, *truth) * NOISE
    best, _ = curve_fit(curve, STEPS, y, truth)
    try:
        model = fz.evaluate(f"regress y ~ {expression}", t=origin + STEPS, y=y)
    except fz.Error as error:
        assert f"`(t - {origin})`" in error.hint
        counted = expression.replace("* t", f"* (t - {origin})")
        model = fz.evaluate(f"regress y ~ {counted}", t=origin + STEPS, y=y)
    # Both ends of the ten cuts, with weights from 0.01 to 0.1, count each squared error 1.1 times.
    assert model.objective <= 1.1 * np.sum((curve(STEPS, *best) - y) ** 2) * (1 + 1e-6)


@pytest.mark.parametrize(
    ("expression", "y", "design"),
    [
        ("A * (t / 2013)^B", STEPS**2, lambda t, a, b: a * (t / 2013) ** b),
        (
            "A * exp(B * (t - 2013)) * ifelse(t > 2018, 2, 1)",
            np.exp(0.1 * STEPS),
            lambda t, a, b: a * np.exp(b * (t - 2013)) * np.where(t > 2018, 2, 1),
        ),
    ],
)
def test_a_model_that_another_origin_would_change_is_fitted_as_written(expression, y, design):
    model = fz.evaluate(f"regress y ~ {expression} fitting A, B", t=2013 + STEPS, y=y)
    best, _ = curve_fit(design, 2013 + STEPS, y, [1, 0])
    assert model.objective == pytest.approx(1.1 * np.sum((design(2013 + STEPS, *best) - y) ** 2))
