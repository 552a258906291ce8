"""A forecast as plain values, and back.

The stored forecasts and warnings stand as they are. The fit and its backtest are made again from the stored
data and method, and are flagged if they no longer lead to those forecasts.
"""

from typing import Annotated

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error
from fuzzylang.forecasting.method import Caution
from fuzzylang.forecasting.panel import bounds_of
from fuzzylang.forecasting.series import Data, Series, arrange, check_labels, check_values
from fuzzylang.library.forecasting.forecast import Forecast, Specification
from fuzzylang.library.forecasting.methods import METHODS
from fuzzylang.library.stored import Stored, stored_method
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record


def stored_forecast(forecast: Forecast) -> Record:
    specification, data = forecast.specification, forecast.data
    return Record(
        {
            **stored_method(specification.method, specification.options),
            "steps": float(specification.steps),
            "series_name": specification.series_name,
            "time_name": specification.time_name,
            "series": data.values,
            "times": data.times,
            "groups": data.groups,
            "forecast": forecast.forecast,
            "warnings": lists.objects([each.message for each in forecast.cautions]),
            "hints": lists.objects([each.hint for each in forecast.cautions]),
        }
    )


def restored_forecast(fields: Record) -> Forecast:
    stored = Stored(fields, "forecast")
    method, options = stored.method(METHODS)
    data = _data(stored)
    specification = Specification(
        method.name,
        options,
        stored.read("steps", Annotated[int, Bounds(at_least=1)]),
        stored.read("series_name", str),
        None if data.times is None else stored.read("time_name", str),
    )
    messages, hints = stored.texts("warnings"), stored.texts("hints")
    if len(messages) != len(hints):
        raise stored.damaged("warnings")
    series, cautions = arrange(data), tuple(map(Caution, messages, hints))
    saved = _saved_forecasts(stored, data, series, specification.steps)
    forecast = Forecast(specification, method.function(**options), data, series, cautions, saved)
    if not _refit_agrees(forecast):
        caution = Caution(
            f"`{method.name}` no longer gives the saved forecasts for these data: they are kept, but the "
            "fit, the backtest and the band's width are those of this version of fuzzylang",
            "forecast the series again for results that belong together",
        )
        forecast.cautions = tuple(dict.fromkeys([*cautions, caution]))
        warn(*caution)
    return forecast


def _saved_forecasts(stored: Stored, data: Data, series: Series, steps: int) -> Floats:
    saved, count = stored.read("forecast", List), len(series.panel.lengths)
    if kind_of(saved) != kind_of(data.values) or lists.length(saved) != count * steps:
        raise stored.damaged("forecast")
    if data.groups is None and lists.missing_rows(saved).any():
        raise stored.damaged("forecast")
    return bounds_of(saved).reshape(-1, count, steps)


def _data(stored: Stored) -> Data:
    values = stored.read("series", List)
    check_values(values)

    def labels(name: str, clause: str) -> List | None:
        if stored.fields.get(name) is None:
            return None
        column: List = stored.read(name, List)
        check_labels(column, clause)
        if lists.length(column) != lists.length(values):
            raise stored.damaged(name)
        return column

    return Data(values, labels("times", "along"), labels("groups", "by"), np.arange(lists.length(values)) + 1)


@np.errstate(all="ignore")
def _refit_agrees(forecast: Forecast) -> bool:
    try:
        refitted = forecast.fit.forecast
    except Error:
        return False
    rounding = 1e-9 * np.nan_to_num(np.abs(refitted)).max(axis=(0, 2), keepdims=True)
    return bool(np.isclose(forecast.future, refitted, 1e-6, rounding, equal_nan=True).all())
