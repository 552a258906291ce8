import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzylang.regression.distance.cells import settle
from fuzzylang.regression.distance.objective import Objective, orthonormal_basis
from fuzzylang.regression.distance.pieces import Drastic, Minimum
from fuzzylang.regression.distance.sample import Sample
from tests.regression.distance.simulated import drastic_fit, simulate, total_distance

SEEDS, DISTANCES = st.integers(0, 10**6), st.sampled_from(["D1", "D2", "D3"])


def stated(response, terms, distance, kind=Drastic):
    ones = np.zeros_like(response)
    ones[0] = 1
    columns = np.array([ones, *terms]).swapaxes(0, 1)
    spreads = response[1:].reshape(2, 2, -1), columns[1:].reshape(2, 2, len(terms) + 1, -1)
    sample, arithmetic = Sample(response[0], spreads[0], columns[0], spreads[1]), kind(np.array([1.0, 0]))
    return Objective(sample, distance, arithmetic, orthonormal_basis(sample, arithmetic))


def defined(objective, point, response, terms):
    coef = (objective.basis @ point).reshape(5, -1).T
    return total_distance(objective.distance, response, drastic_fit(coef, terms))


@settings(max_examples=15, deadline=None)
@given(SEEDS, DISTANCES, st.sampled_from([5, 200, 3000]))
def test_a_survey_gives_the_definition_and_the_first_errors(seed, distance, rows):
    random = np.random.default_rng(seed)
    data = simulate(random, rows, 2)
    objective = stated(*data, distance)
    points = objective.feasible(random.normal(size=(20, 15)))
    values, signatures = objective.survey(points)
    assert values == pytest.approx([defined(objective, point, *data) for point in points], 1e-6)
    assert np.allclose(signatures, [objective.errors(point)[:, :128].ravel() for point in points])


@settings(max_examples=30, deadline=None)
@given(SEEDS, DISTANCES, st.sampled_from([Drastic, Minimum]), st.sampled_from([0, 1e7]))
def test_single_precision_gives_the_derivatives_of_double(seed, distance, kind, origin):
    random = np.random.default_rng(seed)
    response, terms = simulate(random, 30, 2, crisp_terms=bool(origin))
    terms[0][0] += origin
    objective = stated(response / np.abs(response).max(), terms, distance, kind)
    points = objective.feasible(random.normal(0, 0.3, (4, 15)))
    blurs = np.array([[0.1], [0.01], [0.003], [1e-12]])  # The last takes the whole batch into double.
    rough, exact = objective.derivatives(points[:3], blurs[:3]), objective.derivatives(points, blurs)
    for ours, reference in zip(rough, exact, strict=True):
        assert np.abs(ours - reference[:3]).max() < 1e-3 * np.abs(reference[:3]).max()


@settings(max_examples=15, deadline=None)
@given(SEEDS, DISTANCES)
def test_a_fine_blur_gives_the_slope_of_the_definition(seed, distance):
    random = np.random.default_rng(seed)
    data = simulate(random, 10, 2)
    objective, point, step = stated(*data, distance), random.uniform(0.1, 3, 15), random.normal(0, 1e-7, 15)
    (gradient,), _ = objective.derivatives(point[None], np.array([[1e-9]]))
    rise = defined(objective, point + step, *data) - defined(objective, point, *data)
    assert gradient @ step == pytest.approx(rise, abs=1e-11)


@settings(max_examples=15, deadline=None)
@given(SEEDS, DISTANCES)
def test_settling_gains_and_gives_up_only_when_it_is_behind(seed, distance):
    random = np.random.default_rng(seed)
    data = simulate(random, 12, 2)
    objective, start = stated(*data, distance), random.uniform(0, 1, 15)
    point, value = settle(objective, start, 1.0)
    assert value == pytest.approx(defined(objective, point, *data), 1e-5)
    assert settle(objective, start, 1.0, to_beat=1e9)[1] == value
    assert value <= settle(objective, start, 1.0, to_beat=-1e9)[1] < objective.at(start[None])[0]
