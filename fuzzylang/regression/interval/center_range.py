"""The center-and-range model: one equation for the midpoints, and one for the radii (half-widths)."""

from collections.abc import Iterable

from fuzzylang.regression.equation import Column, Equation
from fuzzylang.regression.interval.center import center_equation
from fuzzylang.regression.interval.ends import non_negative, response_ends, term_ends
from fuzzylang.regression.matrices import combination
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.uncertain.interval import Interval


def crm(problem: Problem) -> Fit:
    """The center-and-range method: least squares on the midpoints, and again on the radii.

    A predicted radius below zero is raised to zero, with a warning.
    """
    center, radius = equations(problem)
    coef = Record({"center": center.coefficients(), "radius": radius.coefficients()})
    return Fit(coef, center.squared_error() + radius.squared_error())


def ccrm(problem: Problem) -> Fit:
    """The constrained center-and-range method: `crm` with no radius coefficient below zero.

    It never predicts a negative radius, whatever the new data.
    """
    center, radius = equations(problem)
    coefficients, squared_error = radius.best_non_negative()
    coef = Record({"center": center.coefficients(), "radius": coefficients})
    return Fit(coef, center.squared_error() + squared_error)


def equations(problem: Problem) -> tuple[Equation, Equation]:
    """Midpoints on midpoints, and radii on radii."""
    center, design = center_equation(problem), problem.design
    radii = [term.radius for term in term_ends(design)]
    return center, Equation(radii, response_ends(problem).radius, design.intercept)


def joint_equations(problem: Problem) -> tuple[Equation, Equation]:
    """Midpoints and radii, each on all the midpoints and then all the radii."""
    response, design = response_ends(problem), problem.design
    columns = _joint_columns(design)
    center = Equation(columns, response.center, design.intercept)
    return center, Equation(columns, response.radius, design.intercept)


def predict(coef: Value, design: Design) -> List:
    terms = term_ends(design)
    centers, radii = (term.center.values for term in terms), (term.radius.values for term in terms)
    return _intervals(coef, centers, radii, design)


def predict_jointly(coef: Value, design: Design) -> List:
    columns = [column.values for column in _joint_columns(design)]
    return _intervals(coef, columns, columns, design)


def _joint_columns(design: Design) -> list[Column]:
    terms = term_ends(design)
    return [term.center for term in terms] + [term.radius for term in terms]


def _intervals(
    coef: Value, for_center: Iterable[Floats], for_radius: Iterable[Floats], design: Design
) -> List:
    assert isinstance(coef, Record)
    center = combination(coef["center"], for_center, design)
    radius = non_negative(combination(coef["radius"], for_radius, design), design)
    return Interval(center - radius, center + radius)
