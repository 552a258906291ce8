import numpy as np
import pytest

import fuzzylang as fz
from fuzzylang.regression.distance import fitting
from fuzzylang.regression.distance.search import Found
from tests.regression.distance.simulated import fit, simulate
from tests.regression.distance.test_methods import SAKAWA_YANO


@pytest.mark.parametrize(("method", "optimum"), [("D1", 59 / 9), ("D2", 50 / 9)])
@pytest.mark.parametrize("unit", [1, 1e-8])
def test_the_optima_of_sakawa_and_yano_are_proven(method, optimum, unit):
    model = fz.evaluate(f"{SAKAWA_YANO}regress (Y * {unit}) ~ X using {method}(exact = true)")
    assert model.bound / unit == pytest.approx(optimum, 1e-6)
    assert model.bound <= model.objective
    assert not len(model.warnings)


@pytest.mark.parametrize(
    ("seed", "method", "tnorm"),
    [(0, "D1", "drastic"), (1, "D2", "drastic"), (2, "D3", "min"), (3, "D1", "min")],
)
def test_the_proof_finds_what_the_search_finds(monkeypatch, seed, method, tnorm):
    data = simulate(np.random.default_rng(seed), 5, 1)
    searched = fit(*data, f"{method} under {tnorm}").objective
    monkeypatch.setattr(
        fitting, "search", lambda objective, *_: Found(np.zeros(len(objective.basis)), 0.1, True)
    )
    model = fit(*data, f"{method}(exact = true) under {tnorm}")
    assert (model.bound, model.objective) == pytest.approx((searched, searched), 1e-5)


def test_a_proof_that_runs_out_of_time_gives_its_bound():
    with pytest.warns(fz.FuzzylangWarning) as caught:
        model = fit(*simulate(np.random.default_rng(0), 40, 3), "D2(exact = true, time_limit = 1)")
    assert "not proven" in caught[-1].message.message
    assert 0 <= model.bound < model.objective


def test_a_proof_leaves_the_session_time_to_go_on():
    session = fz.Session(limits=fz.Limits(seconds=6))
    source = (
        "x = 1:60\nregress ifn(x + sin(x); 2 + cos(x); 4) ~ fuzzy(x; 1 + sin(3 * x)) + fuzzy(cos(2 * x); 1)"
    )
    with pytest.warns(fz.FuzzylangWarning, match="not proven"):
        model = session.run(source + " using D2(exact = true)")
    assert model.bound < model.objective
