"""The center method of Billard and Diday."""

from fuzzylang.regression.classical import fuzzy_linear
from fuzzylang.regression.columns import support
from fuzzylang.regression.equation import Equation
from fuzzylang.regression.interval.ends import response_ends, term_ends
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.uncertain.interval import Interval


def cm(problem: Problem) -> Fit:
    """The center method: least squares on the midpoints.

    It predicts by interval arithmetic, so a prediction's width comes from the terms' widths alone.
    """
    equation = center_equation(problem)
    return Fit(equation.coefficients(), equation.squared_error())


def predict(coef: Value, design: Design) -> List:
    term_ends(design)  # refuses fuzzy terms, of which `support` would keep only a part
    return Interval(*support(fuzzy_linear.predict(coef, design)))


def center_equation(problem: Problem) -> Equation:
    response = response_ends(problem).center
    return Equation([term.center for term in term_ends(problem.design)], response, problem.design.intercept)
