"""A forecast as plain values, and back.

The methods are quick and have no randomness, so the data and the method are stored and fitted again.
The forecasts are stored too, to tell if the refit gives others.
"""

from typing import Annotated

import numpy as np

from fuzzylang.control import warn
from fuzzylang.forecasting.method import Caution
from fuzzylang.forecasting.panel import bounds_of
from fuzzylang.forecasting.series import Data, arrange, check_labels, check_values
from fuzzylang.library.forecasting.forecast import Forecast, Specification
from fuzzylang.library.forecasting.methods import METHODS
from fuzzylang.library.stored import Stored, stored_method
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds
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
    cautions = tuple(map(Caution, messages, hints))
    forecast = Forecast(specification, method.function(**options), data, arrange(data), cautions)
    saved = stored.read("forecast", List)
    check_values(saved)
    if _agree(bounds_of(saved), bounds_of(forecast.forecast)):
        # The refit would repeat them with other row numbers, since it has only the rows that `where` kept.
        forecast.cautions = cautions
    else:
        warn(
            f"`{method.name}` now gives other forecasts for these data than the saved ones, "
            "and they replace them",
            "the file was edited, or comes from another version of fuzzylang",
        )
    return forecast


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
def _agree(saved: Floats, refitted: Floats) -> bool:
    rounding = 1e-9 * np.nan_to_num(np.abs(refitted)).max()
    return saved.shape == refitted.shape and np.allclose(saved, refitted, 1e-6, rounding, equal_nan=True)
