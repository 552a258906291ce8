"""Built-ins of forecasting and grey analysis."""

from typing import Annotated

from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

AtLeastOne = Annotated[int, Bounds(at_least=1)]


@builtin("models", example="f = forecast {3, 4, 6, 7, 9, 12, 14, 18} with gm\nbacktest(f, origins = 3)")
def backtest(forecast: Result, origins: AtLeastOne = 10, steps: AtLeastOne = 1) -> Table:
    """A table of rolling forecasts: the method is fitted again at each origin, on the points up to it.

    It uses the last `origins` origins that have enough points before them and `steps` points after.
    Beside each forecast stand the value `observed`, the forecast of `naive`, and the `error`.
    """
    from fuzzylang.library.forecasting.forecast import Forecast
    from fuzzylang.library.forecasting.rolling import rolling_table

    if not isinstance(forecast, Forecast):
        raise Error(
            "`backtest` needs a forecast, not a model", "`crossvalidate` tests a model on unseen rows"
        )
    return rolling_table(forecast, origins, steps)


@builtin("models", example="relational({10, 12, 15, 19}, table(a = {5, 6, 8, 9}, b = {7, 7, 6, 8}))")
def relational(
    reference: Floats, table: Table, rho: Annotated[float, Bounds(above=0, at_most=1)] = 0.5
) -> Table:
    """Deng's grey relational grade of each column: how closely its shape follows that of `reference`.

    The result has a row for each `column`, with its `grade` (at most 1) and its `rank` (1 is the closest).
    Each series is first divided by its mean. A smaller `rho` draws the grades further apart.
    """
    from fuzzylang.forecasting.relational import relational_table

    return relational_table(reference, table, rho)
