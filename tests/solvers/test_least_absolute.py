import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import linprog

from fuzzylang.solvers.least_absolute import LeastAbsolute


@settings(max_examples=20, deadline=None)
@given(st.integers(0, 10**6), *map(st.sampled_from, ([1, 3], [4, 400], [0, 50], [0, 1000])))
def test_it_finds_the_optimum_however_far_and_however_ranked(seed, forms, rows, distance, walls):
    random = np.random.default_rng(seed)
    matrix, target = random.normal(size=(forms, rows, 3)), random.standard_t(2, (forms, rows))
    cost, sides, floors = random.uniform(0, 0.01, 3), np.eye(3), random.normal(0, 0.3, 3)
    target += matrix @ random.uniform(0, distance, 3)
    normals = random.normal(size=(walls, 3))
    sides = np.vstack([sides, normals])
    floors = np.append(floors, normals @ floors - random.uniform(1, 9, walls) * np.abs(normals).sum(axis=1))
    x = LeastAbsolute(matrix, target, cost, sides, floors).solve(random.normal(0, 0.1, rows))

    stacked, errors = matrix.reshape(-1, 3), -sparse.vstack([sparse.eye_array(rows)] * forms)
    plain = linprog(
        np.concatenate([cost, np.ones(rows)]),
        sparse.block_array([[stacked, errors], [-stacked, errors], [-sides, None]]),
        np.concatenate([target.ravel(), -target.ravel(), -floors]),
        bounds=[(None, None)] * 3 + [(0, None)] * rows,
    )
    assert (sides @ x >= floors - 1e-9).all()
    assert cost @ x + np.abs(target - matrix @ x).max(axis=0).sum() == pytest.approx(plain.fun, 1e-8)
