"""The default method: six simple trends, weighted by how well each has forecast the series so far.

Everything is a running sum along time, so one pass gives the forecast from every origin.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.forecasting.baselines import delayed
from fuzzylang.forecasting.method import Fit, Method
from fuzzylang.forecasting.metrics import ROUNDING
from fuzzylang.values.arrays import Floats

RECENT = 0.7  # what a point weighs against the next one, in a recent slope or a smoothed level
TRACK_RECORD = 0.9  # the same, in a trend's past errors

NOTES = {
    "linear": "weight of: the last value, plus the mean change",
    "linear_recent": "the last value, plus the recent change",
    "linear_smooth": "a smoothed level, plus the mean change",
    "growth": "the same three in ratios, for positive data",
}


def auto() -> Method:
    """Averages six simple trends, each weighted by how well it has forecast the series so far.

    A trend counts only as far as it stands out from the noise. It takes any sign and any length.
    """
    return Auto()


class Trend(NamedTuple):
    """A line from each origin."""

    level: Floats
    slope: Floats
    fading: Floats | float = 1.0  # from the last origin, each step over the one before

    def reach(self, steps: int) -> Floats:
        """How many times the slope has been added, at each step ahead."""
        return np.cumsum(self.fading ** np.arange(float(steps)), axis=-1)


class Auto(Method):
    name = "auto"
    is_causal = True
    notes = NOTES

    def fit(self, series: Floats, steps: int) -> Fit:
        linear, growth = list(_trends(series)), list(_trends(np.log(series / series[:, :1])))
        growth = [each._replace(level=series[:, :1] * np.exp(each.level)) for each in growth]
        floors = _floors(series)
        one_step = np.array(
            [_added(level, slope, floors) for level, slope, _ in linear]
            + [_grown(level, slope, 1) for level, slope, _ in growth]
        )
        paths = np.array(
            [_added(t.level[:, -1:], t.slope[:, -1:] * t.reach(steps), floors[:, -1:]) for t in linear]
            + [_grown(t.level[:, -1:], t.slope[:, -1:], t.reach(steps)) for t in growth]
        )
        weights = _weights(series, one_step)
        fitted, forecast = _mean(one_step, weights), _mean(paths, weights[..., -1:])
        names = [scale + kind for scale in ("linear", "growth") for kind in ("", "_recent", "_smooth")]
        return Fit(delayed(fitted), forecast, dict(zip(names, weights[..., -1], strict=True)))


def _trends(series: Floats) -> Iterator[Trend]:
    """The last value with the mean slope, and with the recent slope; a smoothed level with the mean slope."""
    slope, _ = _credible_slope(series, 1)
    yield Trend(series, slope)
    yield Trend(series, *_credible_slope(series, RECENT))
    time = np.arange(float(series.shape[1]))
    lag = time - _running_mean(time, RECENT)
    start = series[:, :1]
    yield Trend(start + _running_mean(series - start, RECENT) + slope * lag, slope)


def _credible_slope(series: Floats, memory: float) -> tuple[Floats, Floats]:
    """The mean change m times its credibility m²/(m² + the variance of m), and the last credibility."""
    changes = np.diff(series, axis=1)
    # A power of two scales exactly, and keeps the squares within range.
    scale = np.ldexp(0.5, np.frexp(np.fmax.reduce(np.abs(changes), axis=1, keepdims=True, initial=0))[1])
    changes, ones = changes / scale, np.ones(changes.shape[1])
    count = _running_sum(ones, memory) ** 2 / _running_sum(ones, memory**2)  # the effective number of changes
    mean = _running_mean(changes, memory)
    spread = np.maximum(_running_mean(changes**2, memory) - mean**2, 0)
    power = mean**2 + spread * np.where(count > 1, 1 / (count - 1), 0)
    credibility, slopes = np.zeros((2, *series.shape))
    credibility[:, 1:] = np.where(power > 0, mean**2 / power, 0)
    slopes[:, 1:] = credibility[:, 1:] * mean * scale
    return slopes, credibility[:, -1:]


def _added(level: Floats, change: Floats, floor: Floats) -> Floats:
    """Below its floor, a line bends into a decay toward zero, with no kink."""
    line = level + change
    return np.where(line < floor, floor * np.exp(line / floor - 1), line)


def _grown(level: Floats, rate: Floats, steps: Floats | int) -> Floats:
    """A fall is geometric. Growth slows: its square root goes on in a line, so that it cannot explode."""
    return level * np.where(rate > 0, (1 + np.expm1(rate / 2) * steps) ** 2, np.exp(rate * steps))


def _weights(series: Floats, one_step: Floats) -> Floats:
    """Each trend's weight at each origin: the square root of the Laplace likelihood of its past errors."""
    errors, counted = np.zeros(one_step.shape), np.ones(series.shape[1])
    counted[:2] = 0  # from one point, all trends forecast the same
    errors[..., 2:] = np.abs(one_step[..., 1:-1] - series[:, 2:])
    errors[errors <= ROUNDING * np.maximum.accumulate(np.abs(series), axis=1)] = 0
    record = _running_sum(errors, TRACK_RECORD)
    is_open = np.isfinite(record) & np.isfinite(one_step)
    is_open[3:] &= np.logical_and.accumulate(series > 0, axis=1) & (counted > 0)
    record[~is_open] = np.inf
    ratios = np.where(record > 0, record.min(axis=0) / record, 1)
    weights = np.where(is_open, ratios ** (_running_sum(counted, TRACK_RECORD) / 2), 0)
    shares: Floats = weights / weights.sum(axis=0)
    return shares


def _mean(values: Floats, weights: Floats) -> Floats:
    # Taken about the first member, so that members which agree give exactly their value.
    mean: Floats = values[0] + np.where(weights > 0, weights * (values - values[0]), 0).sum(axis=0)
    return mean


def _floors(series: Floats) -> Floats:
    """Half of each value, while the series has been neither negative nor an exact line; otherwise NaN."""
    is_line = np.zeros(series.shape, dtype=bool)
    bends = np.abs(np.diff(series, n=2, axis=1))
    is_line[:, 2:] = np.logical_and.accumulate(bends <= ROUNDING * np.abs(series[:, :1]), axis=1)
    return np.where(np.logical_and.accumulate(series >= 0, axis=1) & ~is_line, series / 2, np.nan)


def _running_sum(values: Floats, memory: float) -> Floats:
    """Σ memoryʲ·values[t − j] along the last axis. Each pass doubles the number of terms."""
    checkpoint()
    if memory == 1:
        return values.cumsum(axis=-1)
    sums, reach = values.copy(), 1
    while reach < values.shape[-1] and memory**reach > 1e-18:
        sums[..., reach:] += memory**reach * sums[..., :-reach]
        reach *= 2
    return sums


def _running_mean(values: Floats, memory: float) -> Floats:
    return _running_sum(values, memory) / _running_sum(np.ones(values.shape[-1]), memory)
