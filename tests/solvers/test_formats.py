import math

import highspy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from fuzzylang.solvers.formats import FORMATS
from fuzzylang.solvers.programme import Programme


@pytest.mark.parametrize("suffix", FORMATS)
@settings(max_examples=25, deadline=None)
@given(st.integers(0, 10**6))
def test_another_reader_gets_the_very_same_numbers(tmp_path_factory, suffix, seed):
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
    path.write_text("".join(FORMATS[suffix](programme)), encoding="ascii")

    highs = highspy.Highs()
    highs.silent()
    highs.readModel(str(path))
    read = highs.getLp()
    order, entries = [read.col_names_.index(name) for name in programme.names()], read.a_matrix_
    columns = [read.col_cost_, read.col_lower_, read.col_upper_, list(map(int, read.integrality_))]
    assert np.array_equal(np.array(columns)[:, order], [cost, lower, upper, np.arange(12) >= 8])
    assert np.array_equal([read.row_lower_, read.row_upper_], [least, most])
    found = sparse.csc_array((entries.value_, entries.index_, entries.start_), matrix.shape)
    assert np.array_equal(found.toarray()[:, order], matrix)
