"""A forecast's backtest as a table, with a row for each origin and step."""

import numpy as np

from fuzzylang.errors import Error, counted
from fuzzylang.forecasting.backtest import roll
from fuzzylang.forecasting.metrics import finite_or_nan
from fuzzylang.forecasting.panel import by_bound
from fuzzylang.library.forecasting.forecast import Forecast
from fuzzylang.values import lists
from fuzzylang.values.table import Table


def rolling_table(forecast: Forecast, origins: int, steps: int) -> Table:
    method, panel = forecast.forecaster, forecast.series.panel
    longest = int(panel.lengths.max())
    if longest < method.fewest + steps:
        raise Error(
            f"a backtest of {counted(steps, 'step')} with `{method.name}` needs {method.fewest + steps:,} "
            f"points, but the {'longest ' * forecast.is_grouped}series has {longest:,}",
            "ask for fewer `steps`, or use a method that needs fewer points, such as `auto`",
        )
    trials = roll(method, panel, forecast.fit, min(origins, longest), steps)
    groups, starts = np.repeat(trials.groups.codes, steps), np.repeat(trials.origins, steps)
    step = np.tile(np.arange(1, steps + 1), len(trials.origins))
    columns = forecast.group_column(groups)
    if forecast.data.times is None:
        columns["origin"] = starts - panel.starts[groups] + 1.0
    else:
        times = lists.take(forecast.data.times, forecast.series.rows)
        columns |= {"origin": lists.take(times, starts), "time": lists.take(times, starts + step)}
    with np.errstate(over="ignore"):
        errors = finite_or_nan(trials.observed - trials.forecast).reshape(len(panel.bounds), -1)
    return Table(
        {
            **columns,
            "step": step.astype(float),
            "observed": forecast.as_values(trials.observed),
            "forecast": forecast.as_values(trials.forecast),
            "naive": forecast.as_values(panel.bounds[:, starts]),
            **by_bound("error", errors),
        }
    )
