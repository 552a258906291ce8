"""Fuzzy least absolute regression:

    minimise Σ |y − x·a| + Σ |el − L| + Σ |er − R|   with spreads l, r ≥ 0.

The first sum holds only the centers and the others only the spreads, so they are solved apart.
"""

import numpy as np

from fuzzylang.regression.classical.fuzzy_linear import observations, spread_matrices
from fuzzylang.regression.matrices import crisp_matrix
from fuzzylang.regression.problem import Fit, Problem
from fuzzylang.regression.scaling import column_scales, refuse_overflow, whitening
from fuzzylang.solvers import linear
from fuzzylang.solvers.least_absolute import add_absolute_errors, least_absolute_fit
from fuzzylang.solvers.programme import Programme
from fuzzylang.values.arrays import Floats
from fuzzylang.values.uncertain import construct

ROUNDING = 1e-14


def flar(problem: Problem, *, solver: str | None = None) -> Fit:
    """The least absolute errors of the centers and of both spreads, which outliers hardly move.

    The terms must be crisp. `solver` names a solver that PuLP finds, such as "CBC".
    """
    linear.check_solver(solver)
    center, left, right, shapes = observations(problem, "flar")
    matrix = crisp_matrix(problem.design, "flar")
    scales = column_scales(matrix)
    matrix /= scales
    basis = whitening(matrix)
    centers = _tidy(basis @ least_absolute_fit(matrix @ basis, center, False, solver))
    objective = np.abs(center - matrix @ centers).sum()
    if np.array_equal(left, right):
        # Swapping l and r then fits as well, and so, by convexity, does their mean.
        matrix, observed, copies = np.abs(matrix), left, 2
    else:
        matrix, observed, copies = np.vstack(spread_matrices(matrix)), np.concatenate([left, right]), 1
    spreads = _tidy(np.maximum(least_absolute_fit(matrix, observed, True, solver), 0))
    objective += copies * np.abs(observed - matrix @ spreads).sum()
    lefts, rights = np.tile(spreads, copies).reshape(2, -1) / scales
    centers /= scales
    refuse_overflow("flar", np.abs(centers) + lefts + rights)
    return Fit(construct.fuzzy(centers, lefts, rights, shape=shapes), float(objective))


def programme(problem: Problem) -> Programme:
    center, left, right, _ = observations(problem, "flar")
    matrix, first = crisp_matrix(problem.design, "flar"), int(not problem.design.intercept)
    programme, terms = Programme(), matrix.shape[1]
    centers = programme.variables("center", terms, first=first)
    sides = [programme.variables(side, terms, lower=0, first=first) for side in ("left", "right")]
    spreads = np.concatenate(sides)
    add_absolute_errors(programme, "center_error", matrix[None], centers, center[None])
    to_left, to_right = spread_matrices(matrix)
    add_absolute_errors(programme, "left_error", to_left[None], spreads, left[None])
    add_absolute_errors(programme, "right_error", to_right[None], spreads, right[None])
    return programme


def _tidy(coefficients: Floats) -> Floats:
    return np.where(np.abs(coefficients) < ROUNDING * np.abs(coefficients).max(), 0, coefficients)
