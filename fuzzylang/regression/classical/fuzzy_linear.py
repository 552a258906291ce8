"""The model of the classical fuzzy methods: fuzzy coefficients on crisp terms, in ordinary arithmetic.

With x⁺ = max(x, 0) and x⁻ = max(−x, 0), coefficients (a; l, r) give the center x·a and the spreads
L = x⁺·l + x⁻·r and R = x⁺·r + x⁻·l.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from fuzzylang.control import setting
from fuzzylang.errors import Error
from fuzzylang.regression.columns import centers, each_coefficient, has_spread
from fuzzylang.regression.problem import Design, Problem
from fuzzylang.regression.scaling import column_scales
from fuzzylang.values import arithmetic, lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value, kind_of, plural
from fuzzylang.values.lists import List
from fuzzylang.values.tnorms import MIN, TNORM
from fuzzylang.values.uncertain.fuzzy import Fuzzy

ROUNDING = 8 * np.finfo(float).eps


class Observations(NamedTuple):
    center: Floats
    left: Floats
    right: Floats
    shapes: tuple[str, str]  # which the coefficients take too


def observations(problem: Problem, method_name: str) -> Observations:
    """The response as centers and spreads, or an error if they would not describe it fully."""
    response, name = problem.response, problem.response_name
    if not has_spread(response):
        center = centers(response)
        return Observations(center, np.zeros_like(center), np.zeros_like(center), ("linear", "linear"))
    if not isinstance(response, Fuzzy):
        raise Error(
            f"`{method_name}` needs fuzzy or crisp values, but `{name}` holds {plural(kind_of(response))}",
            "`cutls` takes a response of any kind",
        )
    if (form := response.lr) is None:
        raise Error(
            f"`{method_name}` needs a center and two spreads, but `{name}` has curved sides",
            f"use `cutls`, or straighten the sides with `approximate({name})`",
        )
    if (form.core_lo < form.core_hi).any():
        raise Error(
            f"`{method_name}` needs one center, but `{name}` has a flat core", "`cutls` takes trapezoids"
        )
    shapes = form.left_shape.name, form.right_shape.name
    if shapes[0] != shapes[1] and any(centers(term).min() < 0 for term in problem.design.terms):
        raise Error(
            f"the sides of `{name}` differ in shape, and a negative term would swap them",
            "use `cutls`, or shift the terms so that none is negative",
        )
    return Observations(form.core_lo, form.left, form.right, shapes)


def spread_matrices(matrix: Floats) -> tuple[Floats, Floats]:
    """[x⁺ x⁻] and [x⁻ x⁺], which take the coefficients' spreads, all l and then all r, to L and to R."""
    positive, negative = np.maximum(matrix, 0), np.maximum(-matrix, 0)
    return np.hstack([positive, negative]), np.hstack([negative, positive])


def fitted_centers(matrix: Floats, center: Floats) -> Floats:
    """x·a, rounded just as `predict` rounds it."""
    return reduce(np.add, map(np.multiply, center, matrix.T))


def exact_if_near(matrix: Floats, center: Floats, response: Floats) -> Floats:
    """The centers, or their first 12 digits if those give the response with no error at all."""
    largest = float(column_scales(response))
    places = 12 + np.log10(column_scales(matrix)) - np.log10(largest)
    rounded = np.array([round(each, int(place)) for each, place in zip(center.tolist(), places, strict=True)])
    return rounded + 0.0 if np.array_equal(fitted_centers(matrix, rounded), response) else center


def widened(
    spreads: Floats, gaps: Floats, widths: Floats, reaches: Floats, sizes: Floats, intercept: bool
) -> Floats:
    """The spreads with which rounding leaves no row that touches the model just outside it.

    `gaps` is how far each row sticks out of its side's `widths`. A spread of 1 widens it by `reaches`, which
    has a column for each term, and `sizes` is |x|·|a|.
    """
    shortfalls = gaps + ROUNDING * (sizes + widths)
    mendable = np.abs(shortfalls) < 1e-6 * widths
    spreads = spreads * float(1 + (shortfalls[mendable] / widths[mendable]).max(initial=0))
    # No factor mends a row with next to no width. The intercept takes that up, or else every term.
    outside = ~mendable & (np.where(widths > 0, shortfalls, gaps) > 0)
    if not outside.any():
        return spreads
    shares: Floats = np.eye(reaches.shape[1])[0] if intercept else 1 / column_scales(reaches)
    return spreads + shares * float((shortfalls[outside] / (reaches[outside] @ shares)).max())


def predict(coef: Value, design: Design) -> List:
    """The sum of each coefficient times its term, under `min`. The coefficients may be of any kind."""
    coefficients = each_coefficient(coef)
    total = coefficients.pop(0) if design.intercept else 0.0
    with setting(TNORM, MIN):
        for coefficient, term in zip(coefficients, design.terms, strict=True):
            factor = term if has_spread(term) else centers(term)
            total = arithmetic.add(total, arithmetic.multiply(coefficient, factor))
    return lists.as_list(total, len(design))
