"""A model as plain values, and back."""

import numpy as np

from fuzzylang.library.registry import REGISTRY
from fuzzylang.library.regression.linear import LinearRegression
from fuzzylang.library.regression.methods import METHODS
from fuzzylang.library.regression.model import Model, Selection
from fuzzylang.library.regression.nonlinear import NonlinearRegression
from fuzzylang.library.regression.regression import Regression, Specification
from fuzzylang.library.regression.terms import Term
from fuzzylang.library.stored import Stored, stored_method
from fuzzylang.regression.columns import as_numeric, centers, chosen
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.runtime.formula import Formula
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table


def stored_model(model: Model) -> Record:
    regression = model.regression
    specification = regression.specification
    fields = {
        **stored_method(specification.method.name, specification.options),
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


def restored_model(fields: Record) -> Model:
    stored = Stored(fields, "model")
    method, options = stored.method(METHODS)
    formula = Formula.restore(stored.read("formula", Record), REGISTRY)
    specification = Specification(method, options, formula, stored.read("response", str))
    observed, kept, used = selection = _selection(stored)
    response = _column(stored, "observed", chosen(observed, used[kept]), used.sum())
    restore = _nonlinear if formula.coefficients else _linear
    regression = restore(stored, specification, response, used)
    fit = Fit(stored.read("coef", Value), stored.read("objective", float), stored.read("extras", Record))
    estimates = _column(stored, "estimates", stored.read("estimates", List), used.sum())
    return Model(regression, selection, fit, estimates, stored.texts("warnings"))


def _selection(stored: Stored) -> Selection:
    kept, used = _mask(stored, "kept"), _mask(stored, "used")
    if len(kept) != len(used) or not used.any() or not kept[used].all():
        raise stored.damaged("used")
    observed = as_numeric(stored.read("observed", List))
    if observed is None or lists.length(observed) != kept.sum():
        raise stored.damaged("observed")
    return Selection(observed, kept, used)


def _nonlinear(stored: Stored, specification: Specification, response: List, used: Mask) -> Regression:
    formula = specification.formula
    if len(formula.terms) != 1:
        raise stored.damaged("formula")
    inputs = stored.read("inputs", Table)
    if not specification.method.family.nonlinear or len(inputs) != len(used):
        raise stored.damaged("inputs")
    coef = _column(stored, "coef", stored.read("coef", Value), len(formula.coefficients))
    return NonlinearRegression.of(specification, response, inputs, used, centers(coef))


def _linear(stored: Stored, specification: Specification, response: List, used: Mask) -> Regression:
    terms = _terms(stored, specification.formula)
    names = tuple(name for term in terms for name in term.names)
    columns = [
        _column(stored, "columns", each, used.sum()) for each in stored.read("columns", Record).values()
    ]
    intercept = stored.read("intercept", bool)
    if len(columns) != len(names) or not (intercept or names):
        raise stored.damaged("columns")
    design = Design(names, tuple(columns), intercept, specification.formula.tnorm, np.flatnonzero(used) + 1)
    regression = LinearRegression(
        specification, terms, Problem(specification.response_name, response, design)
    )
    _check_coefficients(stored, specification.method.family.parts, len(regression.coefficient_names))
    return regression


def _terms(stored: Stored, formula: Formula) -> tuple[Term, ...]:
    records = lists.elements(stored.read("terms", List))
    if len(records) != len(formula.terms) or not all(isinstance(each, Record) for each in records):
        raise stored.damaged("terms")
    pairs = zip(formula.terms, (Stored(each, "model") for each in records), strict=True)
    return tuple(Term(text, each.texts("levels"), each.read("baseline", bool)) for text, each in pairs)


def _check_coefficients(stored: Stored, parts: tuple[str, ...], count: int) -> None:
    coef = stored.read("coef", Value)
    if not parts:
        _column(stored, "coef", coef, count)
    elif not isinstance(coef, Record) or tuple(coef) != parts:
        raise stored.damaged("coef")
    for part in parts:
        _column(stored, "coef", Stored(coef, "model").read(part, Floats), count)


def _mask(stored: Stored, name: str) -> Mask:
    mask = stored.read(name, List)
    if not isinstance(mask, np.ndarray) or mask.dtype != bool:
        raise stored.damaged(name)
    return mask


def _column(stored: Stored, name: str, value: Value, count: int) -> List:
    """The value, which must be a numeric list of this length with none missing."""
    if not lists.is_list(value):
        raise stored.damaged(name)
    values = lists.as_list(value)
    if as_numeric(values) is not values or lists.length(values) != count or lists.missing_rows(values).any():
        raise stored.damaged(name)
    return values
