"""A model as plain values, and back. A stored model may have been edited, so each part is checked."""

from typing import Any

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.library.declaration import option_value
from fuzzylang.library.parameters import rule_for
from fuzzylang.library.registry import REGISTRY
from fuzzylang.library.regression.linear import LinearRegression
from fuzzylang.library.regression.methods import METHODS
from fuzzylang.library.regression.model import Model, Selection
from fuzzylang.library.regression.nonlinear import NonlinearRegression
from fuzzylang.library.regression.regression import Regression, Specification
from fuzzylang.library.regression.terms import Term
from fuzzylang.regression.columns import as_numeric, centers, chosen
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.runtime.formula import Formula
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Mask, Objects
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table


def stored_model(model: Model) -> Record:
    regression = model.regression
    specification = regression.specification
    options = {
        name: option_value(value) for name, value in specification.options.items() if value is not None
    }
    fields = {
        "method": specification.method.name,
        "options": Record(options),
        "formula": specification.formula.stored(),
        "response": specification.response_name,
        "kept": model.selection.kept,
        "used": model.selection.used,
        "observed": model.observed,
        "estimates": model.estimates,
        "coef": model.coef,
        "objective": model.objective,
        "extras": Record(model.fit.extras),
        "warnings": model.warnings,
    }
    if isinstance(regression, NonlinearRegression):
        return Record({**fields, "inputs": regression.curve.inputs})
    assert isinstance(regression, LinearRegression)
    design = regression.problem.design
    terms = [
        Record({"levels": lists.objects(term.levels), "baseline": term.baseline}) for term in regression.terms
    ]
    columns = Record({str(place): column for place, column in enumerate(design.terms)})
    return Record(
        {**fields, "intercept": design.intercept, "terms": lists.objects(terms), "columns": columns}
    )


def restored_model(stored: Record) -> Model:
    name = _part(stored, "method", str)
    if name not in METHODS:
        raise Error(f"this model was fitted by `{name}`, which is no method here", "update fuzzylang")
    method = METHODS[name]
    formula = Formula.restore(_part(stored, "formula", Record), REGISTRY)
    options = method.options((), _part(stored, "options", Record))
    specification = Specification(method, options, formula, _part(stored, "response", str))
    kept, used = _mask(stored, "kept"), _mask(stored, "used")
    _require(len(kept) == len(used) and used.any() and kept[used].all(), "used")
    observed = as_numeric(_part(stored, "observed", List))
    _require(observed is not None and lists.length(observed) == kept.sum(), "observed")
    assert observed is not None
    response = _column(chosen(observed, used[kept]), used.sum(), "observed")
    coef = _part(stored, "coef", Value)
    regression: Regression
    if formula.coefficients:
        _require(len(formula.terms) == 1, "formula")
        inputs = _part(stored, "inputs", Table)
        _require(method.family.nonlinear and len(inputs) == len(used), "inputs")
        start = centers(_column(coef, len(formula.coefficients), "coef"))
        regression = NonlinearRegression.of(specification, response, inputs, used, start)
    else:
        regression = _linear(stored, specification, response, used)
        _check_coefficients(coef, method.family.parts, len(regression.coefficient_names))
    fit = Fit(coef, _part(stored, "objective", float), _part(stored, "extras", Record))
    estimates = _column(_part(stored, "estimates", List), used.sum(), "estimates")
    return Model(regression, Selection(observed, kept, used), fit, estimates, _texts(stored, "warnings"))


def _linear(stored: Record, specification: Specification, response: List, used: Mask) -> LinearRegression:
    formula = specification.formula
    records = lists.elements(_part(stored, "terms", List))
    _require(
        len(records) == len(formula.terms) and all(isinstance(each, Record) for each in records), "terms"
    )
    terms = tuple(
        Term(text, _texts(record, "levels"), _part(record, "baseline", bool))
        for text, record in zip(formula.terms, records, strict=True)
    )
    names = tuple(name for term in terms for name in term.names)
    columns = tuple(
        _column(each, used.sum(), "columns") for each in _part(stored, "columns", Record).values()
    )
    intercept = _part(stored, "intercept", bool)
    _require(len(columns) == len(names) and (intercept or names), "columns")
    design = Design(names, columns, intercept, formula.tnorm, np.flatnonzero(used) + 1)
    return LinearRegression(specification, terms, Problem(specification.response_name, response, design))


def _check_coefficients(coef: Value, parts: tuple[str, ...], count: int) -> None:
    if not parts:
        _column(coef, count, "coef")
        return
    _require(isinstance(coef, Record) and tuple(coef) == parts, "coef")
    assert isinstance(coef, Record)
    for part in parts:
        _column(_part(coef, part, Floats), count, "coef")


def _part(stored: Record, name: str, annotation: Any) -> Any:
    _require(name in stored, name)
    return rule_for(annotation).checker(name, "model")(stored[name])


def _texts(stored: Record, name: str) -> tuple[str, ...]:
    texts = _part(stored, name, Objects)
    _require(not lists.missing_rows(texts).any(), name)
    return tuple(texts)


def _mask(stored: Record, name: str) -> Mask:
    mask: Mask = _part(stored, name, List)
    _require(isinstance(mask, np.ndarray) and mask.dtype == bool, name)
    return mask


def _column(values: Any, count: int, name: str) -> List:
    """A numeric list of this length, with none missing."""
    _require(lists.is_list(values) and as_numeric(values) is values, name)
    _require(lists.length(values) == count and not lists.missing_rows(values).any(), name)
    return lists.as_list(values)


def _require(holds: object, name: str) -> None:
    if not holds:
        raise Error(f"this saved model is damaged: its `{name}` is absent or wrong", "fit and save it again")
