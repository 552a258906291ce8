"""`cutls` and `anneal` on nonlinear models, against a global optimiser on the same error in plain NumPy."""

from functools import partial

import numpy as np
from scipy.optimize import dual_annealing

import fuzzylang as fz
from tests.benchmarks.harness import Benchmark, Contest
from tests.regression.cuts.oracle import Simulated, point_of


def contest(form, method, slack, random):
    """The peer is told the range that the true coefficients come from. We get no start."""
    problem = Simulated(form, random)
    lowest, highest = problem.form.lowest, problem.form.highest
    spreads = [(0, size / 2) for size in np.maximum(np.abs(lowest), highest)]
    bounds = [*zip(lowest, highest, strict=True), *spreads, *spreads]
    variables = problem.variables
    return Contest(
        lambda: fz.evaluate(problem.source(method), **variables),
        lambda: dual_annealing(problem.error, bounds, rng=1),
        lambda model, found: problem.error(point_of(model)) <= found.fun * (1 + slack),
    )


BENCHMARKS = [
    Benchmark(
        f"`{method}`, `{text}`, 12 rows", "dual_annealing", target, partial(contest, form, method, slack)
    )
    for method, target, slack in [("cutls", 20, 1e-9), ("anneal(polish = false)", 2, 0.01)]
    for form, text in [("growth", "A * exp(B * X)"), ("power", "A * X^B"), ("decay", "C + A * exp(-B * X)")]
]
