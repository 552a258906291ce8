"""`overlap` against a general quadratic-programming solver."""

import warnings

import numpy as np

import fuzzylang as fz
from tests.benchmarks.harness import Benchmark, Contest

ROWS = 1_000_000


def overlap(random):
    import quadprog

    centers, radii = random.uniform(20, 40, (4, ROWS)), random.uniform(1, 5, (4, ROWS))
    centers[3] = 2 + random.uniform(1, 5, 3) @ centers[:3] + random.uniform(-8, 8, ROWS)
    lo, hi = centers - radii, centers + radii
    session = fz.Session()
    session["d"] = {f"{end}{k}": values[k] for end, values in (("lo", lo), ("hi", hi)) for k in range(4)}

    def ours():
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", fz.FuzzylangWarning)
            model = session.run(
                "regress [lo3, hi3] ~ [lo0, hi0] + [lo1, hi1] + [lo2, hi2] from d using overlap"
            )
        return np.append(model.coef.center, model.coef.radius)

    def peer():
        midpoints, widths = (np.vstack([np.ones(ROWS), each[:3]]) for each in (centers, radii))
        zeros = np.zeros((4, 4))
        gram = np.block([[midpoints @ midpoints.T, zeros], [zeros, widths @ widths.T]])
        linear = np.append(midpoints @ centers[3], widths @ radii[3])
        normals = np.block([[midpoints, -midpoints, np.zeros((4, ROWS))], [widths, widths, widths]])
        return quadprog.solve_qp(gram, linear, normals, np.concatenate([lo[3], -hi[3], np.zeros(ROWS)]))[0]

    return Contest(ours, peer, lambda ours, theirs: np.allclose(ours, theirs, rtol=1e-6, atol=1e-8))


BENCHMARKS = [
    Benchmark("`overlap`, a million rows, 3 terms", "quadprog, with its matrices built", 2, overlap)
]
