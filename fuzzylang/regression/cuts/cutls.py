"""Least squares on the ends of the cuts, for linear and nonlinear models."""

from typing import Annotated

from fuzzylang.regression.cuts.descent import least_squares
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.fitting import fit_on_cuts
from fuzzylang.regression.cuts.start import Start
from fuzzylang.regression.problem import Curve, Fit, Problem
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import Value

Levels = Annotated[int, Bounds(at_least=2, at_most=1000)]


def cutls(problem: Problem | Curve, *, levels: Levels = 10) -> Fit:
    """Least squares on the ends of the cuts, with triangular coefficients, for any expression.

    Errors at higher membership count for more. The data may be of any kind and shape.
    """
    return fit_on_cuts(problem, levels, _search)


def _search(error: CutError, start: Start) -> tuple[Floats, dict[str, Value]]:
    return least_squares(error, start, start.points[:2]), {}
