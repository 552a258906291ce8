"""The `forecast` statement, once its clauses have been evaluated."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error, Span, counted
from fuzzylang.forecasting.method import Caution
from fuzzylang.forecasting.series import Data, Series, arrange, check_labels, check_values
from fuzzylang.forecasting.times import TimeError, runs_backward
from fuzzylang.library.forecasting.forecast import Forecast, Specification
from fuzzylang.library.forecasting.methods import DEFAULT, METHODS
from fuzzylang.runtime.requests import Choice, ForecastRequest, Operand
from fuzzylang.values import lists
from fuzzylang.values.lists import List


def forecast(request: ForecastRequest) -> Forecast:
    name, options, method_span = request.method or Choice(DEFAULT, {})
    with _placing(method_span):
        method = METHODS[name].function(**options)
    data = _kept_rows(request)
    with _placing(request.series.span):
        with _placing(request.time.span if request.time else None, TimeError):
            series = arrange(data)
        labels = request.series.span.text, request.time.span.text if request.time else None
        specification = Specification(name, options, request.steps, *labels)
        result = Forecast(specification, method, data, series, _order_cautions(request, data, series))
    for caution in result.cautions:
        warn(*caution)
    return result


@contextmanager
def _placing(span: Span | None, kind: type[Error] = Error) -> Iterator[None]:
    try:
        yield
    except kind as error:
        if span is not None:
            error.at(span)
        raise


def _kept_rows(request: ForecastRequest) -> Data:
    values, span = request.series
    count = lists.length(values)
    with _placing(span):
        check_values(values)
        if request.kept is not None and len(request.kept) != count:
            raise _other_length("where", len(request.kept), count)

    def kept(column: List) -> List:
        return column if request.kept is None else lists.take(column, request.kept)

    def labels(operand: Operand | None, clause: str) -> List | None:
        if operand is None:
            return None
        with _placing(operand.span):
            check_labels(operand.values, clause)
            if lists.length(operand.values) != count:
                raise _other_length(clause, lists.length(operand.values), count)
        return kept(operand.values)

    row_numbers = np.arange(1, count + 1) if request.kept is None else np.flatnonzero(request.kept) + 1
    return Data(kept(values), labels(request.time, "along"), labels(request.group, "by"), row_numbers)


def _other_length(clause: str, length: int, count: int) -> Error:
    return Error(
        f"`{clause}` has {counted(length, 'row')}, but the series has {count:,}",
        "give one for each point of the series",
    )


def _order_cautions(request: ForecastRequest, data: Data, series: Series) -> list[Caution]:
    """Spreadsheets often have the newest row first, and the forecast would then be of the past."""
    if request.time or request.table is None or len(request.table) != lists.length(request.series.values):
        return []
    rows, lengths = data.row_numbers[series.rows] - 1, series.panel.lengths
    for name, column in request.table.columns.items():
        may_be_times = column is not request.series.values
        if may_be_times and isinstance(column, np.ndarray) and runs_backward(column, rows, lengths):
            fault = f"the column `{name}` runs from later to earlier, but the rows are taken as oldest first"
            written = name if name.isidentifier() else f"`{name}`"
            return [Caution(fault, f"add `along {written}` to order them")]
    return []
