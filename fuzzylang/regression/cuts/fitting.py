"""The steps of a fit on cuts that are the same for every search."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.errors import Error
from fuzzylang.regression.columns import support
from fuzzylang.regression.cuts.checks import check_determined, check_in_range, check_terms_in_range
from fuzzylang.regression.cuts.error import CutEnds, CutError, cut_error
from fuzzylang.regression.cuts.linear import SearchedSumError, as_curve
from fuzzylang.regression.cuts.start import Start, find_start
from fuzzylang.regression.cuts.sums import SumError
from fuzzylang.regression.cuts.trials import BLOCK, Trials, fitted_values, works_by_row
from fuzzylang.regression.problem import Curve, Fit, Problem
from fuzzylang.regression.scaling import refuse_huge_response
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value
from fuzzylang.values.tnorms import DRASTIC, MIN, TNorm
from fuzzylang.values.uncertain.ifn import IFN

# From the error and its starts, best first, to the best point and further fields of the model.
Search: TypeAlias = Callable[[CutError, Start], tuple[Floats, Mapping[str, Value]]]


def fit_on_cuts(problem: Problem | Curve, levels: int, search: Search) -> Fit:
    curve = problem if isinstance(problem, Curve) else as_curve(problem)
    ends, points = 4 * levels * min(len(curve.rows), BLOCK), 5 * len(curve.names) + 1
    check_size(ends * points, "the cuts at these levels")
    refuse_huge_response(np.abs(support(curve.response, widest=True)).max())
    with np.errstate(all="ignore"):
        variables = [curve.response, fitted_values(curve, curve.start.tolist())]
        variables += [curve.inputs[name] for name in curve.inputs.columns]
        read = CutEnds(levels, any(isinstance(each, IFN) for each in variables))
        if isinstance(problem, Problem):
            error, start = _linear(curve, read)
        else:
            error, start = _nonlinear(curve, read)
            check_determined(error.trials, start)
        point, extras = search(error, start)
        check_in_range(error.trials, point[: error.size], start.linear)
        coefficients = _singles(error, point)
        objective = cut_error(curve.response, fitted_values(curve, coefficients), levels)
    return Fit(lists.make_list(coefficients), objective, extras)


def _linear(curve: Curve, read: CutEnds) -> tuple[CutError, Start]:
    kinds: dict[TNorm, type[CutError]] = {MIN: SumError, DRASTIC: CutError}
    error = kinds.get(curve.tnorm, SearchedSumError)(Trials(curve, by_row=True), read)
    check_terms_in_range(error.trials)
    return error, _ranked_start(error)


def _nonlinear(curve: Curve, read: CutEnds) -> tuple[CutError, Start]:
    if works_by_row(curve, curve.start):
        error = CutError(Trials(curve, by_row=True), read)
        start = _ranked_start(error)
        # A start of 0, or one that saturates a function, can hide that rows depend on each other.
        if works_by_row(curve, start.center):
            return error, start
    error = CutError(Trials(curve, by_row=False), read)
    return error, _ranked_start(error)


def _singles(error: CutError, point: Floats) -> list[Value]:
    return [lists.element(each, 0) for each in error.coefficients(point[None])]


def _ranked_start(error: CutError) -> Start:
    start = find_start(error)
    costs = error(start.points)
    if not np.isfinite(costs).any():
        # The language's own error says best why the expression takes no fuzzy coefficients.
        fitted_values(error.trials.curve, _singles(error, start.points[-1]))
        raise Error(
            "no coefficients were found that give a finite error",
            "give starts nearer to the answer, as in `fitting A = 100, B = 0.1`",
        )
    return start._replace(points=start.points[np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]])
