"""A forecast: the series, the method's fit, and the fields that users read."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.forecasting.backtest import Skill, Trials, roll, skill, usual_origins
from fuzzylang.forecasting.band import band
from fuzzylang.forecasting.cautions import review
from fuzzylang.forecasting.fitting import PanelFit, fit_panel
from fuzzylang.forecasting.method import Caution, Method
from fuzzylang.forecasting.metrics import estimates_of, in_sample_measures, percent_errors
from fuzzylang.forecasting.panel import by_bound, list_of
from fuzzylang.forecasting.parts import split
from fuzzylang.forecasting.series import Data, Series
from fuzzylang.library.forecasting.methods import METHODS
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Objects, Rows
from fuzzylang.values.kinds import kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.report import Report
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

_FIELDS = ("forecast", "observed", "fitted", "band", "table", "history", "params", "metrics", "backtest")


class Specification(NamedTuple):
    method: str
    options: Mapping[str, Any]
    steps: int
    series_name: str
    time_name: str | None


class Forecast(Result):
    kind = "forecast"

    def __init__(
        self,
        specification: Specification,
        forecaster: Method,
        data: Data,
        series: Series,
        cautions: Sequence[Caution],
        saved: Floats | None = None,
    ) -> None:
        """`forecaster` is the method with its options set. `cautions` are known beforehand.

        `saved` are forecasts from a file, by bound, series and step. They stand whatever the fit now gives.
        """
        self.specification, self.forecaster = specification, forecaster
        self.data, self.series = data, series
        self.future = self.fit.forecast if saved is None else saved
        self.cautions = tuple(dict.fromkeys([*cautions, *(self._reviewed_fit[1] if saved is None else ())]))

    @cached_property
    def _reviewed_fit(self) -> tuple[PanelFit, list[Caution]]:
        fit = fit_panel(self.forecaster, self.series.panel, self.specification.steps)
        return fit, list(review(self.forecaster, self.data, self.series, fit))

    @property
    def fit(self) -> PanelFit:
        return self._reviewed_fit[0]

    @property
    def field_names(self) -> tuple[str, ...]:
        return (*_FIELDS, "method", "warnings")

    @property
    def is_grouped(self) -> bool:
        return self.series.names is not None

    @cached_property
    def forecast(self) -> List:
        return self.as_values(self.future)

    @cached_property
    def observed(self) -> List:
        return self._aligned(self.series.panel.bounds)

    @cached_property
    def fitted(self) -> List:
        return self._aligned(self.fit.fitted)

    @cached_property
    def band(self) -> List | None:
        ends = band(self.series.panel, self.trials, self.future)
        return None if np.isnan(ends).all() and not self.is_grouped else list_of(ends, "interval")

    @cached_property
    def table(self) -> Table:
        _, count, steps = self.future.shape
        columns = self.group_column(np.repeat(np.arange(count), steps))
        if self.series.timeline:
            columns["time"] = self.series.timeline.following(steps)
        columns |= {"step": np.tile(np.arange(1.0, steps + 1), count), "forecast": self.forecast}
        return Table(columns)

    @cached_property
    def history(self) -> Table:
        bounds, _, lengths = self.series.panel
        columns = self.group_column(np.repeat(np.arange(len(lengths)), lengths))
        if self.data.times is not None:
            columns["time"] = lists.take(self.data.times, self.series.rows)
        errors = percent_errors(bounds, self.fit.fitted)
        columns |= {"observed": self.as_values(bounds), "fitted": self.as_values(self.fit.fitted)}
        columns |= {"error_percent": (errors / len(errors)).sum(axis=0), **by_bound("error_percent", errors)}
        table = Table(columns)
        return table if isinstance(self.series.places, slice) else table.take(np.argsort(self.series.places))

    @cached_property
    def params(self) -> Record | Table:
        if self.is_grouped:
            return self._by_group({"_".join(filter(None, key)): x for key, x in self.fit.params.items()})
        records = {}
        for part, (method, values) in self.parts.items():
            own = {name: lists.element(x, 0) for (owner, name), x in self.fit.params.items() if owner == part}
            records[part] = Record({**own, **method.lists(values)})
        return records[""] if "" in records else Record(records)

    @cached_property
    def metrics(self) -> Record | Table:
        return self._by_group(in_sample_measures(self.forecaster, self.series.panel, self.fit.fitted))

    @cached_property
    def backtest(self) -> Record | Table | None:
        return self._by_group(self.skill._asdict()) if self.is_grouped or self.skill.origins[0] else None

    @property
    def method(self) -> str:
        return METHODS[self.specification.method].with_options(self.specification.options)

    @property
    def warnings(self) -> Objects:
        return lists.objects([f"{message}; {hint}" for message, hint in self.cautions])

    @property
    def labels(self) -> Record:
        return Record({"value": self.specification.series_name, "time": self.specification.time_name})

    @cached_property
    def trials(self) -> Trials:
        panel = self.series.panel
        return roll(self.forecaster, panel, self.fit, usual_origins(panel.lengths))

    @cached_property
    def skill(self) -> Skill:
        return skill(self.trials)

    @property
    def estimates(self) -> List:
        """The fitted values that `metrics` counts, aligned with `observed`."""
        return self._aligned(estimates_of(self.forecaster, self.series.panel, self.fit.fitted))

    @property
    def backtested(self) -> List:
        """The backtest's one-step forecasts, aligned with `observed`."""
        return self._at_targets(self.trials.forecast)

    @property
    def backtested_naive(self) -> List:
        return self._at_targets(self.trials.naive)

    @property
    def parts(self) -> dict[str, tuple[Method, Floats]]:
        """Without `by`: each part that was fitted, with its method and the points that it used."""
        bounds, (start,), _ = self.series.panel.last(self.forecaster.window)
        return split(self.forecaster, bounds[:, start:])

    def as_values(self, bounds: Floats) -> List:
        """An array whose first axis is the bounds, as a list of the series' kind."""
        return list_of(bounds, kind_of(self.data.values))

    def group_column(self, groups: Rows) -> dict[str, List]:
        return {} if self.series.names is None else {"group": lists.take(self.series.names, groups)}

    def report(self) -> Report:
        from fuzzylang.library.forecasting.report import forecast_report

        return forecast_report(self)

    def stored(self) -> Record:
        from fuzzylang.library.forecasting.storing import stored_forecast

        return stored_forecast(self)

    @classmethod
    def restore(cls, stored: Record) -> "Forecast":
        from fuzzylang.library.forecasting.storing import restored_forecast

        return restored_forecast(stored)

    def _aligned(self, bounds: Floats) -> List:
        if isinstance(self.series.places, slice):
            return self.as_values(bounds)
        aligned = np.full((len(bounds), len(self.data.row_numbers)), np.nan)
        aligned[:, self.series.places] = bounds
        return self.as_values(aligned)

    def _at_targets(self, forecasts: Floats) -> List:
        bounds = np.full(self.series.panel.bounds.shape, np.nan)
        bounds[:, self.trials.origins + 1] = forecasts[..., 0]
        return self._aligned(bounds)

    def _by_group(self, columns: Mapping[str, Floats]) -> Record | Table:
        table = Table({**self.group_column(slice(None)), **columns})
        return table if self.is_grouped else table.row(0)
