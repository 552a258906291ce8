import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.regression.distance import exact, fitting
from fuzzylang.regression.distance.objective import Objective, orthonormal_basis
from fuzzylang.regression.distance.pieces import Drastic, Minimum
from fuzzylang.regression.distance.sample import Sample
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


@settings(max_examples=12, deadline=None)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["D1", "D2", "D3"]),
    st.sampled_from([Drastic, Minimum]),
    st.sampled_from([2, 4]),
    st.sampled_from([(1, 1), (1, 2), (2, 2)]),
)
def test_the_loose_box_holds_every_fit_that_is_as_good(seed, distance, kind, levels, layout):
    random, arithmetic = np.random.default_rng(seed), kind(np.linspace(1, 0, levels))
    terms = np.vstack([np.ones(8), random.normal(1, 2, 8)])
    spreads = random.random((*layout, 3, 8)).cumsum(axis=0)
    sample = Sample(random.normal(terms[1]), spreads[:, :, 0], terms, spreads[:, :, 1:] * [[0], [1]])
    objective = Objective(sample, distance, arithmetic, orthonormal_basis(sample, arithmetic))
    points = objective.feasible(
        random.normal(size=(40, len(objective.basis))) * random.lognormal(0, 3, (40, 1))
    )
    points *= random.random(points.shape) < 0.3
    for point, known in zip(points, objective.at(points), strict=True):
        box, numbers = exact.loose_box(sample, distance, arithmetic, known), objective.basis @ point
        assert (box.lower <= numbers).all()
        assert (numbers <= box.upper).all()
