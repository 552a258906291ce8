import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import differential_evolution

import fuzzylang as fz
from tests.regression.cuts.oracle import FORMS, LEVELS, Simulated, cut, point_of

X = np.linspace(1, 8, 15)


@pytest.mark.parametrize("form", FORMS)
def test_no_start_is_needed_to_reach_the_optimum(form):
    random = np.random.default_rng(7)
    problem = Simulated(form, random)
    model = fz.evaluate(problem.source("cutls"), **problem.variables)
    assert model.objective == pytest.approx(problem.error(point_of(model)), rel=1e-10)
    assert model.objective <= problem.best_error(random, starts=3) * (1 + 1e-9)
    assert model.metrics.cut_error == pytest.approx(model.objective)


def test_the_data_of_tanaka_have_the_separate_fits_of_centers_and_spreads():
    x, y, spread = np.arange(1.0, 6), [8, 6.4, 9.5, 13.5, 13], [1.8, 2.2, 2.6, 2.6, 2.4]
    model = fz.evaluate("regress fuzzy(y; s) ~ x using cutls", x=x, y=y, s=spread)
    centers, spreads = (np.polyfit(x, each, 1)[::-1] for each in (y, spread))
    np.testing.assert_allclose(point_of(model), [*centers, *spreads, *spreads], rtol=1e-7)


@pytest.mark.parametrize(
    ("expression", "truth", "inputs"),
    [
        ("A + B * x", "fuzzy(2; 1, 3), fuzzy(-4; 0.5, 0.25)", "x - 4"),
        ("A + B * x", "ifn(2.3; 1, 3; 2, 4), ifn(0.13; 0.5, 0.2; 0.6, 0.4)", "ifn(x - 4; 0.3; 0.6)"),
        ("A + B * x", "fuzzy(2; 1), fuzzy(3; 0.5)", "trap(x - 1, x, x + 1, x + 1.5)"),
        ("A * exp(B * x)", "fuzzy(1e-40; 1e-41), fuzzy(0.05; 0)", "x + 2010"),
        ("A * x^B", "fuzzy(-3e7; 1e6), fuzzy(-0.7; 0.05)", "x / 1000"),
        ("A * log(x - B)", "fuzzy(3; 0.2), fuzzy(99; 0.5)", "x + 100"),
        ("hump(x, A, B)", "fuzzy(5; 1), fuzzy(4.2; 0.1)", 'fuzzy(x; 0.1; shape = "cosine")'),
        ("cumsum(A * x) + B", "fuzzy(2; 0.1), fuzzy(7; 1)", "x"),
        ("{A * x[k] + B for k in 1:len(x)}", "fuzzy(2; 0.1), fuzzy(7; 1)", "x"),
    ],
)
def test_coefficients_come_back_as_they_went_in(expression, truth, inputs):
    source = f"""
        hump(v, height, place) = height * exp(-(v - place)^2 / 4)
        truth = {{{truth}}}
        A = truth[1]
        B = truth[2]
        x = {inputs}
        y = {expression}
        m = regress y ~ {expression} fitting A, B
        close(m.coef, truth, 0, rel = 1e-5)
    """
    assert fz.evaluate(source, x=X)


def test_a_linear_model_is_the_same_with_and_without_fitting():
    random = np.random.default_rng(2)
    x, z, noise = random.normal(size=(3, 30))
    source = """
        X = ifn(x; 0.4, 0.2; 0.8, 0.5)
        Y = ifn(2 * x - z + noise; 1 + abs(z), 2; 3 + abs(z), 3)
        {(regress Y ~ X + z using cutls), (regress Y ~ A + B * X + C * z fitting A, B, C)}
    """
    summed, general = fz.evaluate(source, x=x, z=z, noise=noise)
    assert summed.objective == pytest.approx(general.objective, rel=1e-8)


@settings(max_examples=10, deadline=None)
@given(st.integers(-30, 30), st.integers(-30, 30))
def test_units_do_not_matter(x_power, y_power):
    problem = Simulated("growth", np.random.default_rng(0))
    source = "(regress Y * ky ~ A * exp(B * (X * kx)) fitting A, B).objective / ky^2"
    plain = fz.evaluate(source, kx=1, ky=1, **problem.variables)
    scaled = fz.evaluate(source, kx=10.0**x_power, ky=10.0**y_power, **problem.variables)
    assert scaled == pytest.approx(plain, rel=1e-8)


def test_more_rows_than_the_sample_are_all_fitted():
    random = np.random.default_rng(1)
    x = random.uniform(0, 1, 9000)
    y = 1 + 2 * x + random.normal(size=9000)
    model = fz.evaluate("regress fuzzy(y; 1) ~ x using cutls", x=x, y=y)
    np.testing.assert_allclose(point_of(model), [*np.polyfit(x, y, 1)[::-1], 1, 0, 1, 0], atol=1e-6)


