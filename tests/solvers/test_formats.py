import math
import subprocess

import highspy
import numpy as np
import pulp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import fuzzylang as fz
from fuzzylang.solvers import through_pulp
from fuzzylang.solvers.formats import FORMATS, lines
from fuzzylang.solvers.programme import Programme


@pytest.mark.parametrize("suffix", FORMATS)
@settings(max_examples=25, deadline=None)
@given(st.integers(0, 10**6))
def test_the_file_reads_back_with_the_same_numbers(tmp_path_factory, suffix, seed):
    random, programme = np.random.default_rng(seed), Programme()
    cost = random.normal(size=12) * (np.arange(12) % 3 == 0)
    lower, upper = random.choice([-math.inf, 0, -7 / 3], 12), random.choice([math.inf, 1, math.pi], 12)
    programme.variables("x", 8, cost[:8], lower[:8], upper[:8])
    programme.variables("n", 4, cost[8:], lower[8:], upper[8:], integer=True)
    matrix = random.normal(size=(7, 12)) * 10.0 ** random.integers(-3, 9, (7, 12))
    matrix[1:] *= random.random((6, 12)) < [[0], [0.2], [0.5], [0.5], [0.9], [1]]
    sides, senses = random.normal(size=7), random.integers(3, size=7)
    least, most = np.where(senses == 0, -math.inf, sides), np.where(senses == 1, math.inf, sides)
    programme.constrain((matrix, np.arange(12)), lower=least, upper=most)
    path = tmp_path_factory.mktemp("formats") / f"model{suffix}"
    path.write_bytes(b"\n".join(lines(programme, suffix)))

    highs = highspy.Highs()
    highs.silent()
    highs.readModel(str(path))
    read = highs.getLp()
    order, entries = [read.col_names_.index(name) for name in programme.names()], read.a_matrix_
    columns = [read.col_cost_, read.col_lower_, read.col_upper_, list(map(int, read.integrality_))]
    assert np.allclose(np.array(columns)[:, order], [cost, lower, upper, np.arange(12) >= 8], 1e-14, 0)
    assert np.allclose([read.row_lower_, read.row_upper_], [least, most], 1e-14, 0)
    found = sparse.csc_array((entries.value_, entries.index_, entries.start_), matrix.shape)
    assert np.allclose(found.toarray()[:, order], matrix, 1e-14, 0)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("suffix", FORMATS)
def test_cbc_keeps_the_integers(tmp_path, suffix):
    """Maximise 5a + 4b + 3c with 2a ≤ 1, 2b ≤ 5 and 2c ≤ −1, for a binary a, a whole b and a free c."""
    try:
        cbc = getattr(pulp, through_pulp.installed("CBC"))().path
    except fz.Error:
        pytest.skip("PuLP 4 comes with no CBC")
    programme, path = Programme(), tmp_path / f"model{suffix}"
    programme.variables("n", 2, [-5, -4], 0, [1, 9], integer=True)
    programme.variables("x", 1, -3)
    programme.constrain((2 * np.eye(3), np.arange(3)), upper=[1, 5, -1])
    path.write_bytes(b"\n".join([*lines(programme, suffix), b""]))
    subprocess.run([cbc, path, "solve", "solution", tmp_path / "answer"], capture_output=True, check=True)
    assert (tmp_path / "answer").read_text("ascii").startswith("Optimal - objective value -6.5")


@pytest.mark.parametrize(("factors", "side"), [([1e-13, 1], 1), ([1e21, 2], 1), ([2, 3], 1e20)])
def test_numbers_that_a_solver_would_change_are_refused(factors, side):
    programme = Programme()
    programme.constrain((np.array(factors)[:, None], programme.variables("x", 1, 1)), lower=side)
    with pytest.raises(fz.Error, match="take for 0 or for infinite"):
        lines(programme, ".lp")


def test_a_factor_that_is_only_rounding_may_go():
    programme = Programme()
    programme.constrain(([[math.sin(math.pi)], [0.5]], programme.variables("x", 1, 1)), upper=1)
    assert b"0.5 x_1" in b"".join(lines(programme, ".lp"))
