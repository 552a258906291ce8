"""Simulated collections of short series, and how a method does on them.

`python -m tests.forecasting.simulated` prints the table in docs/methods/auto.md.
"""

import numpy as np

from tests.forecasting.running import by_group

STEPS = 4

KINDS = {
    "steady compound growth": lambda r, t: np.exp(
        r.normal(r.uniform(0.02, 0.12), r.uniform(0.02, 0.1), len(t)).cumsum()
    ),
    "erratic compound growth": lambda r, t: np.exp(
        r.normal(r.uniform(0, 0.1), r.uniform(0.08, 0.25), len(t)).cumsum()
    ),
    "an exponential with noise": lambda r, t: np.exp(
        r.uniform(0.02, 0.15) * t + r.normal(0, r.uniform(0.01, 0.08), len(t))
    ),
    "growth that levels off": lambda r, t: (
        r.lognormal(0, 0.03, len(t)) / (1 + np.exp(r.uniform(0.15, 0.5) * (r.uniform(0.2, 1) * len(t) - t)))
    ),
    "a wandering slope": lambda r, t: (
        200 + (r.uniform(0, 8) + r.normal(0, 1.5, len(t)).cumsum() + r.normal(0, 3, len(t))).cumsum()
    ),
    "a random walk": lambda r, t: 100 + r.normal(0, 4, len(t)).cumsum(),
    "noise about a level": lambda r, t: r.normal(100, 8, len(t)),
    "a random walk with a fixed drift": lambda r, t: (
        100 + r.normal(r.uniform(2, 10), r.uniform(1, 6), len(t)).cumsum()
    ),
    "a line with noise": lambda r, t: 100 + r.uniform(2, 12) * t + r.normal(0, r.uniform(1, 8), len(t)),
}


def trial(kind, method, count=2000):
    """The sMAPE and the band's coverage, on series of 5 to 15 points with the next four held out."""
    random = np.random.default_rng(2)
    collection = [KINDS[kind](random, np.arange(size + STEPS)) for size in random.integers(5, 16, count)]
    actual = np.concatenate([each[-STEPS:] for each in collection])
    f = by_group([each[:-STEPS] for each in collection], method, STEPS)
    smape = np.mean(200 * np.abs(actual - f.forecast) / (np.abs(actual) + np.abs(f.forecast)))
    return smape, np.mean((f.band.lo <= actual) & (actual <= f.band.hi))


if __name__ == "__main__":
    for name in KINDS:
        (naive, _), (drift, _), (auto, covered) = (trial(name, each) for each in ("naive", "drift", "auto"))
        print(f"| {name} | {naive:.1f} | {drift:.1f} | {auto:.1f} | {covered:.0%} |")