@pytest.mark.parametrize("seed", [0, 1])
def test_under_drastic_it_matches_a_global_search(seed):
    random = np.random.default_rng(seed)
    x, x_spread = random.uniform(1, 9, 12), random.uniform(0, 1, 12)
    y, y_spread = 3 + x + random.normal(size=12), random.uniform(0.2, 2, 12) + 0.2 * x
    observed = np.array(cut(y, y_spread, y_spread))[:, None]

    def errors(points):
        a, b, *spreads = points[..., None, None]
        sides = [
            np.maximum(np.maximum(own, slope * x), b * x_spread) for own, slope in (spreads[:2], spreads[2:])
        ]
        return (LEVELS / 10 * (np.array(cut(a + b * x, *sides)) - observed) ** 2).sum(axis=(0, 2, 3))

    bounds = [(0, 6), (0, 2), (0, 4), (0, 1), (0, 4), (0, 1)]
    peer = differential_evolution(
        errors, bounds, tol=1e-9, rng=0, vectorized=True, updating="deferred", polish=False
    )
    source = "regress fuzzy(y; ys) ~ fuzzy(x; xs) using cutls under drastic"
    model = fz.evaluate(source, x=x, xs=x_spread, y=y, ys=y_spread)
    assert model.objective == pytest.approx(errors(point_of(model)[:, None])[0])
    assert model.objective <= peer.fun * (1 + 1e-6)


@pytest.mark.parametrize("method", ["cutls", "anneal"])
def test_under_drastic_it_finds_a_basin_in_which_descents_stall(method):
    x = np.array([1.8, 0.3, -2.2, -1.1, 0.1, -3.7, 2, 0])
    x_spread = np.array([0.3, 0.4, 0.3, 0.7, 1, 0.2, 0.5, 0.7])
    y = np.array([2.8, 1.4, -1.4, 0.2, 0.7, -1.6, 2.8, 0.7])
    left = np.array([1.7, 0.1, 1.7, 1.2, 0.9, 1.8, 1.5, 0.2])
    right = np.array([0.2, 1.5, 0.1, 1.4, 0.6, 1, 1.8, 0.5])

    def error(a, b, a_left, b_left, a_right, b_right):
        sides = [
            np.maximum(own, np.max([same * x, -other * x, abs(b) * x_spread], axis=0))
            for own, same, other in [(a_left, b_left, b_right), (a_right, b_right, b_left)]
        ]
        return (LEVELS / 10 * np.subtract(cut(a + b * x, *sides), cut(y, left, right)) ** 2).sum()

    source = f"regress fuzzy(y; left, right) ~ fuzzy(x; xs) using {method} under drastic"
    model = fz.evaluate(source, x=x, xs=x_spread, y=y, left=left, right=right)
    assert model.objective == pytest.approx(error(*point_of(model)))
    # SciPy's differential evolution ends here.
    assert model.objective <= error(0.9815, 0.8721, 1.0899, 0.4182, 0.92, 0)


@pytest.mark.parametrize("rows", [8, 45])
def test_a_search_in_another_order_of_terms_ends_at_the_optimum_of_the_written_one(rows):
    x, z = np.random.default_rng(rows).uniform(1, 5, (2, rows))
    source = """
        f = fuzzy(x; 0.3)
        y = fuzzy(2; 1.5) + fuzzy(3; 0.5) * f + fuzzy(-1; 0.8) * z under product
        regress y ~ f + z using cutls(levels = 5) under product
    """
    model = fz.evaluate(source, x=x, z=z)
    np.testing.assert_allclose(point_of(model), [2, 3, -1, *[1.5, 0.5, 0.8] * 2], rtol=1e-7)


def test_under_a_searched_tnorm_the_coefficients_come_back():
    source = """
        y = fuzzy(2; 1.5) + fuzzy(3; 0.5) * x under product
        m = regress y ~ x using cutls(levels = 4) under product
        close(m.coef, {fuzzy(2; 1.5), fuzzy(3; 0.5)}, 1e-4)
    """
    assert fz.evaluate(source, x=X[::3])


def test_a_spread_that_the_expression_ignores_is_zero():
    model = fz.evaluate("regress fuzzy(2 * x; 1) ~ center(A) * x fitting A", x=X)
    np.testing.assert_allclose(point_of(model), [2, 0, 0])


def test_a_fit_that_runs_away_is_not_silent():
    with pytest.warns(fz.FuzzylangWarning, match="do not determine|still improving"):
        fz.evaluate("regress 2 * x + 1 ~ A + B * exp(C * x) fitting A, B, C", x=X)


