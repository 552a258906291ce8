import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from tests.regression.plain_programmes import fit, simulate, tanaka_optimum

DATA = "x = 1:5\ny = {8, 6.4, 9.5, 13.5, 13}\ns = {1.8, 2.2, 2.6, 2.6, 2.4}\n"


def test_the_published_fit():
    assert fz.evaluate(
        DATA + "close((regress fuzzy(y; s) ~ x using tanaka).coef, {fuzzy(3.85; 3.85), fuzzy(2.1; 0)})"
    )


@settings(max_examples=25, deadline=None)
@given(
    st.integers(0, 10**6), st.sampled_from([5, 30, 700]), st.integers(1, 3), st.sampled_from([0, 0.5, 0.9])
)
def test_it_agrees_with_the_plain_programme_and_covers_every_row(seed, rows, terms, h):
    matrix, center, left, right = simulate(np.random.default_rng(seed), rows, terms)
    model = fit(matrix, center, left, right, f"tanaka(h = {h})")
    optimum = tanaka_optimum(matrix, center - (1 - h) * left, center + (1 - h) * right, 1 - h)
    assert model.objective == pytest.approx(optimum, 1e-7)
    assert fz.evaluate("all(contains(cut(m.fitted, h), cut(m.observed, h)))", m=model, h=h)


@pytest.mark.parametrize(("unit", "origin", "term_unit"), [(1e-12, 0, 1e9), (1e250, 0, 1e-30), (1, 1e9, 1)])
def test_units_change_nothing(unit, origin, term_unit):
    model = fz.evaluate(
        f"{DATA}regress fuzzy(y * {unit} + {origin}; s * {unit}) ~ x * {term_unit} using tanaka"
    )
    assert model.objective / unit == pytest.approx(19.25, 2e-6)


@pytest.mark.parametrize("kind", ["interval", "grey"])
def test_bounded_data_give_coefficients_of_their_kind(kind):
    session = fz.Session()
    session.run(f"{DATA}m = regress {kind}(y - s, y + s) ~ x using tanaka")
    assert session.run("kind(m.coef[1])") == kind
    assert session.run("close(m.coef, {[0, 7.7], [2.1, 2.1]}) and all(contains(m.fitted, m.observed))")


def test_h_does_nothing_to_intervals_and_says_so():
    with pytest.warns(fz.FuzzylangWarning, match="changes nothing"):
        assert fz.evaluate(DATA + "regress (y ± s) ~ x using tanaka(h = 0.5)").objective == pytest.approx(
            19.25
        )


def test_a_shape_sets_the_reach_of_both_cuts():
    model = fz.evaluate(DATA + 'regress fuzzy(y; s; shape = "quadratic") ~ x using tanaka(h = 0.75)')
    assert model.objective == pytest.approx(
        fz.evaluate(DATA + "regress fuzzy(y; s) ~ x using tanaka(h = 0.5)").objective
    )
    assert fz.to_json(model.coef).count("quadratic") == 4


def test_a_line_gets_no_spread():
    assert fz.evaluate("x = 1:50\nclose((regress (0.3 * x - 7) ~ x using tanaka).coef, {-7, 0.3}, 1e-12)")


@settings(max_examples=60, deadline=None)
@given(
    st.integers(0, 10**6),
    st.sampled_from([("y", "lee_tanaka"), ("y", "tanaka"), ("fuzzy(y; 0.1 * abs(x))", "tanaka")]),
    st.sampled_from([0, 0.3]),
    st.booleans(),
)
def test_rounding_leaves_no_row_outside_a_fit_that_is_exact(seed, kind, h, intercept):
    random, (response, method) = np.random.default_rng(seed), kind
    x, z = random.uniform(-3, 9, (2, 12)).round(1)
    x[0], coef = 0, random.normal(0, 3, 3).round(1)
    source = f"regress {response} ~ {int(intercept)} + x + z using {method}(h = h)".replace("~ 1 +", "~")
    model = fz.evaluate(source, x=x, z=z, y=coef @ [np.full(12, intercept), x, z], h=h)
    assert fz.evaluate("all(contains(cut(m.fitted, h), cut(m.observed, h)))", m=model, h=h)
    assert fz.evaluate("max(width(support(m.fitted)) - width(support(m.observed)))", m=model) < 1e-8


@pytest.mark.parametrize("method", ["tanaka", "lee_tanaka"])
@pytest.mark.parametrize(("intercept", "slope"), [(0, 2), (1, 2), (-3.5, 0.1), (1000, -7)])
def test_a_line_with_short_coefficients_gets_no_spread(method, intercept, slope):
    model = fz.evaluate(f"x = 1:8\nregress (a + b * x) ~ x using {method}", a=intercept, b=slope)
    assert fz.evaluate("all(support(m.coef) == {a ± 0, b ± 0})", m=model, a=intercept, b=slope)
