"""The default method: simple trends, weighted by how well each has forecast the series so far."""

import numpy as np

from fuzzylang.forecasting.baselines import delayed
from fuzzylang.forecasting.method import Fit, Method
from fuzzylang.forecasting.metrics import ROUNDING
from fuzzylang.forecasting.running import running_sum
from fuzzylang.forecasting.trends import TRENDS, Trend, trends
from fuzzylang.values.arrays import Floats

TRACK_RECORD = 0.9  # what a trend's error weighs against its next one
TEMPERING = 0.25  # no trend is the true model, so the evidence for each counts as a quarter


def auto() -> Method:
    """Averages seven simple trends, each weighted by how well it has forecast the series so far.

    A trend counts only as far as it stands out from the noise. It takes any sign and any length.
    """
    return Auto()


class Auto(Method):
    """A trend's weight is its prior times a root of the Laplace likelihood of its errors so far."""

    name = "auto"
    is_causal = True
    notes = TRENDS

    def fit(self, series: Floats, steps: int) -> Fit:
        # Errors count from the third point on: from the first alone, all trends forecast the same.
        evidence = TEMPERING * running_sum((np.arange(series.shape[1]) >= 2).astype(float), TRACK_RECORD)
        best, total, fitted = np.full(series.shape, np.inf), np.zeros(series.shape), np.zeros(series.shape)
        forecast, weights = np.zeros((len(series), steps)), np.zeros((len(series), 0))
        for trend in trends(series, steps):
            best, rescaling, weight = _weighed(_record(series, trend), best, evidence)
            weight *= trend.prior
            total = total * rescaling + weight
            weights = np.hstack([weights * rescaling[:, -1:], weight[:, -1:]])
            weight /= total
            fitted = _blended(fitted, trend.one_step, weight)
            forecast = _blended(forecast, trend.path, weight[:, -1:])
            del trend, rescaling, weight  # before the next trend takes its memory
        forecast = _exact_on_lines(series, forecast)
        return Fit(delayed(fitted), forecast, dict(zip(TRENDS, (weights / total[:, -1:]).T, strict=True)))


def _exact_on_lines(series: Floats, forecast: Floats) -> Floats:
    """The trends' running means round, and a line that reaches 0 would show it."""
    if series.shape[1] < 3:
        return forecast
    changes = np.diff(series, axis=1)
    line = series[:, -1:] + changes[:, -1:] * np.arange(1, forecast.shape[1] + 1)
    return np.where(np.ptp(changes, axis=1, keepdims=True) == 0, line, forecast)


def _weighed(record: Floats, best: Floats, evidence: Floats) -> list[Floats]:
    """The best record yet, the factor for the earlier weights, and this trend's weight without its prior.

    Weights are kept relative to the best record, which may be 0.
    """
    least = np.minimum(record, best)
    odds = (least / np.maximum(record, best)) ** evidence
    rescaling = np.where(record < best, odds, 1)
    odds[record <= best] = 1
    odds[record == np.inf] = 0
    return [least, rescaling, odds]


def _record(series: Floats, trend: Trend) -> Floats:
    """The discounted sum of a trend's absolute errors at each origin, or infinity where it has no say."""
    errors = np.zeros(series.shape)
    errors[:, 2:] = np.abs(trend.one_step[:, 1:-1] - series[:, 2:])
    errors[errors <= ROUNDING * np.maximum.accumulate(np.abs(series), axis=1)] = 0
    record = running_sum(errors, TRACK_RECORD)
    return np.where((trend.prior > 0) & np.isfinite(record) & np.isfinite(trend.one_step), record, np.inf)


def _blended(mean: Floats, values: Floats, share: Floats) -> Floats:
    """A mean with one more member. Members that agree give exactly their value."""
    return np.where(share == 1, values, np.where(share > 0, mean + share * (values - mean), mean))
