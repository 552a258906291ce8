"""The speed rows of the forecasting methods."""

import numpy as np

import fuzzylang as fz
from tests.benchmarks.harness import Benchmark, Contest


def gm_by_group(random):
    from greytheory import GreyGM11

    series = 100 * np.exp(random.normal(0.05, 0.04, (10_000, 10)).cumsum(axis=1))
    session = fz.Session()
    session["d"] = {"series": np.repeat(np.arange(10_000.0), 10), "value": series.ravel()}
    return Contest(
        lambda: session.run("(forecast value from d by series with gm).forecast"),
        lambda: [GreyGM11().fit(row).analyzed_results[-1].forecast_value for row in series],
        lambda ours, theirs: np.allclose(ours, theirs, rtol=1e-8),
    )


def chen(random):
    from ferrifuzz.fts import FuzzyTimeSeries

    series = 1000 + random.normal(size=100_000).cumsum()
    lo, hi = float(series.min()), float(series.max())
    # The peer puts its outer midpoints on the ends of the universe, and we put the outer edges there.
    half_width = (hi - lo) / 12
    session = fz.Session()
    session["x"], session["u"] = series, fz.interval(lo - half_width, hi + half_width)
    method = 'fts(k = 1, relation = "chen", universe = u, difference = false)'
    values = series.tolist()
    return Contest(
        lambda: session.run(f"(forecast x with {method}).fitted"),
        lambda: FuzzyTimeSeries(7, universe=(lo, hi)).fit(values).forecast(values),
        lambda ours, theirs: np.allclose(ours[1:], theirs, rtol=1e-10),
    )


BENCHMARKS = [
    Benchmark("`gm` by group, 10,000 series of 10", "greytheory", 30, gm_by_group),
    Benchmark("`fts` (Chen), 100,000 points, fitted values read", "ferrifuzz", 30, chen),
]
