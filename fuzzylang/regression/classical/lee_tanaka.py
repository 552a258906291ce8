"""Lee and Tanaka's quadratic programme: a least-squares center inside the narrowest covering band.

minimise k1 Σ(y − x·a)² + k2 (1 − h) Σ(L + R) + 1e-5 (l·l + r·r)
subject to x·a − (1 − h) L ≤ y ≤ x·a + (1 − h) R on every row, and l, r ≥ 0
"""

from typing import Annotated

import numpy as np

from fuzzylang.errors import Error, row_list
from fuzzylang.regression.classical.fuzzy_linear import (
    exact_if_near,
    fitted_centers,
    spread_matrices,
    widened,
)
from fuzzylang.regression.equation import Equation
from fuzzylang.regression.matrices import center_matrix
from fuzzylang.regression.ols import crisp_equation
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.solvers.least_squares import Constraints, Objective, minimise, worst_rows
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.uncertain import construct

RIDGE = 1e-5
# A part of the objective this far below another only breaks ties. Any fainter, it would drown in rounding.
FAINTEST = 1e-11


def lee_tanaka(
    problem: Problem,
    *,
    h: Annotated[float, Bounds(at_least=0, below=1)] = 0.0,
    k1: Annotated[float, Bounds(at_least=1e-12, at_most=1e12)] = 1.0,
    k2: Annotated[float, Bounds(at_least=0, at_most=1e12)] = 1.0,
) -> Fit:
    """Fuzzy coefficients for a crisp response, whose fitted h-cut contains every observation.

    `k1` weighs the squared errors of the center, and `k2` the spreads. One is in squared units and the other
    is not, so the fit depends on the response's units.
    """
    equation = crisp_equation(problem, "lee_tanaka")
    matrix = center_matrix(problem.design)
    count, size = matrix.shape
    if len(stranded := problem.design.row_numbers[~matrix.any(axis=1) & (equation.response.values != 0)]):
        raise Error(
            f"every term is 0 in {row_list(stranded)}, so no fit without an intercept contains the response",
            "remove the `0 +`, or leave out such rows with `where`",
        )
    # The spreads are solved for in units that make both their cost and their ridge at most 1.
    root_ridge = (RIDGE / k1 / count) ** 0.5
    scales = np.maximum(np.abs(matrix).mean(axis=0), root_ridge)
    matrix /= scales
    reach, scales = np.tile(np.abs(matrix).mean(axis=0), 2), np.tile(scales, 2)

    # The variables are the center's step, (1 − h) l and (1 − h) r. The objective is over 2 n k1 unit².
    unit = equation.unit
    cost = min(k2 / k1 / 2 / unit, 1 / FAINTEST)
    ridge = np.maximum(root_ridge / scales / (1 - h), (FAINTEST * max(cost, FAINTEST)) ** 0.5)
    weights = np.concatenate([np.ones(size), ridge])
    objective = Objective(np.diag(weights), np.zeros(3 * size), np.append(np.zeros(size), cost * reach))
    point = minimise(objective, 2 * size, lambda point: _suspects(point, equation, matrix, unit))

    step, scaled = np.split(point * unit, [size])
    spreads = scaled / scales / (1 - h)
    value = k1 * equation.squared_error(step) + k2 * count * (reach @ scaled) + RIDGE * (spreads @ spreads)
    center = equation.coefficients(step)
    if not spreads.any():
        center = exact_if_near(center_matrix(problem.design), center, equation.response.values)
    sides = _widened(problem.design, equation.response.values, center, spreads.reshape(2, -1), 1 - h)
    return Fit(construct.fuzzy(center, *sides), float(value))


def _widened(design: Design, response: Floats, center: Floats, spreads: Floats, reach: float) -> Floats:
    matrix = center_matrix(design)
    errors, (left, right) = response - fitted_centers(matrix, center), reach * spreads
    lean = np.sign(errors) * (matrix @ (right - left))
    magnitudes = np.abs(matrix, out=matrix)
    widths, sizes = (magnitudes @ (left + right) + lean) / 2, magnitudes @ np.abs(center)
    magnitudes *= reach
    return widened(spreads, np.abs(errors) - widths, widths, magnitudes, sizes, design.intercept)


def _suspects(point: Floats, equation: Equation, matrix: Floats, unit: float) -> Constraints:
    step, left, right = np.split(point * unit, 3)
    # The band's midpoint is x·(a + (r − l)/2), and its half-width |x|·(l + r)/2.
    errors = equation.residuals - equation.change(step) - matrix @ ((right - left) / 2)
    rows = worst_rows(np.abs(errors) - np.abs(matrix) @ ((left + right) / 2))
    shift, (to_left, to_right) = equation.basis(rows), spread_matrices(matrix[rows])
    residuals = equation.residuals[rows] / unit
    return Constraints(np.block([[-shift, to_left], [shift, to_right]]), np.append(-residuals, residuals))
