"""A sum of coefficients times terms, as the special case of a curve that it is."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from fuzzylang.control import setting
from fuzzylang.regression.problem import Curve, Design, Problem
from fuzzylang.values import arithmetic, lists
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table
from fuzzylang.values.tnorms import TNORM


def predict(coef: Value, design: Design) -> List:
    """The linear model, in the language's arithmetic under the design's t-norm."""
    return _linear_sum(design, design.terms, lists.elements(lists.as_list(coef)), len(design))


def as_curve(problem: Problem) -> Curve:
    design = problem.design

    def evaluate(inputs: Table, coefficients: Sequence[Value]) -> List:
        return _linear_sum(design, [inputs[name] for name in inputs.columns], coefficients, len(inputs))

    names = ("",) * design.intercept + design.names
    inputs = Table({str(place): term for place, term in enumerate(design.terms)}, len(design))
    rows = np.arange(len(design))
    return Curve(problem.response, names, evaluate, inputs, rows, np.ones(len(names)), design.tnorm)


def _linear_sum(design: Design, terms: Sequence[List], coefficients: Sequence[Value], rows: int) -> List:
    constant = coefficients[: int(design.intercept)]
    with setting(TNORM, design.tnorm):
        products = map(arithmetic.multiply, coefficients[len(constant) :], terms)
        return lists.as_list(reduce(arithmetic.add, [*constant, *products]), rows)
