import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import lsq_linear

from fuzzylang.solvers.secant import follow_kinks


@settings(max_examples=30)
@given(st.integers(0, 2**32))
def test_an_optimum_on_a_slanting_kink(seed):
    """A steep |p₀ − p₁| holds those two equal, which leaves bounded least squares in the others."""
    random = np.random.default_rng(seed)
    matrix, target = random.normal(size=(20, 5)), random.normal(size=20)

    def residuals(points):
        yield np.column_stack([points @ matrix.T - target, 3 + 10 * np.abs(points[:, 0] - points[:, 1])])

    merged = np.column_stack([matrix[:, 0] + matrix[:, 1], matrix[:, 2:]])
    expected = lsq_linear(merged, target, ([-np.inf, -np.inf, 0, 0], np.inf), method="bvls")
    point, cost, converged = follow_kinks(residuals, random.random(5), lambda at: 0 * at + 1e-8, bounded=2)
    assert converged
    assert cost == pytest.approx(9 + 2 * expected.cost, rel=1e-6)
    np.testing.assert_allclose(point[1:], expected.x, atol=2e-3)
