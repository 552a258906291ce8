"""The speed rows for `D2`, `tanaka` and `flar`."""

import math
from functools import partial

import numpy as np

from tests.benchmarks.harness import Benchmark, Contest
from tests.regression import plain_programmes as plain
from tests.regression.distance import simulated


def small_d2(rows, term_count, random):
    response, terms = simulated.simulate(random, rows, term_count)
    return Contest(
        lambda: simulated.fit(response, terms).objective,
        lambda: simulated.evolved("D2", response, terms, rng=0),
        lambda ours, peer: ours <= peer * (1 + 1e-9),
    )


def large_d2(random):
    response, terms = simulated.simulate(random, 100_000, 3)
    matrix = np.column_stack([np.ones(100_000), *(term[0] for term in terms)])

    def agree(model, least):
        """The two minimise different things, but their centers must fit nearly alike."""
        return np.abs(response[0] - matrix @ simulated.coefficients(model)[:, 0]).sum() < 1.05 * least

    return Contest(
        lambda: simulated.fit(response, terms),
        lambda: plain.least_absolute_optimum(matrix, response[0], 4, "highs-ipm"),
        agree,
    )


def classical(method, optimum, random):
    data = plain.simulate(random, 10_000, 3)
    return Contest(
        lambda: plain.fit(*data, method).objective,
        lambda: optimum(*data),
        partial(math.isclose, rel_tol=1e-7),
    )


def tanaka_optimum(matrix, center, left, right):
    return plain.tanaka_optimum(matrix, center - left, center + right)


BENCHMARKS = [
    Benchmark("`D2`, 24 rows, 2 IFN terms", "`differential_evolution`", 10, partial(small_d2, 24, 2)),
    Benchmark("`D2`, 60 rows, 3 IFN terms", "`differential_evolution`", 10, partial(small_d2, 60, 3)),
    Benchmark("`D2`, 100,000 rows, 3 IFN terms", "median regression by `linprog`", 1, large_d2),
    Benchmark("`tanaka`, 10,000 rows", "`linprog`", 5, partial(classical, "tanaka", tanaka_optimum)),
    Benchmark("`flar`, 10,000 rows", "`linprog`", 5, partial(classical, "flar", plain.flar_optimum)),
]
