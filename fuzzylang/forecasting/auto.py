"""The default method: seven simple trends, weighted by how well each has forecast the series so far.

Everything is a running sum along time, so one pass gives the forecast from every origin.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fuzzylang.forecasting.baselines import delayed, mean_changes
from fuzzylang.forecasting.method import Fit, Method
from fuzzylang.forecasting.metrics import ROUNDING
from fuzzylang.forecasting.running import running_mean, running_sum
from fuzzylang.values.arrays import Floats

RECENT = 0.7  # what a point weighs against the next one, in a recent slope or a smoothed level
TRACK_RECORD = 0.9  # the same, in a trend's past errors
TEMPERING = 0.25  # no trend is the true model, so the evidence for each counts as a quarter

NOTES = {
    "drift": "weight of the line from the first value to the last",
    "linear": "of the last value plus the credible part of the mean change",
    "linear_recent": "of the last value plus that of the recent change",
    "linear_smooth": "of a smoothed level plus that of the mean change",
    "growth": "as `linear`, in ratios",
    "growth_recent": "as `linear_recent`, in ratios",
    "growth_smooth": "as `linear_smooth`, in ratios",
}


def auto() -> Method:
    """Averages seven simple trends, each weighted by how well it has forecast the series so far.

    A trend counts only as far as it stands out from the noise. It takes any sign and any length.
    """
    return Auto()


class Trend(NamedTuple):
    """A line from each origin."""

    level: Floats
    slope: Floats
    credibility: Floats  # of the slope, from 0 to 1
    fades: bool = False  # whether each further step is the one before times the credibility

    def reach(self, steps: int) -> Floats:
        """How many times the last slope has been added, at each step ahead."""
        fading = self.credibility[:, -1:] if self.fades else 1.0
        return np.cumsum(fading ** np.arange(float(steps)), axis=-1)


class Auto(Method):
    name = "auto"
    is_causal = True
    notes = NOTES

    def fit(self, series: Floats, steps: int) -> Fit:
        linear, growth = list(_trends(series)), list(_trends(np.log(series / series[:, :1])))
        linear.insert(0, linear[0]._replace(slope=mean_changes(series)))
        growth = [each._replace(level=series[:, :1] * np.exp(each.level)) for each in growth]
        floors = _floors(series)
        one_step = np.array(
            [_added(t.level, t.slope, floors) for t in linear] + [_grown(t.level, t.slope, 1) for t in growth]
        )
        paths = np.array(
            [_added(t.level[:, -1:], t.slope[:, -1:] * t.reach(steps), floors[:, -1:]) for t in linear]
            + [_grown(t.level[:, -1:], t.slope[:, -1:], t.reach(steps)) for t in growth]
        )
        priors = np.ones(one_step.shape)
        # Drift is hard to beat on a steady series, so there it starts with as much weight as all the others.
        priors[0] = (len(priors) - 1) * linear[0].credibility
        priors[len(linear) :] = np.logical_and.accumulate(series > 0, axis=1)
        priors[len(linear) :, :, :2] = 0
        weights = _weights(series, one_step, priors)
        fitted, forecast = _mean(one_step, weights), _mean(paths, weights[..., -1:])
        return Fit(delayed(fitted), forecast, dict(zip(NOTES, weights[..., -1], strict=True)))


def _trends(series: Floats) -> Iterator[Trend]:
    """The last value with the mean slope, and with the recent slope; a smoothed level with the mean slope."""
    overall = Trend(series, *_credible_slope(series, 1))
    yield overall
    yield Trend(series, *_credible_slope(series, RECENT), fades=True)
    time, start = np.arange(float(series.shape[1])), series[:, :1]
    lag = time - running_mean(time, RECENT)
    yield overall._replace(level=start + running_mean(series - start, RECENT) + overall.slope * lag)


def _credible_slope(series: Floats, memory: float) -> tuple[Floats, Floats]:
    """The mean change m times its credibility m²/(m² + the variance of m), and that credibility."""
    changes = np.diff(series, axis=1)
    # A power of two scales exactly, and keeps the squares within range.
    scale = np.ldexp(0.5, np.frexp(np.fmax.reduce(np.abs(changes), axis=1, keepdims=True, initial=0))[1])
    changes, ones = changes / scale, np.ones(changes.shape[1])
    count = running_sum(ones, memory) ** 2 / running_sum(ones, memory**2)  # the effective number of changes
    mean = running_mean(changes, memory)
    spread = np.maximum(running_mean(changes**2, memory) - mean**2, 0)
    power = mean**2 + spread * np.where(count > 1, 1 / (count - 1), 0)
    credibility, slopes = np.zeros((2, *series.shape))
    credibility[:, 1:] = np.where(power > 0, mean**2 / power, 0)
    slopes[:, 1:] = credibility[:, 1:] * mean * scale
    return slopes, credibility


def _added(level: Floats, change: Floats, floor: Floats) -> Floats:
    """Below its floor, a line bends into a decay toward zero, with no kink."""
    line = level + change
    return np.where(line < floor, floor * np.exp(line / floor - 1), line)


def _grown(level: Floats, rate: Floats, steps: Floats | int) -> Floats:
    """A fall is geometric. Growth slows: its square root goes on in a line, so that it cannot explode."""
    return level * np.where(rate > 0, (1 + np.expm1(rate / 2) * steps) ** 2, np.exp(rate * steps))


def _weights(series: Floats, one_step: Floats, priors: Floats) -> Floats:
    """Each trend's weight at each origin: its prior, times a root of the Laplace likelihood of its errors."""
    errors, counted = np.zeros(one_step.shape), np.ones(series.shape[1])
    counted[:2] = 0  # from one point, all trends forecast the same
    errors[..., 2:] = np.abs(one_step[..., 1:-1] - series[:, 2:])
    errors[errors <= ROUNDING * np.maximum.accumulate(np.abs(series), axis=1)] = 0
    record = running_sum(errors, TRACK_RECORD)
    is_open = (priors > 0) & np.isfinite(record) & np.isfinite(one_step)
    record[~is_open] = np.inf
    ratios = np.where(record > 0, record.min(axis=0) / record, 1)
    weights = np.where(is_open, priors * ratios ** (TEMPERING * running_sum(counted, TRACK_RECORD)), 0)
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
