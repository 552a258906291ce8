"""The trends that `auto` averages. All are running sums along time, so one pass serves every origin."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fuzzylang.forecasting.baselines import mean_changes
from fuzzylang.forecasting.metrics import ROUNDING
from fuzzylang.forecasting.running import running_mean, running_sum
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.reals import binary_scale

RECENT = 0.7  # what a point weighs against the next one, in a recent slope or a smoothed level

TRENDS = {
    "drift": "weight of the line from the first value to the last",
    "linear": "of the last value plus the credible part of the mean change",
    "linear_recent": "of the last value plus that of the recent change",
    "linear_smooth": "of a smoothed level plus that of the mean change",
    "growth": "as `linear`, in ratios",
    "growth_recent": "as `linear_recent`, in ratios",
    "growth_smooth": "as `linear_smooth`, in ratios",
}


class Trend(NamedTuple):
    one_step: Floats  # from each origin
    path: Floats  # from the last origin
    prior: Floats | Mask | float  # its weight at each origin, before its errors count


class Line(NamedTuple):
    """A line from each origin."""

    level: Floats
    slope: Floats
    credibility: Floats  # of the slope, from 0 to 1
    fades: bool = False  # whether each further step is the one before times the credibility

    def reach(self, steps: int) -> Floats:
        """How many times the last slope has been added, at each step ahead."""
        fading = self.credibility[:, -1:] if self.fades else 1.0
        return np.cumsum(fading ** np.arange(float(steps)), axis=-1)


def trends(series: Floats, steps: int) -> Iterator[Trend]:
    """Those of `TRENDS`, one at a time, so that a long series is not held seven times over."""
    yield from _linear(series, steps)
    prior = np.logical_and.accumulate(series > 0, axis=1)
    prior[:, :2] = False

    def growth(line: Line) -> Trend:
        level = series[:, :1] * np.exp(line.level)
        path = _grown(level[:, -1:], line.slope[:, -1:], line.reach(steps))
        return Trend(_grown(level, line.slope, 1), path, prior)

    yield from map(growth, _lines(np.log(series / series[:, :1])))


def _linear(series: Floats, steps: int) -> Iterator[Trend]:
    floors = _floors(series)

    def trend(line: Line, prior: Floats | float = 1.0) -> Trend:
        path = _added(line.level[:, -1:], line.slope[:, -1:] * line.reach(steps), floors[:, -1:])
        return Trend(_added(line.level, line.slope, floors), path, prior)

    lines = _lines(series)
    overall = next(lines)
    # Drift is hard to beat on a steady series, so there it starts with the weight of all the others.
    yield trend(overall._replace(slope=mean_changes(series)), (len(TRENDS) - 1) * overall.credibility)
    yield trend(overall)
    yield from map(trend, lines)


def _lines(series: Floats) -> Iterator[Line]:
    """The last value with the mean slope, and with the recent slope; a smoothed level with the mean slope."""
    overall = Line(series, *_credible_slope(series, 1))
    yield overall
    yield Line(series, *_credible_slope(series, RECENT), fades=True)
    yield overall._replace(level=_smoothed(series, overall.slope))


def _smoothed(series: Floats, slope: Floats) -> Floats:
    """The running mean, moved along the slope by as much as it lags."""
    time, start = np.arange(float(series.shape[1])), series[:, :1]
    lag = time - running_mean(time, RECENT)
    return start + running_mean(series - start, RECENT) + slope * lag


def _credible_slope(series: Floats, memory: float) -> tuple[Floats, Floats]:
    """The mean change m times its credibility m²/(m² + the variance of m), and that credibility."""
    changes = np.diff(series, axis=1)
    # This keeps the squares within range.
    scale = binary_scale(np.fmax.reduce(np.abs(changes), axis=1, keepdims=True, initial=0))
    changes /= scale
    mean = running_mean(changes, memory)
    power = np.maximum(running_mean(np.square(changes, out=changes), memory) - mean**2, 0)
    power *= _variance_shares(changes.shape[1], memory)
    power += mean**2
    credibility, slopes = np.zeros(series.shape), np.zeros(series.shape)
    np.divide(np.square(mean, out=changes), power, out=credibility[:, 1:], where=power > 0)
    np.multiply(credibility[:, 1:], mean, out=slopes[:, 1:])
    slopes *= scale
    return slopes, credibility


def _variance_shares(length: int, memory: float) -> Floats:
    """The variance of a running mean over that of its values: 1/(their effective number − 1)."""
    ones = np.broadcast_to(1.0, length)
    count = running_sum(ones, memory) ** 2 / running_sum(ones, memory**2)
    return np.where(count > 1, 1 / (count - 1), 0)


def _added(level: Floats, change: Floats, floor: Floats) -> Floats:
    """Below its floor, a line bends into a decay toward zero, with no kink."""
    line = level + change
    below = line < floor
    floors = np.broadcast_to(floor, line.shape)[below]
    line[below] = floors * np.exp(line[below] / floors - 1)
    return line


def _grown(level: Floats, rate: Floats, steps: Floats | int) -> Floats:
    """A fall is geometric. Growth slows: its square root goes on in a line, so that it cannot explode."""
    factor = (1 + np.expm1(rate / 2) * steps) ** 2
    np.exp(rate * steps, out=factor, where=rate <= 0)
    return level * factor


def _floors(series: Floats) -> Floats:
    """Half of each value, while the series has been neither negative nor an exact line; otherwise NaN."""
    is_line = np.zeros(series.shape, dtype=bool)
    bends = np.abs(np.diff(series, n=2, axis=1))
    is_line[:, 2:] = np.logical_and.accumulate(bends <= ROUNDING * np.abs(series[:, :1]), axis=1)
    return np.where(np.logical_and.accumulate(series >= 0, axis=1) & ~is_line, series / 2, np.nan)
