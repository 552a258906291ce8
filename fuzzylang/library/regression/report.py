"""A model as a report: its equation, coefficients and fit measures."""

import re
from collections.abc import Iterator
from itertools import compress

import numpy as np

from fuzzylang.errors import counted, row_list
from fuzzylang.library.regression.linear import LinearRegression, part_of
from fuzzylang.library.regression.model import Model
from fuzzylang.regression.columns import each_coefficient, has_spread
from fuzzylang.regression.metrics import MEASURES
from fuzzylang.values import lists
from fuzzylang.values.kinds import Value, kind_of
from fuzzylang.values.record import Record
from fuzzylang.values.report import Equation, Fact, Facts, Name, Note, Report, Section, Symbol, TitledTable
from fuzzylang.values.table import Table

_EQUALS = Symbol(" = ", " = ")
_PLUS = Symbol(" + ", " + ")
_MINUS = Symbol(" - ", " - ")
_TIMES = Symbol(" * ", r" \cdot ")


def model_report(model: Model) -> Report:
    coefficients = model.coef if isinstance(model.coef, Record) else {"coef": lists.as_list(model.coef)}
    measures = tuple(Fact(name, value, str(MEASURES[name])) for name, value in model.metrics.items())
    sections: list[Section] = [
        *_equations(model),
        TitledTable(
            "Coefficients", Table({"term": lists.objects(list(map(_unquoted, model.terms))), **coefficients})
        ),
        Facts("Fit", tuple(_facts(model))),
        Facts("Fit measures, in sample", measures),
    ]
    if any(value is None for value in model.metrics.values()):
        sections.append(Note("A measure is missing where it would divide by zero."))
    title = f"Regression of {model.labels.value} using {model.method}"
    return Report(title, tuple(sections), tuple(model.warnings))


def _unquoted(term: str) -> str:
    return re.sub(r'("[^"]*")|`([^`]*)`', r"\1\2", term)


def _facts(model: Model) -> Iterator[Fact]:
    specification = model.regression.specification
    _, kept, used = model.selection
    notes = []
    if not kept.all():
        notes.append(f"`where` kept {int(kept.sum()):,} of {len(kept):,}")
    if len(rows := (kept & ~used).nonzero()[0] + 1):
        notes.append(f"{counted(len(rows), 'row')} left out for a missing value: {row_list(rows)}")
    yield Fact("rows", model.n, "; ".join(notes))
    if kind_of(model.estimates) in ("fuzzy", "ifn"):
        yield Fact("t-norm", specification.formula.tnorm.text)
    yield Fact("objective", model.objective, specification.method.minimises)
    if "bound" in model.fit.extras:
        yield Fact("bound", model.bound, "the objective is proven not to go below this")


def _equations(model: Model) -> Iterator[Equation]:
    regression, coef = model.regression, model.coef
    response = regression.specification.response_name
    if not isinstance(regression, LinearRegression):
        yield Equation((Name(response), _EQUALS, Name(regression.specification.formula.terms[0])))
        return
    design = regression.problem.design
    if not isinstance(coef, Record):
        yield _sum(response, coef, design.intercept, [_as_factor(name) for name in design.names])
        return
    for part, values in coef.items():
        if regression.specification.method.family.joint:
            factors = list(regression.coefficient_names[design.intercept :])
        else:
            # The radius of a crisp term is 0, and so is its coefficient.
            shown = [part != "radius" or has_spread(term) for term in design.terms]
            factors = [part_of(part, name) for name in compress(design.names, shown)]
            values = values[np.array([True] * design.intercept + shown, dtype=bool)]
        yield _sum(part_of(part, response), values, design.intercept, factors)


def _sum(response: str, coef: Value, intercept: bool, factors: list[str]) -> Equation:
    values = each_coefficient(coef)
    parts: list[Value | Name | Symbol] = [*values[:intercept]]
    for value, factor in zip(values[intercept:], factors, strict=True):
        if not parts:
            parts.append(value)
        elif isinstance(value, float) and value < 0:
            parts += [_MINUS, -value]
        else:
            parts += [_PLUS, value]
        parts += [_TIMES, Name(factor)]
    return Equation((Name(response), _EQUALS, *(parts or [0.0])))


def _as_factor(term: str) -> str:
    """The term, in brackets if it has an operator that binds no tighter than `*` outside them."""
    depth, quote = 0, ""
    for character in term:
        if quote:
            quote = "" if character == quote else quote
        elif character in '"`':
            quote = character
        elif character in "([{（)]}）":
            depth += 1 if character in "([{（" else -1
        elif not depth and not (character.isalnum() or character in "_.^"):
            return f"({term})"
    return term
