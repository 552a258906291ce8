"""What the `regress` and `forecast` statements hand to the library."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from fuzzylang.errors import Span
from fuzzylang.values.arrays import Mask
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table
from fuzzylang.values.tnorms import TNorm

if TYPE_CHECKING:
    from fuzzylang.runtime.formula import Formula


class Choice(NamedTuple):
    """A method that exists, and every one of its options, checked and with defaults filled in."""

    name: str
    options: Mapping[str, Any]
    span: Span | None = None


class Operand(NamedTuple):
    """An expression of a statement, evaluated on every row, before `where`."""

    values: List
    span: Span


class RightSide(NamedTuple):
    formula: "Formula"
    inputs: Table  # what the formula read, on every row
    terms: tuple[Operand, ...]  # none with `fitting`


class RegressionRequest(NamedTuple):
    """The method decides the t-norm, so the two sides are evaluated on request."""

    response: Callable[[TNorm], Operand]
    right_side: Callable[[TNorm, int], RightSide]  # given the number of rows
    intercept: bool
    starts: Mapping[str, Value]  # each `fitting` coefficient, with None if it has no start
    kept: Mask | None  # by `where`
    method: Choice | None
    tnorm: TNorm | None  # from `under`
    tnorm_span: Span | None


class ForecastRequest(NamedTuple):
    series: Operand
    table: Table | None
    kept: Mask | None
    time: Operand | None
    group: Operand | None
    steps: int
    method: Choice | None
