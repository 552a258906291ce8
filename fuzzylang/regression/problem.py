"""What a regression method is given, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices, Rows
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table
from fuzzylang.values.tnorms import TNorm

INTERCEPT = "(intercept)"

# From inputs and coefficients to a value for each row. A coefficient is one value, or one for each row.
Expression: TypeAlias = Callable[[Table, Sequence[Value]], List]


@dataclass(frozen=True)
class Design:
    """The right side of a linear model: numeric terms with no missing row."""

    names: tuple[str, ...]  # without the intercept
    terms: tuple[List, ...]
    intercept: bool
    tnorm: TNorm
    row_numbers: Indices  # each row's place in the user's table, from 1, for messages

    def __len__(self) -> int:
        return len(self.row_numbers)

    def take(self, rows: Rows) -> "Design":
        terms = tuple(lists.take(term, rows) for term in self.terms)
        return replace(self, terms=terms, row_numbers=self.row_numbers[rows])


@dataclass(frozen=True)
class Problem:
    response_name: str
    response: List
    design: Design

    def take(self, rows: Rows) -> "Problem":
        return replace(self, response=lists.take(self.response, rows), design=self.design.take(rows))


@dataclass(frozen=True)
class Curve:
    """A problem whose right side is any expression in its coefficients."""

    response: List  # one value for each of `rows`
    names: tuple[str, ...]
    expression: Callable[[TNorm], Expression]  # under any t-norm
    inputs: Table  # every row, so that `lag` sees those that are not fitted
    rows: Indices  # those of `inputs` to fit, from 0
    start: Floats  # crisp coefficients at which the expression is defined in those rows
    tnorm: TNorm
    local: bool = False  # whether to look only near `start`

    @cached_property
    def evaluate(self) -> Expression:
        return self.expression(self.tnorm)

    def take(self, rows: Rows) -> "Curve":
        """Some of the rows that are fitted."""
        return replace(self, response=lists.take(self.response, rows), rows=self.rows[rows])


@dataclass(frozen=True)
class Fit:
    coef: Value
    objective: float
    extras: Mapping[str, Value] = field(default_factory=dict)  # further fields of the model, such as `bound`
