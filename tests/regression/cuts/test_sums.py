"""The compressed error of a linear model, against the language's own arithmetic."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.regression.cuts.error import CutEnds, CutError
from fuzzylang.regression.cuts.linear import as_curve
from fuzzylang.regression.cuts.sums import SumError
from fuzzylang.regression.cuts.trials import Trials
from fuzzylang.regression.problem import Design, Problem
from fuzzylang.values.tnorms import MIN

TERMS = ["x", "x ± s", "fuzzy(x; s, 2 * s)", 'fuzzy(x; s; shape = "cosine")', "ifn(x; s; 2 * s)"]


@settings(max_examples=60)
@given(
    seed=st.integers(0, 2**32),
    sources=st.lists(st.sampled_from(TERMS), min_size=1, max_size=4),
    rows=st.sampled_from([1, 7, 900]),
    intercept=st.booleans(),
)
def test_it_is_the_error_of_the_sum_of_products(seed, sources, rows, intercept):
    random = np.random.default_rng(seed)
    terms = [
        fz.evaluate(source, x=random.normal(random.choice([-4, 0, 4]), 1, rows), s=random.random(rows))
        for source in ["fuzzy(x; s)", *sources]
    ]
    design = Design(tuple(sources), tuple(terms[1:]), intercept, MIN, np.arange(rows) + 1)
    trials, read = Trials(as_curve(Problem("y", terms[0], design)), True), CutEnds(4, TERMS[-1] in sources)
    plain = CutError(trials, read)
    points = random.normal(size=(6, plain.size * plain.parts))
    points[:, plain.size :] = np.maximum(points[:, plain.size :], 0)
    points[2:4, 1:] = points[1, 1:]
    np.testing.assert_allclose(SumError(trials, read)(points), plain(points), rtol=1e-12)
