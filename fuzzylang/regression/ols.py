"""Ordinary least squares."""

from fuzzylang.regression.columns import centers
from fuzzylang.regression.equation import Column, Equation
from fuzzylang.regression.matrices import combination, crisp_terms
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value


def ols(problem: Problem) -> Fit:
    """Ordinary least squares, for a crisp response and crisp terms."""
    equation = crisp_equation(problem, "ols")
    return Fit(equation.coefficients(), equation.squared_error())


def predict(coef: Value, design: Design) -> Floats:
    return combination(coef, crisp_terms(design, "ols"), design)


def crisp_equation(problem: Problem, method_name: str) -> Equation:
    """The least-squares fit, for a method that could use no spread."""
    design = problem.design
    terms = [Column.exact(term) for term in crisp_terms(design, method_name)]
    return Equation(terms, Column.exact(centers(problem.response)), design.intercept)
