import numpy as np
import pytest

import fuzzylang as fz
from tests.regression.cuts.oracle import FORMS, Simulated, point_of


def fit(method, form="growth"):
    problem = Simulated(form, np.random.default_rng(5))
    return fz.evaluate(problem.source(method), **problem.variables), problem


@pytest.mark.parametrize("form", FORMS)
def test_the_walk_alone_comes_within_one_percent(form):
    model, problem = fit("anneal(polish = false)", form)
    assert problem.error(point_of(model)) < 1.01 * problem.best_error(np.random.default_rng(0), starts=2)
    assert (np.diff(model.history) <= 0).all()
    assert model.history[-1] == pytest.approx(model.objective, rel=1e-9)


@pytest.mark.parametrize("terms", ["x", "A * x^B fitting A, B"])
def test_on_many_rows_the_estimated_walk_comes_as_near_and_its_history_is_exact(terms):
    random = np.random.default_rng(1)
    x = random.uniform(1, 9, 400)
    data = {"x": x, "y": 3 * x**1.2 + random.normal(size=400)}
    model, best = (
        fz.evaluate(f"regress fuzzy(y; 0.3 * x) ~ {terms} using {method}", **data)
        for method in ("anneal(polish = false)", "cutls")
    )
    assert best.objective <= model.objective * (1 + 1e-9) < 1.01 * best.objective
    assert model.history[-1] == pytest.approx(model.objective, rel=1e-9)


def test_polishing_reaches_the_optimum():
    model, problem = fit("anneal(chain = 5, patience = 1)")
    assert model.objective < model.history[-1]
    assert model.objective == pytest.approx(problem.best_error(np.random.default_rng(0), starts=2))


def test_the_seed_decides_the_walk():
    first, again, other = (fit(f"anneal(seed = {seed}, patience = 1)")[0].history for seed in (1, 1, 2))
    assert list(first) == list(again) != list(other)


def test_each_scale_waits_for_its_patience():
    model = fz.evaluate(
        "regress fuzzy(0 * x; 0) ~ x using anneal(scales = {10, 20}, patience = 3)", x=[1, 2, 3]
    )
    assert len(model.history) == 6


def test_the_walk_ends_when_it_is_cold():
    assert len(fit("anneal(temperature = 2e-9, cooling = 0.1)")[0].history) == 4


def test_a_move_out_of_the_domain_does_not_end_the_fit():
    source = (
        "regress fuzzy(3 * sqrt(x - 1); 0.1 * x) ~ A * sqrt(x - B) fitting A, B using anneal(polish = false)"
    )
    model = fz.evaluate(source, x=np.arange(1.0, 9))
    np.testing.assert_allclose(point_of(model)[:2], [3, 1], rtol=0.02)
