"""Built-ins that use models: to predict, to measure, to compare and to refit."""

from typing import TYPE_CHECKING, Annotated

from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.runtime.host import Caller
from fuzzylang.values import lists
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

if TYPE_CHECKING:
    from fuzzylang.library.regression.model import Model

Seed = Annotated[int, Bounds(at_least=0)]

_MODEL = "d = table(x = 1:8, y = {4, 5.5, 7.5, 6.5, 8.5, 8, 10.5, 9.5})\nm = regress y ~ x from d\n"


@builtin("models", example=_MODEL + "predict(m, table(x = {9, 10}))")
def predict(model: Result, rows: Table | Record) -> Value:
    """A model's values on new rows, under the t-norm of its fit.

    The table needs a column for each list that the terms read. A row with a missing value gives `missing`.
    A record of single values is one row, and gives one value.
    """
    hint = "a forecast holds its own values, in the field `forecast`"
    values = _model(model, "predict", hint).predict(rows)
    single = isinstance(rows, Record) and lists.common_length(rows.values()) is None
    return lists.element(values, 0) if single else values


@builtin("models", example="score({[1, 3], [2, 5], [4, 6]}, {[1, 2], [3, 5], [4, 7]})")
def score(observed: List, predicted: List) -> Record:
    """The regression and forecast measures of two lists, on the `n` rows that have both values."""
    from fuzzylang.library.comparison import scores

    return scores(observed, predicted)


@builtin("models", example=_MODEL + "compare(line = m, curve = (regress y ~ log(x) from d), guess = 3 + d.x)")
def compare(caller: Caller, *results: Result | List, by: str | None = None, **named: Result | List) -> Table:
    """Models, forecasts or lists of predictions side by side, on the rows that all of them fitted.

    `rank` is 1 for the best by the measure in the column after it, which `by` names. It is otherwise `rmse`
    for numbers, `rmse_h` for intervals, `d2` for fuzzy numbers and IFNs, and `backtest_rmse` for forecasts.
    A list of models or forecasts gives a row for each.
    """
    from fuzzylang.library.comparison import comparison

    names = caller.argument_texts or [str(place + 1) for place in range(len(results))]
    return comparison([*zip(names, results, strict=True), *named.items()], by)


@builtin("models", example=_MODEL + "crossvalidate(m, folds = 4)")
def crossvalidate(model: Result, folds: Annotated[int, Bounds(at_least=2)] = 5, seed: Seed = 0) -> Record:
    """A model's fit measures when each row is predicted by a fit that did not see it.

    The rows are dealt at random into `folds` parts, and each part is predicted from the others.
    """
    from fuzzylang.library.regression.resampling import out_of_fold_metrics

    hint = "`backtest` tests a forecast on points that it has not seen, in the order of time"
    return out_of_fold_metrics(_model(model, "crossvalidate", hint), folds, seed)


@builtin("models", example=_MODEL + "bootstrap(m, n = 500)")
def bootstrap(
    model: Result,
    n: Annotated[int, Bounds(at_least=2)] = 200,
    level: Annotated[float, Bounds(above=0, below=1)] = 0.95,
    seed: Seed = 0,
) -> Table:
    """Percentile intervals for a model's coefficients, from fits to n resamples of its rows.

    The table has a row for each term and each `part` of its coefficient, such as its center or left spread.
    """
    from fuzzylang.library.regression.resampling import coefficient_intervals

    hint = "a forecast holds its own prediction intervals, in the field `band`"
    return coefficient_intervals(_model(model, "bootstrap", hint), n, level, seed)


def _model(result: Result, function: str, hint: str) -> "Model":
    from fuzzylang.library.regression.model import Model

    if not isinstance(result, Model):
        raise Error(f"`{function}` needs a model from `regress`, not a {result.kind}", hint)
    return result
