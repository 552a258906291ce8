import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from tests.regression.distance.simulated import coefficients, drastic_fit, fit, simulate, total_distance
from tests.regression.plain_programmes import least_absolute_optimum

SAKAWA_YANO = """
s = {0.5, 0.5, 1, 0.5, 0.5, 1, 0.5, 0.5}
X = fuzzy({2, 3.5, 5.5, 7, 8.5, 10.5, 11, 12.5}; s)
Y = fuzzy({4, 5.5, 7.5, 6.5, 8.5, 8, 10.5, 9.5}; s)
"""
PLANTED = np.array([[3, 1, 1.2, 1.5, 1.3], [2, 0.2, 0.3, 0.25, 0.4], [-1, 0.3, 0.15, 0.35, 0.2]])


def drawn(seed, rows=12, term_count=2, **kinds):
    return simulate(np.random.default_rng(seed), rows, term_count, **kinds)


@pytest.mark.parametrize(("method", "optimum"), [("D1", 59 / 9), ("D2", 50 / 9), ("D3", 50 / 9)])
def test_the_proven_optima_of_sakawa_and_yano(method, optimum):
    assert fz.evaluate(f"{SAKAWA_YANO}regress Y ~ X using {method}").objective == pytest.approx(optimum, 1e-9)


def test_equal_fits_give_the_smallest_spreads():
    # The slope's spread could be anything up to 0.04 = 0.5 / 12.5.
    model = fz.evaluate(f"{SAKAWA_YANO}regress Y ~ X")
    assert coefficients(model) == pytest.approx(
        np.array([[71 / 18, *[0.5] * 4], [4 / 9, *[0] * 4]]), abs=1e-9
    )


def test_a_membership_spread_is_least_even_where_the_other_is_needed():
    model = fz.evaluate("x = 1:6\nregress ifn(2 * x; 1; 1 + x / 1e9 + (x > 2) * (x / 2 - 1)) ~ x")
    assert coefficients(model)[1] == pytest.approx([2, 0, 0, 0.5, 0.5], abs=1e-6)


@pytest.mark.parametrize("method", ["D1", "D2", "D3"])
@pytest.mark.parametrize("tnorm", ["drastic", "min"])
@pytest.mark.parametrize(("shape", "levels"), [("linear", 2), ("gaussian", 4), ("quadratic", 12)])
def test_the_objective_is_what_the_language_computes(method, tnorm, shape, levels):
    model = fit(*drawn(levels, 8, 1), f"{method}(levels = {levels}) under {tnorm}", shape=shape)
    total = fz.evaluate(f"sum({method}(m.observed, m.fitted, levels = {levels}))", m=model)
    assert model.objective == pytest.approx(total, 1e-9)


@settings(max_examples=5, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from(["D1", "D2", "D3"]))
def test_no_nearby_coefficients_fit_better(seed, method):
    response, terms = drawn(seed)
    model = fit(response, terms, method)
    coef = coefficients(model)
    assert total_distance(method, response, drastic_fit(coef, terms)) == pytest.approx(model.objective, 1e-9)
    for step in np.random.default_rng(seed).normal(0, 1e-4, (50, *coef.shape)):
        moved = coef + step
        moved[:, 1:3] = np.maximum(moved[:, 1:3], 0)
        moved[:, 3:] = np.maximum(moved[:, 3:], moved[:, 1:3])
        assert total_distance(method, response, drastic_fit(moved, terms)) > model.objective * (1 - 1e-7)


@pytest.mark.parametrize(("unit", "origin", "term_unit"), [(1e-9, 0, 1e7), (1e200, 0, 1e-50), (1, 1e9, 1)])
def test_units_change_nothing(unit, origin, term_unit):
    response, terms = drawn(1)
    moved = response * unit
    moved[0] += origin
    objective = fit(moved, [terms[0] * term_unit, terms[1]]).objective
    assert objective / unit == pytest.approx(fit(response, terms).objective, 1e-6)


@pytest.mark.parametrize("rows", [20, 6000])
def test_data_with_no_noise_are_fitted_exactly(rows):
    _, terms = drawn(2, rows)
    response = drastic_fit(PLANTED, terms)
    assert drastic_fit(coefficients(fit(response, terms)), terms) == pytest.approx(response, abs=1e-7)


def test_a_wild_outlier_moves_nothing():
    _, terms = drawn(3, 30)
    response = drastic_fit(PLANTED, terms)
    response[0, 5] = 1e10
    assert coefficients(fit(response, terms))[:, 0] == pytest.approx(PLANTED[:, 0], abs=1e-5)


@pytest.mark.parametrize("rows", [30, 5100])
def test_crisp_data_give_the_median_regression(rows):
    random = np.random.default_rng(rows)
    x = random.normal(size=rows)
    y = 1 + x + random.exponential(size=rows)
    least = least_absolute_optimum(np.column_stack([np.ones(rows), x]), y, 2, "highs-ipm")
    model = fz.evaluate("regress y ~ x using D2", x=x, y=y)
    assert model.objective == pytest.approx(least, 1e-5)
    assert not coefficients(model)[:, 1:].any()


def test_a_rare_level_is_fitted_among_many_rows():
    rare = np.arange(6000) < 3
    x = np.random.default_rng(4).uniform(1, 2, 6000)
    model = fz.evaluate(
        "regress fuzzy(x + 7 * g + sin(1e4 * x) * (1 - g); 1 + 4 * g) ~ x + g", x=x, g=rare * 1.0
    )
    assert coefficients(model)[2, :2] == pytest.approx([7, 5], abs=0.1)


def test_coefficients_follow_the_data_in_kind_and_symmetry():
    source = "x = {1.1, 2.3, 3.7, 4.9, 6.1}\ny = {2.2, 3.1, 5.9, 6.3, 9.7}\nregress "
    model = fz.evaluate(source + "tri(y - 0.3 * x, y, y + 0.3 * x) ~ x")
    assert fz.evaluate("kind(m.coef[1])", m=model) == "fuzzy"
    assert np.array_equal(*coefficients(model).T[1:3])
    assert fz.evaluate("kind(m.coef[1])", m=fz.evaluate(source + "y ~ ifn(x; 0.1; 0.2) using D2")) == "ifn"


def test_a_model_with_no_intercept_takes_a_row_of_zeros():
    model = fz.evaluate("x = -2:3\nregress fuzzy(2 * x; 0.5 * abs(x) + (x == 0)) ~ 0 + x")
    assert coefficients(model) == pytest.approx(np.array([[2, *[0.5] * 4]]))
    assert model.objective == pytest.approx(0.5)


def test_a_seed_repeats():
    first, second = (coefficients(fit(*drawn(5), "D3(seed = 7)")) for _ in range(2))
    assert np.array_equal(first, second)


def test_a_search_that_is_cut_short_says_so():
    with pytest.warns(fz.FuzzylangWarning, match="stopped at `time_limit`"):
        fit(*drawn(6), "D2(time_limit = 1e-6)")


def test_many_crisp_terms_give_the_median_regression():
    random = np.random.default_rng(8)
    x = random.normal(size=(35, 90))
    y = random.normal(size=35) @ x + random.standard_t(3, 90)
    named = {f"x{place}": term for place, term in enumerate(x)}
    model = fz.evaluate(f"regress fuzzy(y; 1) ~ {' + '.join(named)} using D2", y=y, **named)
    least = least_absolute_optimum(np.column_stack([np.ones(90), *x]), y, 36, "highs-ipm")
    assert model.objective == pytest.approx(least, 1e-7)
