"""Measures of predictions from any source, and a table that sets several side by side."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error, choices_hint, counted
from fuzzylang.forecasting.metrics import forecast_metrics
from fuzzylang.library.forecasting.forecast import Forecast
from fuzzylang.library.regression.model import Model
from fuzzylang.regression.columns import as_numeric, centers, chosen, complete_rows, support
from fuzzylang.regression.metrics import MEASURES, Metrics, regression_metrics
from fuzzylang.regression.scaling import root_mean_square
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.kinds import describe, kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table
from fuzzylang.values.uncertain.promotion import KINDS, promote

_HEADLINES = ("backtest_rmse", "rmse_h", "d2", "rmse")
_TIE = 1e-9


class _Entry(NamedTuple):
    name: str
    source: Any
    predicted: List


def scores(observed: List, predicted: List) -> Record:
    observed, predicted = _numeric(observed, "observed"), _numeric(predicted, "predicted")
    rows = complete_rows([observed, predicted], lists.common_length([observed, predicted]) or 0)
    if not rows.any():
        raise Error("no row has both an observed and a predicted value", "give two lists of one length")
    return Record({**_measures(chosen(observed, rows), chosen(predicted, rows)), "n": float(rows.sum())})


def comparison(named: Sequence[tuple[str, Result | List]], by: str | None) -> Table:
    observed, entries = _aligned(list(_one_by_one(named)))
    rows = complete_rows([observed, *(entry.predicted for entry in entries)], lists.length(observed))
    if not rows.any():
        raise Error("there is no row that all of these fitted", "compare fits to the same rows")
    # Read as one kind, they all have the same measures.
    kind = max((kind_of(entry.predicted) for entry in entries), key=["number", *KINDS].index)
    predictions = [chosen(entry.predicted, rows) for entry in entries]
    found = [_measures(chosen(observed, rows), promote(each, kind)) for each in predictions]
    measures = {name: np.array([each[name] for each in found], dtype=float) for name in found[0]}
    measures |= _backtests(observed, entries)
    by = by or _headline(measures, kind_of(observed))
    if by not in measures:
        raise Error(f"there is no measure `{by}` to rank these by", choices_hint(by, measures, "measures"))
    return Table(
        {
            "name": lists.objects([entry.name for entry in entries]),
            "rank": _ranks(measures[by] * (-1 if by in MEASURES and MEASURES[by].better == "higher" else 1)),
            by: measures[by],
            **measures,
            "n": np.full(len(entries), float(rows.sum())),
        }
    )


def _numeric(values: List, name: str) -> List:
    numeric = as_numeric(values)
    if numeric is None:
        raise Error(
            f"`{name}` must be numeric, not {describe(values)}", "give a list of numbers or uncertain values"
        )
    return numeric


def _measures(observed: List, predicted: List) -> Metrics:
    checkpoint()
    measures = regression_metrics(observed, predicted)
    checkpoint()
    return measures | {
        name: value for name, value in forecast_metrics(observed, predicted).items() if name not in measures
    }


def _one_by_one(named: Sequence[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """A list of models stands for its elements."""
    for name, source in named:
        if (
            isinstance(source, np.ndarray)
            and len(source)
            and all(isinstance(each, Result) for each in source)
        ):
            yield from ((f"{name}[{place}]", each) for place, each in enumerate(source, 1))
        else:
            yield name, source


def _aligned(named: Sequence[tuple[str, Any]]) -> tuple[List, list[_Entry]]:
    """The observations, and each source's predictions of them."""
    results = [(name, source) for name, source in named if isinstance(source, Result)]
    if not results:
        raise Error(
            "`compare` needs a model or a forecast, for its observations", "`score` takes two bare lists"
        )
    first_name, first = results[0]
    observed = first.field("observed")
    # Models of one table may each keep other rows of it. They are read on the rows that the first kept.
    kept = first.selection.kept if isinstance(first, Model) else None

    def read(source: Result, field: str) -> List:
        values: List = source.field(field)
        if kept is not None and isinstance(source, Model) and len(source.selection.kept) == len(kept):
            return chosen(lists.scatter(values, source.selection.kept), kept)
        return values

    entries = []
    for name, source in named:
        if isinstance(source, Result):
            _refuse_other_data(name, read(source, "observed"), first_name, observed)
            predicted = source.estimates if isinstance(source, Forecast) else read(source, "fitted")
        else:
            predicted = _bare(name, _numeric(source, name), lists.length(observed), kept)
        entries.append(_Entry(name, source, predicted))
    return observed, entries


def _bare(name: str, values: List, count: int, kept: Mask | None) -> List:
    if kept is not None and lists.length(values) == len(kept):
        return chosen(values, kept)
    if lists.length(values) != count:
        raise Error(
            f"`{name}` has {counted(lists.length(values), 'value')} for {counted(count, 'observation')}",
            "give one prediction for each, with `missing` where there is none",
        )
    return values


def _refuse_other_data(name: str, values: List, first_name: str, observed: List) -> None:
    def outline(each: List) -> Floats:
        return np.array([centers(each), *support(each), *support(each, widest=True)])

    count = lists.length(observed)
    if lists.length(values) == count:
        both = complete_rows([values, observed], count)
        if np.allclose(outline(values)[:, both], outline(observed)[:, both], rtol=1e-12, atol=0):
            return
    raise Error(
        f"`{name}` and `{first_name}` were fitted to different observations",
        "give one of them as a bare list of predictions of the other's response",
    )


def _backtests(observed: List, entries: Sequence[_Entry]) -> dict[str, Floats]:
    """The error of each forecast's rolling steps, at the origins that all of them have."""
    tested = {
        place: entry.source.backtested
        for place, entry in enumerate(entries)
        if isinstance(entry.source, Forecast) and not lists.missing_rows(entry.source.backtested).all()
    }
    rows = complete_rows([observed, *tested.values()], lists.length(observed))
    if not tested or not rows.any():
        return {}

    def error(predicted: List) -> float:
        return root_mean_square(np.subtract(support(predicted), support(observed))[:, rows].ravel())

    errors = np.array([error(tested[place]) if place in tested else np.nan for place in range(len(entries))])
    naive = error(entries[min(tested)].source.backtested_naive)
    return {"backtest_rmse": errors, "vs_naive": errors / (naive or np.nan)}


def _headline(measures: dict[str, Floats], observed_kind: str) -> str:
    """The first of the usual measures that at least two entries have."""
    usual = [
        name
        for name in _HEADLINES
        if name in measures and (observed_kind != "number" or name.endswith("rmse"))
    ]
    return next((name for name in usual if np.isfinite(measures[name]).sum() > 1), usual[0])


def _ranks(errors: Floats) -> Floats:
    """1 for the least. Equals share a rank, and missing has none."""
    beaten_by = errors[None, :] < errors[:, None] - _TIE * np.abs(errors[:, None])
    return np.where(np.isnan(errors), np.nan, 1.0 + beaten_by.sum(axis=1))
