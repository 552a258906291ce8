"""A forecast as a report: the forecasts, then the backtest, then the model and its fit."""

from collections.abc import Iterator

import numpy as np

from fuzzylang.errors import counted
from fuzzylang.forecasting.grey.report import grade
from fuzzylang.library.forecasting.forecast import Forecast
from fuzzylang.values import lists
from fuzzylang.values.record import Record
from fuzzylang.values.report import Fact, Facts, Note, Report, Section, TitledTable
from fuzzylang.values.table import Table

_MEASURES = {
    "rmse": "root mean square error; lower is better",
    "mae": "mean absolute error; lower is better",
    "mape": "mean absolute error in percent; lower is better",
    "c_ratio": "deviation of the residuals over that of the data",
    "p_small": "share of small residuals; higher is better",
}
_BACKTEST = "Backtest: one-step forecasts, each from the points before it"
_VS_NAIVE = "rmse over that of repeating the last value; below 1 is better"
_TIE = 1e-9


def forecast_report(forecast: Forecast) -> Report:
    table = forecast.table if forecast.band is None else forecast.table.with_column("90% band", forecast.band)
    sections = [
        TitledTable("Forecast", table),
        *map(Note, _notes(forecast)),
        *(_groups(forecast) if forecast.is_grouped else _single(forecast)),
    ]
    title = f"Forecast of {forecast.labels.value} with {forecast.method}"
    return Report(title, tuple(sections), tuple(forecast.warnings))


def _notes(forecast: Forecast) -> Iterator[str]:
    bounds, _, lengths = forecast.series.panel
    if len(bounds) == 2:
        yield "Each forecast estimates the two bounds. It is the band that allows for error, in both of them."
    if left_out := len(forecast.data.row_numbers) - int(lengths.sum()):
        yield f"Left out, for a missing value at the start or the end: {counted(left_out, 'row')}."
    if forecast.series.timeline and (gaps := int(forecast.series.timeline.gaps.sum())):
        yield (
            f"The dates have {counted(gaps, 'gap')}, as trading days do. Each row counts as one step, "
            "and the dates of the forecasts allow for no holiday."
        )


def _single(forecast: Forecast) -> Iterator[Section]:
    yield from _backtest(forecast)
    params, metrics = forecast.params, forecast.metrics
    assert isinstance(params, Record) and isinstance(metrics, Record)
    for part, (method, values) in forecast.parts.items():
        own, of_part = (params[part], f" of the {part}") if part else (params, "")
        facts = (Fact(name, x, method.notes.get(name, "")) for name, x in own.items() if not lists.is_list(x))
        yield Facts(f"Parameters{of_part}", tuple(facts))
        yield from method.describe(values, own, of_part)
    history = dict(forecast.history.columns)
    if "error_percent_lo" in history:
        del history["error_percent"]
    if "time" not in history:
        history = {"point": np.arange(1.0, len(forecast.history) + 1), **history}
    yield TitledTable(_fit_title(forecast), Table(history))
    yield Facts("Fit measures, in sample", tuple(_measure(*each) for each in metrics.items()))
    if forecast.forecaster.is_curve:
        yield Note("The grade describes the fit alone. Judge the forecasts by the backtest.")


def _fit_title(forecast: Forecast) -> str:
    return "Fit, each value from the points before it" if forecast.forecaster.is_causal else "Fit"


def _measure(name: str, value: float | None) -> Fact:
    measure = name.removesuffix("_lo").removesuffix("_hi")
    graded = f"; {grade(value)}" if measure == "c_ratio" and value is not None else ""
    return Fact(name, value, _MEASURES[measure] + graded)


def _backtest(forecast: Forecast) -> Iterator[Section]:
    result, name = forecast.backtest, forecast.forecaster.name
    if not isinstance(result, Record):
        cause = "no refit at an earlier origin succeeded"
        if not len(forecast.trials.origins):
            cause = f"`{name}` needs {counted(forecast.forecaster.fewest + 1, 'point')} for one"
        yield Note(
            f"There is no backtest, and so no band: {cause}. Nothing shows that the forecast has skill."
        )
        return
    failed = len(forecast.trials.origins) - int(result.origins)
    yield Facts(
        _BACKTEST,
        (
            Fact("origins", result.origins, f"the refit failed at {failed:,} more" if failed else ""),
            Fact("rmse", result.rmse, _MEASURES["rmse"]),
            Fact("vs_naive", result.vs_naive, _VS_NAIVE),
        ),
    )
    if name != "naive" and (result.vs_naive is None or result.vs_naive > 1 - _TIE) and result.rmse:
        yield Note(f"`{name}` shows no skill on this series: repeating the last value did at least as well.")


def _groups(forecast: Forecast) -> Iterator[Section]:
    backtest, params, metrics = forecast.backtest, forecast.params, forecast.metrics
    assert isinstance(backtest, Table) and isinstance(params, Table) and isinstance(metrics, Table)
    _, ratios, origins = forecast.skill
    known, tested = ratios[~np.isnan(ratios)], int((origins > 0).sum())
    better, median = float((known < 1 - _TIE).sum()), float(np.median(known)) if len(known) else None
    yield Facts(
        _BACKTEST,
        (
            Fact("groups tested", float(tested), f"of {len(ratios):,}"),
            Fact("better than naive", better, "groups in which it beat repeating the last value"),
            Fact("median vs_naive", median, _VS_NAIVE),
        ),
    )
    if forecast.forecaster.name != "naive" and tested and 2 * better <= tested:
        yield Note(f"`{forecast.forecaster.name}` shows no skill in at least half of the groups tested.")
    yield TitledTable("Backtest of each group", backtest)
    yield TitledTable("Parameters", params)
    yield TitledTable("Fit measures, in sample", metrics)
