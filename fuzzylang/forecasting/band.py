"""The 90% prediction band, from the errors of the backtest."""

import numpy as np

from fuzzylang.forecasting.backtest import Trials
from fuzzylang.forecasting.groups import Groups
from fuzzylang.forecasting.panel import Panel
from fuzzylang.values.arrays import Floats

COVERAGE = 0.9


@np.errstate(all="ignore")
def band(panel: Panel, trials: Trials, forecast: Floats) -> Floats:
    """The lower and upper ends, for each series and step. They are NaN for a series with no backtest.

    Errors grow with the level, so each is taken as a share of the greatest size that the series had reached.
    """
    from scipy.special import stdtrit

    groups, reached = trials.groups, _sizes_reached(panel)
    shares = (trials.observed - trials.forecast)[..., 0] / reached[trials.origins + 1]
    quantile = stdtrit(groups.counts(shares[0]), (1 + COVERAGE) / 2)
    spread = quantile * np.array([groups.root_mean_square(bound) for bound in shares])
    sizes = np.maximum.accumulate(np.abs(forecast).max(axis=0), axis=1)
    sizes = np.maximum(sizes, reached[panel.ends - 1, None])
    # Independent errors add up as step^0.5, and the errors of a slope that wanders as step^1.5.
    widening = 0.5 + np.array([_persistence(bound, groups) for bound in shares])
    half = spread[..., None] * sizes * np.arange(1, forecast.shape[2] + 1) ** widening[..., None]
    ends = np.stack([(forecast - half).min(axis=0), (forecast + half).max(axis=0)])
    return np.where(np.isfinite(ends).all(axis=0), ends, np.nan)


def _persistence(errors: Floats, groups: Groups) -> Floats:
    """How much each error repeats the one before, from 0 to 1. No mean is removed: a bias repeats too."""
    products = errors * np.roll(errors, 1) * (np.diff(groups.codes, prepend=-1) == 0)
    return np.minimum(np.fmax(groups.mean(products) / groups.mean(errors**2), 0), 1)


def _sizes_reached(panel: Panel) -> Floats:
    sizes: Floats = np.maximum(np.abs(panel.bounds).max(axis=0), np.finfo(float).tiny)
    for _, positions in panel.batches(np.flatnonzero(panel.lengths), 0):
        sizes[positions] = np.maximum.accumulate(sizes[positions], axis=1)
    return sizes
