"""The 90% prediction band, from the errors of the backtest."""

import numpy as np

from fuzzylang.forecasting.backtest import Trials
from fuzzylang.forecasting.panel import Panel
from fuzzylang.values.arrays import Floats

COVERAGE = 0.9
# Between the 0.5 of errors that are independent and the 1 of a slope that is wrong.
WIDENING = 0.75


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
    half = spread[..., None] * sizes * np.arange(1, forecast.shape[2] + 1) ** WIDENING
    ends = np.stack([(forecast - half).min(axis=0), (forecast + half).max(axis=0)])
    return np.where(np.isfinite(ends).all(axis=0), ends, np.nan)


def _sizes_reached(panel: Panel) -> Floats:
    sizes = np.maximum(np.abs(panel.bounds).max(axis=0), np.finfo(float).tiny)
    for _, positions in panel.batches(np.flatnonzero(panel.lengths), 0):
        sizes[positions] = np.maximum.accumulate(sizes[positions], axis=1)
    return sizes
