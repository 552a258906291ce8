"""The search against an independent optimiser: `python -m tests.regression.distance.optima`.

evolved_optima.csv has, for each simulated problem, the least objective that adaptive differential evolution
found on the definitions, in restarts that used up to 1.5 million evaluations and a last run from their best.
"""

from pathlib import Path

import numpy as np

from tests.regression.distance.simulated import fit, simulate

EVOLVED = np.loadtxt(Path(__file__).with_name("evolved_optima.csv"), delimiter=",", skiprows=1)


def searched(seed):
    """Our objective for the problem with this seed."""
    random = np.random.default_rng(seed)
    rows, terms = random.choice([10, 16, 24, 24, 30, 40, 60, 60, 100]), random.choice([1, 2, 2, 3, 3, 3, 4])
    ifn, symmetric, crisp_terms = random.random(3) < [0.8, 0.15, 0.15]
    method = f"D{1 + seed % 3}(levels = {random.choice([2, 2, 2, 2, 3, 5])})" + " under min" * (seed % 7 == 6)
    return fit(*simulate(random, rows, terms, ifn, symmetric, crisp_terms), method, ifn).objective


if __name__ == "__main__":
    gaps = np.array([searched(int(seed)) / evolved - 1 for seed, evolved in EVOLVED])
    print(f"{len(gaps)} problems; {np.sum(gaps < -1e-4)} better by over 0.01%; ", end="")
    print(f"{np.sum(gaps > 1e-4)} worse by over 0.01%; the worst by {gaps.max():.4%}")
