"""Tanaka's possibilistic regression: the narrowest model that covers every observation.

With centers a, symmetric spreads s ≥ 0, and ρ the share of a spread that the h-cut reaches,

    minimise Σᵢ |xᵢ|·s   subject to   xᵢ·a − ρ |xᵢ|·s ≤ loᵢ   and   xᵢ·a + ρ |xᵢ|·s ≥ hiᵢ,

where [loᵢ, hiᵢ] is the observed h-cut.
"""

from typing import Annotated, NamedTuple

import numpy as np

from fuzzylang.control import checkpoint, warn
from fuzzylang.errors import Error, row_list
from fuzzylang.regression.classical.fuzzy_linear import ROUNDING, exact_if_near, fitted_centers, widened
from fuzzylang.regression.columns import centers
from fuzzylang.regression.matrices import crisp_matrix
from fuzzylang.regression.problem import Fit, Problem
from fuzzylang.regression.scaling import column_scales, refuse_overflow, whitening
from fuzzylang.solvers import linear
from fuzzylang.solvers.programme import Programme
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.forms.shapes import LINEAR, Shape
from fuzzylang.values.uncertain import construct
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.fuzzy import Fuzzy
from fuzzylang.values.uncertain.interval import Interval
from fuzzylang.values.uncertain.promotion import promote

TOLERANCE = 1e-10


class Covering(NamedTuple):
    matrix: Floats
    reaches: Floats  # ρ |x|
    lo: Floats
    hi: Floats
    cost: Floats

    def programme(self, rows: Indices | slice, first: int = 0) -> Programme:
        programme = Programme()
        center = programme.variables("center", len(self.cost), first=first)
        spread = programme.variables("spread", len(self.cost), self.cost, 0, first=first)
        programme.constrain((self.matrix[rows], center), (-self.reaches[rows], spread), upper=self.lo[rows])
        programme.constrain((self.matrix[rows], center), (self.reaches[rows], spread), lower=self.hi[rows])
        return programme

    def gaps(self, center: Floats, spread: Floats) -> Floats:
        """How far each observation sticks out."""
        fitted = fitted_centers(self.matrix, center)
        return np.maximum(fitted - self.lo, self.hi - fitted) - self.reaches @ spread


def tanaka(
    problem: Problem, *, h: Annotated[float, Bounds(at_least=0, below=1)] = 0.0, solver: str | None = None
) -> Fit:
    """The least total spread with which the fitted `h`-cut covers the observed one in every row.

    The terms must be crisp. The coefficients are symmetric fuzzy numbers, or intervals for a response of
    intervals. One outlier widens the whole model. `solver` names a solver that PuLP finds, such as "CBC".
    """
    linear.check_solver(solver)
    covering, response = _covering(problem, h), problem.response
    center, spread = _solve(covering, problem.design.intercept, solver)
    objective = float(covering.cost @ spread)
    refuse_overflow("tanaka", np.abs(center) + spread, objective)
    if not isinstance(response, Interval):
        return Fit(construct.fuzzy(center, spread, spread, shape=_shape(problem).name), objective)
    if h:
        warn("`h` changes nothing here, since every cut of an interval is that interval", "leave `h` out")
    return Fit(promote(construct.plus_minus(center, spread), response.kind), objective)


def programme(problem: Problem, h: float) -> Programme:
    return _covering(problem, h).programme(slice(None), first=int(not problem.design.intercept))


def _shape(problem: Problem) -> Shape:
    """That of the response, if it has just one."""
    form = problem.response.lr if isinstance(problem.response, Fuzzy) else None
    return form.left_shape if form and form.left_shape.name == form.right_shape.name else LINEAR


def _covering(problem: Problem, h: float) -> Covering:
    matrix, response = crisp_matrix(problem.design, "tanaka"), problem.response
    if isinstance(response, Uncertain):
        lo, hi = (end.ravel() for end in response.cuts(np.array([h])))
    else:
        lo = hi = centers(response)
    uncovered = ~matrix.any(axis=1) & ((lo != 0) | (hi != 0))
    if uncovered.any():
        raise Error(
            f"no model can cover {row_list(problem.design.row_numbers[uncovered])}, "
            "where every term is 0 and the response is not",
            "fit an intercept, by leaving out the `0 +`",
        )
    reaches = np.abs(matrix)
    cost = reaches.sum(axis=0)
    refuse_overflow("tanaka", cost, hi - lo)
    reaches *= 1.0 if isinstance(response, Interval) else _shape(problem).reach(h)
    return Covering(matrix, reaches, lo, hi, cost)


def _solve(covering: Covering, intercept: bool, solver: str | None) -> tuple[Floats, Floats]:
    """Solve for the step from least squares, in units in which all the numbers are about 1."""
    matrix, reaches, lo, hi, cost = covering
    scales, spread_scales = column_scales(matrix), column_scales(reaches)
    whitened = matrix / scales
    basis = whitening(whitened)
    whitened = whitened @ basis
    start = (lo / 2 + hi / 2) / len(lo) @ whitened
    fitted = whitened @ start
    unit = float(column_scales(np.maximum(np.maximum(hi - fitted, fitted - lo), 1e-6 * np.abs(fitted))))
    cost = cost / spread_scales
    scaled = Covering(
        whitened, reaches / spread_scales, (lo - fitted) / unit, (hi - fitted) / unit, cost / cost.max()
    )
    step, spread = _solve_by_rows(scaled, solver)
    center, spread = basis @ (start + unit * step) / scales, unit * spread / spread_scales
    center[np.abs(center) * scales < ROUNDING * np.abs(fitted).max()] = 0
    if not spread.any():
        center = exact_if_near(matrix, center, lo)
    gaps, sizes = covering.gaps(center, spread), np.abs(matrix) @ np.abs(center)
    return center, widened(spread, gaps, reaches @ spread, reaches, sizes, intercept)


def _solve_by_rows(covering: Covering, solver: str | None) -> tuple[Floats, Floats]:
    """Few rows touch the optimum. So cover the worst ones, and add more until none is left outside."""
    center = spread = np.zeros(len(covering.cost))
    rows, batch = np.empty(0, dtype=np.intp), min(40 + 10 * len(center), len(covering.lo))
    while True:
        checkpoint()
        gaps = covering.gaps(center, spread)
        gaps[rows] = -np.inf
        if gaps.max() <= TOLERANCE:
            return center, np.where(spread < TOLERANCE / 100, 0, spread)
        rows = np.union1d(rows, np.argpartition(gaps, -batch)[-batch:])
        center, spread = linear.solve(covering.programme(rows), solver).reshape(2, -1)
