"""A forecast as plain values, and back.

The methods are quick and have no randomness, so the data and the method are stored and fitted again.
The forecasts are stored too, to tell if the refit gives others.
"""

from typing import Annotated, Any

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error
from fuzzylang.forecasting.method import Caution
from fuzzylang.forecasting.panel import bounds_of
from fuzzylang.forecasting.series import Data, arrange, check_labels, check_values
from fuzzylang.library.declaration import option_value
from fuzzylang.library.forecasting.forecast import Forecast, Specification
from fuzzylang.library.forecasting.methods import METHODS
from fuzzylang.library.parameters import rule_for
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Objects
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record


def stored_forecast(forecast: Forecast) -> Record:
    specification, data = forecast.specification, forecast.data
    options = {name: option_value(x) for name, x in specification.options.items() if x is not None}
    return Record(
        {
            "method": specification.method,
            "options": Record(options),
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


def restored_forecast(stored: Record) -> Forecast:
    name = _part(stored, "method", str)
    if name not in METHODS:
        raise Error(f"this forecast was made by `{name}`, which is no method here", "update fuzzylang")
    options = METHODS[name].options((), _part(stored, "options", Record))
    data = _data(stored)
    specification = Specification(
        name,
        options,
        _part(stored, "steps", Annotated[int, Bounds(at_least=1)]),
        _part(stored, "series_name", str),
        None if data.times is None else _part(stored, "time_name", str),
    )
    messages, hints = _part(stored, "warnings", Objects), _part(stored, "hints", Objects)
    _require(len(messages) == len(hints) and None not in [*messages, *hints], "warnings")
    cautions = list(map(Caution, messages, hints))
    forecast = Forecast(specification, METHODS[name].function(**options), data, arrange(data), cautions)
    saved = _part(stored, "forecast", List)
    check_values(saved)
    if not _agree(bounds_of(saved), bounds_of(forecast.forecast)):
        warn(
            f"`{name}` now gives other forecasts for these data than the saved ones, and they replace them",
            "the file was edited, or comes from another version of fuzzylang",
        )
    return forecast


def _data(stored: Record) -> Data:
    values = _part(stored, "series", List)
    check_values(values)

    def labels(name: str, clause: str) -> List | None:
        if stored.get(name) is None:
            return None
        column: List = _part(stored, name, List)
        check_labels(column, clause)
        _require(lists.length(column) == lists.length(values), name)
        return column

    return Data(values, labels("times", "along"), labels("groups", "by"), np.arange(lists.length(values)) + 1)


@np.errstate(all="ignore")
def _agree(saved: Floats, refitted: Floats) -> bool:
    rounding = 1e-9 * np.nan_to_num(np.abs(refitted)).max()
    return saved.shape == refitted.shape and np.allclose(saved, refitted, 1e-6, rounding, equal_nan=True)


def _part(stored: Record, name: str, annotation: Any) -> Any:
    _require(name in stored, name)
    return rule_for(annotation).checker(name, "forecast")(stored[name])


def _require(holds: bool, name: str) -> None:
    if not holds:
        raise Error(
            f"this saved forecast is damaged: its `{name}` is absent or wrong", "make and save it again"
        )
