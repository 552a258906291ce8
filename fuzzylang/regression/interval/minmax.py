"""The MinMax method of Billard and Diday."""

import numpy as np

from fuzzylang.regression.equation import Column, Equation
from fuzzylang.regression.interval.ends import non_negative, response_ends, term_ends
from fuzzylang.regression.matrices import combination
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.uncertain.interval import Interval


def minmax(problem: Problem) -> Fit:
    """Least squares on the lower ends, and again on the upper ends.

    Where the two equations cross, the prediction is their midpoint, with a warning.
    """
    response, terms, intercept = response_ends(problem), term_ends(problem.design), problem.design.intercept
    lower = Equation([Column.exact(term.lo) for term in terms], Column.exact(response.lo), intercept)
    upper = Equation([Column.exact(term.hi) for term in terms], Column.exact(response.hi), intercept)
    coef = Record({"lo": lower.coefficients(), "hi": upper.coefficients()})
    return Fit(coef, lower.squared_error() + upper.squared_error())


def predict(coef: Value, design: Design) -> List:
    assert isinstance(coef, Record)
    terms = term_ends(design)
    lo = combination(coef["lo"], [term.lo for term in terms], design)
    hi = combination(coef["hi"], [term.hi for term in terms], design)
    apart = non_negative(hi - lo, design) > 0
    middle = (lo + hi) / 2
    return Interval(np.where(apart, lo, middle), np.where(apart, hi, middle))