@pytest.mark.parametrize("method", ["cutls", "anneal"])
@pytest.mark.parametrize(
    ("response", "expression"),
    [
        ("5 * exp(0.4 * k)", "A * exp(B * t)"),
        ("1e30 * exp(0.4 * k)", "A * exp(B * t)"),
        ("1000 * exp(-0.4 * k)", "A * exp(B * t)"),
        ("1e-30 * exp(-0.4 * k)", "A * exp(B * t)"),
        ("5 * exp(0.4 * k)", "A * B^t"),
        ("3 * exp(0.06 * k)", "A * t^B"),
        ("1000 * exp(-0.1 * k)", "A * t^B"),
        ("50 / (1 + exp(4 - 0.8 * k))", "50 / (1 + A * exp(B * t))"),
    ],
)
def test_a_coefficient_that_no_number_can_hold_is_refused(response, expression, method):
    with pytest.raises(fz.Error, match="a value of `A` that is too near 0, or too large"):
        fz.evaluate(f"k = 1:10\nt = 2013 + k\nregress {response} ~ {expression} fitting A, B using {method}")


@pytest.mark.parametrize("rate", [0.3, -0.3])
def test_fast_growth_along_years_fits_while_numbers_can_hold_it(rate):
    model = fz.evaluate("t = 2014:2023\nregress exp(r * (t - 2013)) ~ A * exp(B * t) fitting A, B", r=rate)
    np.testing.assert_allclose(point_of(model)[:2], [np.exp(-2013 * rate), rate], rtol=1e-5)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("expression", "named"),
    [
        ("A + B * x + C * x fitting A, B, C", "`B` and `C`"),
        ("A + B * x + C * (1.8 * x + 32) fitting A, B, C", "`A`, `B` and `C`"),
        ("A * x + B * x + x^C fitting A, B, C", "`A` and `B`"),
        ("A * exp(B * x + C) fitting A, B, C", "`A` and `C`"),
        ("A * exp(B * x + C * (1.8 * x + 32)) fitting A, B, C", "`A`, `B` and `C`"),
        ("ifelse(x > C, A, B) * x fitting A, B, C = 4", "`C`"),
    ],
)
def test_coefficients_that_the_data_cannot_tell_are_refused(expression, named, seed):
    y = 2 * X + np.random.default_rng(seed).normal(0, 0.3, len(X))
    with pytest.raises(fz.Error, match=f"do not determine {named}:"):
        fz.evaluate(f"regress y ~ {expression}", x=X, y=y)


@pytest.mark.parametrize("rate", [0.1, -0.2])
def test_an_exponential_plus_a_constant_fits_along_years(rate):
    source = "t = 2014:2023\nregress 20 + 5 * exp(r * (t - 2013)) ~ C + A * exp(B * t) fitting A, B, C"
    model = fz.evaluate(source, r=rate)
    np.testing.assert_allclose(point_of(model)[:3], [5 * np.exp(-2013 * rate), rate, 20], rtol=1e-4)


@pytest.mark.parametrize("rate", [-0.3, 0.05, 0.1, 0.2])
def test_a_logistic_curve_along_years_is_right_or_refused_with_a_way_out(rate):
    """Whether the search finds an `A` of up to 1e175 turns on rounding, and so on NumPy's version."""
    source = "regress 50 / (1 + exp(r * (2018 - t))) ~ C / (1 + A * exp(B * {})) fitting A, B, C"
    years = np.arange(2014.0, 2024)
    try:
        model = fz.evaluate(source.format("t"), r=rate, t=years)
    except fz.Error as error:
        assert "`(t - 2013)`" in error.hint
        model = fz.evaluate(source.format("(t - 2013)"), r=rate, t=years)
    assert point_of(model)[1:3] == pytest.approx([-rate, 50], rel=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_a_needless_fuzzy_term_does_not_hold_the_others_back(seed):
    """Its best coefficient is 0, which is a kink, and the fit without it is still there to be found."""
    x, z, noise = np.random.default_rng(seed).normal([[5], [4], [0]], 1, (3, 30))
    variables = {"y": fz.evaluate("fuzzy(2 * x + e; 0.2)", x=x, e=noise), "x": x, "z": z}
    without, together = (
        fz.evaluate(f"regress y ~ (x ± 1){more} using cutls", **variables) for more in ("", " + (z ± 3)")
    )
    assert together.objective <= without.objective * (1 + 1e-7)


def test_a_term_whose_coefficient_would_overflow_is_refused():
    with pytest.raises(fz.Error, match="coefficient of `z` would be too large"):
        fz.evaluate("regress fuzzy(x; 1) ~ z + sin(x) using cutls", x=X, z=1e-310 * X)
