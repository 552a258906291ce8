"""Bounded least squares on the error of the cuts."""

import numpy as np

from fuzzylang.control import warn
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.kinks import search_past_kinks
from fuzzylang.regression.cuts.start import Start
from fuzzylang.regression.cuts.sums import SumError
from fuzzylang.solvers.marquardt import EXACT_FIT, descend
from fuzzylang.solvers.secant import follow_kinks
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.tnorms import MIN

SAMPLE_ROWS = 2000
STEPS, LINEAR_STEPS = 300, 20  # only a kink keeps a linear model from converging at once
PROBE_ROUNDS = 20
PROBE_SIZES = np.array([1, 0.3, 0.1, 1e-2, 1e-3, 1e-4])  # as shares of the error


def least_squares(error: CutError, start: Start, points: Floats) -> Floats:
    """The best point that is found from these, of which the first is the best."""
    if error.trials.curve.tnorm == MIN:
        point = _downhill(error, start, points)
    else:
        point = search_past_kinks(error, start, points[0])
    return _without_idle_spreads(error, point)


def _downhill(error: CutError, start: Start, points: Floats) -> Floats:
    """The starts compete on a sample of the rows."""
    sample = error.sample(SAMPLE_ROWS)
    point, cost, converged = _descend(sample, start, points)
    is_on_kink = False
    for done in range(PROBE_ROUNDS):
        probes = _probes(sample, start, point, cost)
        costs = sample(probes)
        if costs.min() >= cost * (1 - 1e-9) - EXACT_FIT:
            break
        # A descent that a probe beats once was in another basin, but one that it beats again is stuck.
        is_on_kink = done > 0 and converged
        point, cost, converged = _descend(sample, start, probes[None, costs.argmin()], is_on_kink)
    if sample is not error:
        point, cost, converged = _descend(error, start, point[None], is_on_kink)
    if not converged:
        warn(
            "the search was still improving when it reached its limit, so a better fit may exist",
            "coefficients that grow without end mean that the expression does not suit the data",
        )
    return point


def _descend(
    error: CutError, start: Start, points: Floats, is_on_kink: bool = False
) -> tuple[Floats, float, bool]:
    bounded, is_linear = points.shape[1] - error.size, isinstance(error, SumError)
    found = descend(
        error.residuals, points, start.steps, bounded=bounded, iterations=LINEAR_STEPS if is_linear else STEPS
    )
    point, cost, converged = found.best()
    if not (is_on_kink or (is_linear and not converged)):
        return point, cost, converged
    # On a kink itself the slope means nothing, so the search starts just beside it.
    beside = point + 1e-3 * _reach(error, start, cost) * np.random.default_rng(0).random(len(point))
    # It ends within a finite difference of the kink, so those are finer here.
    other, other_cost, has_ceased = follow_kinks(
        error.residuals, beside, lambda at: 1e-3 * start.steps(at), bounded=bounded
    )
    converged = has_ceased and (converged or is_linear)
    return (other, other_cost, converged) if other_cost < cost else (point, cost, converged)


def _reach(error: CutError, start: Start, cost: float) -> Floats:
    """For each variable, the move that shifts the fit by about its error."""
    reach: Floats = np.sqrt(cost / len(error.trials.curve.rows)) * np.tile(start.units, error.parts)
    return reach


def _probes(error: CutError, start: Start, point: Floats, cost: float) -> Floats:
    """Moves of one variable at a time, which see past the kink where a cut's end changes sign."""
    moves = np.multiply.outer([*PROBE_SIZES, *-PROBE_SIZES], np.diag(_reach(error, start, cost)))
    probes: Floats = point + moves.reshape(-1, len(point))
    probes[:, error.size :] = np.maximum(probes[:, error.size :], 0)
    return probes


def _without_idle_spreads(error: CutError, point: Floats) -> Floats:
    """The point with 0 for each spread that is only rounding, or that the t-norm or the expression hides."""

    def no_worse(judge: CutError, points: Floats) -> Mask:
        costs = judge(np.vstack([points, point]))
        return costs[:-1] <= float(costs[-1]) * (1 + 1e-12) + EXACT_FIT

    places = error.size + np.flatnonzero(point[error.size :])
    each_zeroed = point * (1 - np.eye(len(point))[places])
    idle = places[no_worse(error.sample(SAMPLE_ROWS), each_zeroed)]
    # Two spreads may hide each other, so if all cannot go at once, they go one at a time.
    for group in [idle, *idle]:
        narrower = point.copy()
        narrower[group] = 0
        if (narrower != point).any() and no_worse(error, narrower)[0]:
            point = narrower
    return point
