"""Rolling forecasts: the method is refitted at past origins, on the points up to each."""

from typing import NamedTuple

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.forecasting.fitting import PanelFit, fit_panel
from fuzzylang.forecasting.groups import Groups, places
from fuzzylang.forecasting.method import Method
from fuzzylang.forecasting.metrics import ROUNDING, finite_or_nan
from fuzzylang.forecasting.panel import Panel
from fuzzylang.values.arrays import Floats, Indices


class Trials(NamedTuple):
    """Forecasts from past origins. Arrays of values are bounds × origins × steps."""

    groups: Groups  # each origin's series
    origins: Indices  # the position of the last point that each forecast used
    forecast: Floats  # NaN where the refit failed
    observed: Floats
    naive: Floats  # the value at the origin, with one step


class Skill(NamedTuple):
    """How each series' one-step forecasts did, over the origins where the refit succeeded."""

    rmse: Floats
    vs_naive: Floats
    origins: Floats


def usual_origins(lengths: Indices) -> Indices:
    """The larger of 10 and a fifth of the series, and at most 100."""
    return np.clip(lengths // 5, 10, 100)


def roll(method: Method, panel: Panel, fit: PanelFit, most: Indices | int, steps: int = 1) -> Trials:
    """Forecasts from at most the last `most` origins that have enough points before and `steps` after."""
    counts = np.where(fit.failed, 0, np.clip(panel.lengths - steps - method.fewest + 1, 0, most))
    check_size(float(counts.sum()) * steps, "this backtest")
    groups = Groups.of_lengths(counts)
    lengths = (panel.lengths - steps - counts + 1)[groups.codes] + places(counts)
    past = Panel(panel.bounds, panel.starts[groups.codes], lengths)
    targets = past.ends[:, None] + np.arange(steps)
    if method.is_causal and steps == 1:
        forecast = fit.fitted[:, targets]
    else:
        every = np.ones(len(lengths), dtype=bool)
        forecast = fit_panel(method.for_origins(past), past, steps, chosen=every).forecast
    origins = past.ends - 1
    return Trials(groups, origins, forecast, panel.bounds[:, targets], panel.bounds[:, origins, None])


@np.errstate(all="ignore")
def skill(trials: Trials) -> Skill:
    """The errors of an interval series are those of both bounds."""
    groups = trials.groups
    both = Groups(np.tile(groups.codes, len(trials.observed)), groups.size)
    errors = (trials.observed - trials.forecast).ravel()
    naive_errors = np.where(np.isnan(errors), np.nan, (trials.observed - trials.naive).ravel())
    rmse, naive_rmse = both.root_mean_square(errors), both.root_mean_square(naive_errors)
    rounding = ROUNDING * both.greatest(np.abs(trials.observed).ravel())
    ratio = np.where(naive_rmse > rounding, rmse / naive_rmse, np.nan)
    return Skill(finite_or_nan(rmse), finite_or_nan(ratio), groups.counts(trials.forecast[0, :, 0]))
