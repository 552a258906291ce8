"""The two methods that any other must beat."""

import numpy as np

from fuzzylang.forecasting.method import Fit, Method
from fuzzylang.values.arrays import Floats


def naive() -> Method:
    """Repeats the last value."""
    return Naive()


def drift() -> Method:
    """Continues the line from the first value to the last."""
    return Drift()


def delayed(values: Floats) -> Floats:
    """Each row one place later, so that a forecast stands beside the point that it is for."""
    return np.concatenate([np.full_like(values[..., :1], np.nan), values[..., :-1]], axis=-1)


def mean_changes(series: Floats) -> Floats:
    """The slope from the first value to each, which is 0 for the first itself."""
    return (series - series[:, :1]) / np.maximum(np.arange(series.shape[1]), 1)


class Naive(Method):
    name = "naive"
    is_causal = True

    def fit(self, series: Floats, steps: int) -> Fit:
        return Fit(delayed(series), np.repeat(series[:, -1:], steps, axis=1), {"level": series[:, -1]})


class Drift(Method):
    name = "drift"
    fewest = lead_in = 2
    is_causal = True

    def fit(self, series: Floats, steps: int) -> Fit:
        slopes = mean_changes(series)
        forecast = series[:, -1:] + slopes[:, -1:] * np.arange(1, steps + 1)
        fitted = delayed(series + slopes)
        fitted[:, 1] = np.nan
        return Fit(fitted, forecast, {"level": series[:, -1], "slope": slopes[:, -1]})
