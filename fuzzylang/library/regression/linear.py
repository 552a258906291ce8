"""A regression whose right side is a sum of terms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fuzzylang.control import check_size, warn
from fuzzylang.errors import Error
from fuzzylang.library.regression.regression import Regression, Specification, refuse_too_few_rows
from fuzzylang.library.regression.terms import Term
from fuzzylang.regression.collinearity import refuse_collinear_terms
from fuzzylang.regression.columns import chosen, complete_rows, has_spread
from fuzzylang.regression.problem import INTERCEPT, Design, Fit, Problem
from fuzzylang.runtime.requests import Operand
from fuzzylang.values import lists
from fuzzylang.values.arrays import Indices, Mask
from fuzzylang.values.kinds import kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table
from fuzzylang.values.uncertain.promotion import promote


@dataclass(frozen=True)
class LinearRegression(Regression):
    specification: Specification
    terms: tuple[Term, ...]
    problem: Problem

    @classmethod
    def of(
        cls,
        specification: Specification,
        response: List,
        operands: Sequence[Operand],
        intercept: bool,
        used: Mask,
    ) -> Self:
        """The regression on the `used` rows of a response and its terms."""
        row_numbers = np.flatnonzero(used) + 1
        terms: list[Term] = []
        columns: list[List] = []
        for text, (all_values, span) in zip(specification.formula.terms, operands, strict=True):
            values = chosen(all_values, used)
            try:
                # With no intercept, the first text term keeps every level and stands in for it.
                term = Term.of(text, values, intercept or any(each.levels for each in terms))
                if term.levels:
                    _refuse_too_many_levels(term, len(row_numbers))
                columns += term.columns(values, row_numbers)
            except Error as error:
                raise error.at(span) from None
            terms.append(term)
        names = tuple(name for term in terms for name in term.names)
        design = Design(names, tuple(columns), intercept, specification.formula.tnorm, row_numbers)
        problem = Problem(specification.response_name, chosen(response, used), design)
        return cls(specification, tuple(terms), problem)

    @property
    def response(self) -> List:
        return self.problem.response

    @property
    def coefficient_names(self) -> tuple[str, ...]:
        family, design = self.specification.method.family, self.problem.design
        names = design.names
        if family.joint:
            names = tuple(part_of(part, name) for part in family.parts for name in design.names)
        return (*[INTERCEPT] * design.intercept, *names)

    def problem_for(self, rows: Indices | None, near: Fit | None) -> Problem:
        problem = self.problem if rows is None else self.problem.take(rows)
        refuse_too_few_rows(len(problem.design), self.coefficient_names, "add rows, or leave out terms")
        refuse_collinear_terms(problem.design)
        return problem

    def fitted(self, fit: Fit, rows: Indices | None = None) -> List:
        design = self.problem.design
        return self._values(fit, design if rows is None else design.take(rows))

    def predict(self, fit: Fit, table: Table) -> List:
        formula = self.specification.formula
        values = [lists.as_list(each, len(table)) for each in formula.evaluate(formula.read(table))]
        for term, each in zip(self.terms, values, strict=True):
            refuse_other_length(term.text, each, len(table))
        present = complete_rows(values, len(table))
        if not present.any():
            return np.full(len(table), np.nan)
        row_numbers = np.flatnonzero(present) + 1
        check_size(len(row_numbers) * sum(len(term.levels) for term in self.terms), "the indicators")
        columns = tuple(
            column
            for term, each in zip(self.terms, values, strict=True)
            for column in term.columns(chosen(each, present), row_numbers)
        )
        design = replace(self.problem.design, terms=columns, row_numbers=row_numbers)
        if "radius" in self.specification.method.family.parts:
            _warn_of_unlearnt_widths(self.problem.design, design)
        return lists.scatter(self._values(fit, design), present)

    def _values(self, fit: Fit, design: Design) -> List:
        values = self.specification.method.family.predict(fit.coef, design)
        if (kind_of(values), kind_of(self.response)) == ("interval", "grey"):
            return lists.as_list(promote(values, "grey"))
        return values


def part_of(part: str, expression: str) -> str:
    """As in `center(x)`, with no second pair of brackets."""
    return part + (expression if re.fullmatch(r"\([^()]*\)", expression) else f"({expression})")


def refuse_other_length(text: str, values: List, rows: int) -> None:
    if lists.length(values) != rows:
        raise Error(
            f"`{text}` has length {lists.length(values):,}, but the data have length {rows:,}",
            "each term needs one value for each row",
        )


def _warn_of_unlearnt_widths(fitted: Design, new: Design) -> None:
    for name, old_term, new_term in zip(fitted.names, fitted.terms, new.terms, strict=True):
        if has_spread(new_term) and not has_spread(old_term):
            warn(
                f"`{name}` had no width when the model was fitted, so only its center is used",
                "`cm` carries the width of any term into its predictions",
            )


def _refuse_too_many_levels(term: Term, rows: int) -> None:
    if len(term.levels) == rows:
        raise Error(
            f"term `{term.text}` is text that differs in every row, so each row would get a coefficient",
            "leave it out, or make a number of it, as `year` does of a date",
        )
    check_size(rows * len(term.levels), f"the indicators of `{term.text}`")
