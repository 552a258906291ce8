import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from tests.regression.plain_programmes import fit, flar_optimum, simulate


@settings(max_examples=25, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([5, 30, 500]), st.integers(1, 3), st.booleans(), st.booleans())
def test_it_agrees_with_the_plain_programme(seed, rows, terms, symmetric, tied):
    matrix, *response = simulate(np.random.default_rng(seed), rows, terms)
    center, left, right = np.round(response) if tied else response
    right = left if symmetric else right
    model = fit(matrix, center, left, right, "flar")
    assert model.objective == pytest.approx(flar_optimum(matrix, center, left, right), rel=1e-7, abs=1e-9)
    spreads = fz.evaluate("spreads(m.fitted)", m=model)
    errors = np.array(
        [center - fz.evaluate("center(m.fitted)", m=model), left - spreads.left, right - spreads.right]
    )
    assert np.abs(errors).sum() == pytest.approx(model.objective, abs=1e-9)


@pytest.mark.parametrize(("unit", "origin", "term_unit"), [(1e-12, 0, 1e9), (1e250, 0, 1e-30), (1, 1e9, 1)])
def test_units_change_nothing(unit, origin, term_unit):
    matrix, center, left, right = simulate(np.random.default_rng(0), 900, 2)
    model = fit(matrix * [1, term_unit, 1], center * unit + origin, left * unit, right * unit, "flar")
    assert model.objective / unit == pytest.approx(flar_optimum(matrix, center, left, right), 1e-7)


@pytest.mark.parametrize("rows", [9, 5001])
def test_a_negative_term_swaps_the_spreads_and_an_outlier_moves_nothing(rows):
    assert fz.evaluate(f"""
        x = linspace(-4, 4, {rows})
        y = fuzzy(1; 0.5, 0.25) + fuzzy(2; 0.1, 0.7) * x + 1e12 * (1:{rows} == 5)
        close((regress y ~ x using flar).coef, {{fuzzy(1; 0.5, 0.25), fuzzy(2; 0.1, 0.7)}})
    """)


@pytest.mark.parametrize("unusual", [0, 0.2])
def test_many_rows_with_the_same_spreads(unusual):
    random = np.random.default_rng(1)
    matrix, center, _, _ = simulate(random, 900, 2)
    left, right = np.array([[1.0], [2.0]]) + (random.random((2, 900)) < unusual)
    model = fit(matrix, center, left, right, "flar")
    assert model.objective == pytest.approx(flar_optimum(matrix, center, left, right), 1e-9)
    assert fz.evaluate("spreads(m.coef)", m=model).right == pytest.approx([2, 0, 0], abs=1e-13)
