"""Measures of how near predictions come to observations."""

import numpy as np

from fuzzylang.forecasting.groups import Groups
from fuzzylang.forecasting.method import Method
from fuzzylang.forecasting.panel import Panel, bounds_of, by_bound
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.lists import List
from fuzzylang.values.uncertain.interval import Interval

PROBABLE_ERROR = 0.6745  # half of a normal distribution lies within this many deviations of its mean
ROUNDING = 1e-12  # of a series' size: a smaller error counts as none


def forecast_metrics(observed: List, predicted: List) -> dict[str, float | None]:
    """`rmse`, `mae` and `mape` over the rows that have both values; for intervals, of each bound.

    Lists of numbers, intervals and grey numbers have these measures, and other kinds have none.
    """
    if not all(isinstance(each, np.ndarray | Interval) for each in (observed, predicted)):
        return {}
    actual, estimated = np.broadcast_arrays(bounds_of(observed), bounds_of(predicted))
    measures = error_measures(actual, estimated, Groups.of_lengths(np.array([actual.shape[1]])))
    return {name: None if np.isnan(value) else float(value) for name, (value,) in measures.items()}


def in_sample_measures(method: Method, panel: Panel, fitted: Floats) -> dict[str, Floats]:
    """The measures of each series, over the fitted values that are estimates."""
    groups = Groups.of_lengths(panel.lengths)
    observed = np.where(_places_in_window(method, panel) >= 0, panel.bounds, np.nan)
    estimates = estimates_of(method, panel, fitted)
    checks = posterior_checks(observed, estimates, groups) if method.is_curve else {}
    return error_measures(observed, estimates, groups) | checks


def estimates_of(method: Method, panel: Panel, fitted: Floats) -> Floats:
    """The fitted values without a grey model's first, which is the observation itself."""
    return np.where(_places_in_window(method, panel) >= method.lead_in, fitted, np.nan)


def _places_in_window(method: Method, panel: Panel) -> Indices:
    return np.arange(panel.lengths.sum()) - np.repeat(panel.last(method.window).starts, panel.lengths)


def finite_or_nan(values: Floats) -> Floats:
    """The values, with missing for any that overflowed."""
    return np.where(np.isfinite(values), values, np.nan)


@np.errstate(all="ignore")
def percent_errors(observed: Floats, predicted: Floats) -> Floats:
    """Absolute errors in percent, missing where the observation is zero."""
    shares = np.abs((observed - predicted) / observed)
    return finite_or_nan(100 * np.where(shares < 4 * np.finfo(float).eps, 0, shares))


@np.errstate(all="ignore")
def error_measures(observed: Floats, predicted: Floats, groups: Groups) -> dict[str, Floats]:
    """The measures of each group. The arrays have a row for each bound."""
    errors = observed - predicted
    return _named(
        rmse=[groups.root_mean_square(bound) for bound in errors],
        mae=[groups.mean(bound) for bound in np.abs(errors)],
        mape=[groups.mean(bound) for bound in percent_errors(observed, predicted)],
    )


@np.errstate(all="ignore")
def posterior_checks(observed: Floats, predicted: Floats, groups: Groups) -> dict[str, Floats]:
    """The grey literature's `c_ratio` and `p_small`. Constant data have neither."""
    ratios, shares = [], []
    for data, residuals in zip(observed, observed - predicted, strict=True):
        spread = groups.deviation(data)
        spread[spread <= ROUNDING * groups.greatest(np.abs(data))] = np.nan
        ratios.append(groups.deviation(residuals) / spread)
        distance = np.abs(residuals - groups.mean(residuals)[groups.codes]) / spread[groups.codes]
        shares.append(groups.mean(np.where(np.isnan(distance), np.nan, distance < PROBABLE_ERROR)))
    return _named(c_ratio=ratios, p_small=shares)


def _named(**measures: list[Floats]) -> dict[str, Floats]:
    return {
        label: values
        for name, bounds in measures.items()
        for label, values in by_bound(name, finite_or_nan(np.array(bounds))).items()
    }
