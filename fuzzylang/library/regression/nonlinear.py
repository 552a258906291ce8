"""A regression whose right side is any expression in the coefficients that `fitting` names."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.library.regression.linear import refuse_other_length
from fuzzylang.library.regression.regression import Regression, Specification, refuse_too_few_rows
from fuzzylang.regression.columns import as_numeric, centers, each_coefficient
from fuzzylang.regression.cuts.guesses import defined_start
from fuzzylang.regression.cuts.trials import fitted_values
from fuzzylang.regression.problem import Curve, Expression, Fit
from fuzzylang.runtime.formula import Formula
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.kinds import Value, describe
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table
from fuzzylang.values.tnorms import TNorm


@dataclass(frozen=True)
class NonlinearRegression(Regression):
    specification: Specification
    curve: Curve

    @classmethod
    def of(
        cls, specification: Specification, response: List, inputs: Table, used: Mask, start: Floats
    ) -> Self:
        """The regression on the `used` rows of the inputs, which are the rows that `response` has."""
        formula = specification.formula
        expression = partial(_expression, formula)
        names = tuple(formula.coefficients)
        curve = Curve(response, names, expression, inputs, np.flatnonzero(used), start, formula.tnorm)
        return cls(specification, curve)

    @property
    def response(self) -> List:
        return self.curve.response

    @property
    def coefficient_names(self) -> tuple[str, ...]:
        return self.curve.names

    def problem_for(self, rows: Indices | None, near: Fit | None) -> Curve:
        curve = self._on(rows)
        refuse_too_few_rows(
            len(curve.rows), curve.names, "add rows, or write the expression with fewer coefficients"
        )
        return curve if near is None else replace(curve, start=centers(lists.as_list(near.coef)), local=True)

    def fitted(self, fit: Fit, rows: Indices | None = None) -> List:
        return fitted_values(self._on(rows), each_coefficient(fit.coef))

    def predict(self, fit: Fit, table: Table) -> List:
        return self.curve.evaluate(self.specification.formula.read(table), each_coefficient(fit.coef))

    def _on(self, rows: Indices | None) -> Curve:
        return self.curve if rows is None else self.curve.take(rows)


def starting_point(
    formula: Formula, inputs: Table, response: List, wanted: Mask, starts: Mapping[str, Value]
) -> tuple[Floats, Mask]:
    """Coefficients at which the expression is defined, and the wanted rows in which it has its data."""
    given = np.array([_start(name, starts[name]) for name in formula.coefficients])
    start, values = defined_start(partial(_evaluate, formula), inputs, response, wanted, given)
    return start, wanted & ~lists.missing_rows(values)


def _start(name: str, value: Value) -> float:
    """NaN if there is none."""
    numeric = None if lists.is_list(value) else as_numeric(lists.as_list(value))
    if numeric is None:
        raise Error(
            f"the start of `{name}` must be a number, not {describe(value)}", f"write `fitting {name} = 1`"
        )
    return float(centers(numeric)[0])


def _expression(formula: Formula, tnorm: TNorm) -> Expression:
    if tnorm != formula.tnorm:
        formula = copy(formula)
        formula.tnorm = tnorm
    return partial(_evaluate, formula)


def _evaluate(formula: Formula, inputs: Table, coefficients: Sequence[Value]) -> List:
    (value,) = formula.evaluate(inputs, coefficients)
    values = as_numeric(lists.as_list(value, len(inputs)))
    if values is None:
        raise Error(f"`{formula.terms[0]}` is {describe(value)}", "the right side must be numeric")
    refuse_other_length(formula.terms[0], values, len(inputs))
    return values
