"""Diamond's fuzzy least squares: the squared errors of the left end, the center and the right end.

With e, u and v the errors of the center, the left spread and the right spread, a row adds

    (e − u)² + e² + (e + v)² = 3 (e + (v − u)/3)² + (v − u)²/6 + (v + u)²/2.

The last two parts hold only the spreads, through R − L = x·(r − l) and R + L = |x|·(r + l). Whatever those
are, the first part is an ordinary least-squares problem in a + (r − l)/3.
"""

import numpy as np

from fuzzylang.regression.classical.fuzzy_linear import observations
from fuzzylang.regression.equation import Column, Equation
from fuzzylang.regression.matrices import center_matrix, crisp_terms
from fuzzylang.regression.problem import Fit, Problem
from fuzzylang.regression.scaling import column_scales
from fuzzylang.solvers.least_squares import Objective, minimise
from fuzzylang.solvers.triangles import mean_triangle
from fuzzylang.values.arrays import Floats
from fuzzylang.values.uncertain import construct

UNDETERMINED = 1e-12  # a singular value below this leaves a combination of spreads free
TIE_BREAK = 1e-6  # its square is the weight on such a combination


def diamond(problem: Problem) -> Fit:
    """Least squares on the left ends, the centers and the right ends of a fuzzy response, for crisp terms."""
    design = problem.design
    center, left, right, shapes = observations(problem, "diamond")
    terms = [Column.exact(term) for term in crisp_terms(design, "diamond")]
    middle = Equation(terms, Column.exact(center + (right - left) / 3), design.intercept)
    lefts, rights, squared_error = _spreads(center_matrix(design), left, right)
    coef = construct.fuzzy(middle.coefficients() - (rights - lefts) / 3, lefts, rights, shape=shapes)
    return Fit(coef, 3 * middle.squared_error() + squared_error)


def _spreads(matrix: Floats, left: Floats, right: Floats) -> tuple[Floats, Floats, float]:
    """The l, r ≥ 0 that minimise Σ (v − u)²/6 + (v + u)²/2, and that sum."""
    scales, unit = column_scales(matrix), float(column_scales(np.maximum(left, right)))
    matrix /= scales
    left, right = left / unit, right / unit
    skew = mean_triangle(np.column_stack([matrix, right - left])) / 6**0.5
    width = mean_triangle(np.column_stack([np.abs(matrix), right + left])) / 2**0.5
    system = np.block([[-skew[:, :-1], skew], [width[:, :-1], width]])
    factors, target = system[:, :-1], system[:, -1]

    # |x| can be collinear where x is not, as for a term of −1 and 1. Equal fits then give the least spreads.
    _, strengths, directions = np.linalg.svd(factors)
    undetermined = TIE_BREAK * directions[strengths < UNDETERMINED]
    objective = Objective.squares(
        np.vstack([factors, undetermined]), np.append(target, np.zeros(len(undetermined)))
    )
    spreads = minimise(objective, non_negative=factors.shape[1])
    squared_error = len(matrix) * float(np.sum(((factors @ spreads - target) * unit) ** 2))
    lefts, rights = spreads.reshape(2, -1) * unit / scales
    return lefts, rights, squared_error
