from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog, lsq_linear, nnls

from fuzzylang.errors import Error
from fuzzylang.solvers import least_squares
from fuzzylang.solvers.least_squares import Constraints, Infeasible, Objective, minimise, worst_rows


def solve(objective, normals, bounds):
    def suspects(point):
        rows = worst_rows(bounds - normals @ point)
        return Constraints(normals[rows], bounds[rows])

    return minimise(objective, suspects=suspects)


def by_enumeration(objective, normals, bounds):
    """The best feasible point among the optima with each set of constraints held as equations."""
    matrix, target, linear = objective
    size = matrix.shape[1]
    feasible = []
    for count in range(size + 1):
        for rows in map(list, combinations(range(len(bounds)), count)):
            if np.linalg.matrix_rank(normals[rows]) == count:
                system = np.block(
                    [[matrix.T @ matrix, normals[rows].T], [normals[rows], np.zeros((count, count))]]
                )
                point = np.linalg.solve(system, np.append(matrix.T @ target - linear, bounds[rows]))[:size]
                if (normals @ point >= bounds - 1e-9).all():
                    feasible.append(point)
    return min(feasible, key=lambda x: np.sum((matrix @ x - target) ** 2) / 2 + linear @ x, default=None)


@pytest.mark.parametrize("guess", ["own", "wrong"])
def test_many_variables_reach_the_optimum_whatever_is_guessed_to_bind(guess, monkeypatch):
    random = np.random.default_rng(0)
    matrix, target = random.normal(size=(200, 130)), random.normal(size=200)
    if guess == "wrong":
        monkeypatch.setattr(
            least_squares, "_likely_binding", lambda _, some: np.arange(0, len(some.bounds), 3)
        )
    point = minimise(Objective.squares(matrix, target), non_negative=130)
    np.testing.assert_allclose(point, lsq_linear(matrix, target, (0, np.inf), "bvls").x, atol=1e-10)


def test_the_nearest_point_of_a_half_plane():
    point = solve(Objective.squares(np.eye(2), np.zeros(2)), np.array([[3.0, 4.0]]), np.array([25.0]))
    assert point == pytest.approx([3, 4])


@given(st.integers(0, 10**6), st.integers(1, 3))
def test_small_whole_numbered_problems_match_enumeration(seed, size):
    # Few distinct values make repeated, parallel, zero and contradictory constraints common.
    random = np.random.default_rng(seed)
    objective = Objective(random.normal(size=(5, size)), random.normal(size=5), random.normal(size=size))
    normals, bounds = random.integers(-1, 2, (7, size)) * 1.0, random.integers(-3, 2, 7) * 1.0
    expected = by_enumeration(objective, normals, bounds)
    if expected is None:
        with pytest.raises(Infeasible):
            solve(objective, normals, bounds)
    else:
        assert solve(objective, normals, bounds) == pytest.approx(expected, abs=1e-9)


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_non_negative_variables_match_scipy_and_are_exactly_zero(seed, size):
    random = np.random.default_rng(seed)
    matrix, target = random.normal(size=(20, size)) + 1, random.normal(size=20)
    expected, _ = nnls(matrix, target)
    point = minimise(Objective.squares(matrix, target), non_negative=size)
    assert point == pytest.approx(expected, abs=1e-10)
    assert ((point == 0) == (expected == 0)).all()


def test_a_nearly_linear_objective_reaches_the_vertex_of_the_linear_programme():
    random = np.random.default_rng(1)
    normals, bounds, cost = random.normal(size=(5000, 6)), -random.uniform(1, 2, 5000), random.normal(size=6)
    expected = linprog(cost, A_ub=-normals, b_ub=-bounds, bounds=(None, None)).x
    point = solve(Objective(1e-6 * np.eye(6), np.zeros(6), cost), normals, bounds)
    assert point == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("count", [1, 1023, 1024, 1500, 100_003])
@pytest.mark.parametrize("place", [0, 0.5, 1])
def test_the_worst_row_is_always_a_suspect(count, place):
    misses = np.random.default_rng(0).random(count)
    worst = round(place * (count - 1))
    misses[worst] = 2
    rows = worst_rows(misses)
    assert worst in rows
    assert len(rows) < 1024


def test_a_search_that_stops_short_is_an_error(monkeypatch):
    monkeypatch.setattr(least_squares, "STEPS_PER_VARIABLE", 0)
    with pytest.raises(Error, match="could not confirm an optimum"):
        minimise(Objective.squares(np.eye(2), -np.ones(2)), non_negative=2)


def test_a_point_that_is_not_optimal_is_an_error(monkeypatch):
    exact = np.linalg.inv
    monkeypatch.setattr(np.linalg, "inv", lambda matrix: 1.01 * exact(matrix))
    with pytest.raises(Error, match="could not confirm an optimum"):
        minimise(Objective.squares(np.eye(2), np.array([1.0, -1.0])), non_negative=2)
