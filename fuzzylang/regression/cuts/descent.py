"""Bounded least squares on the error of the cuts."""

import numpy as np

from fuzzylang.control import warn
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.start import Start
from fuzzylang.solvers.marquardt import EXACT_FIT, descend
from fuzzylang.values.arrays import Floats
from fuzzylang.values.tnorms import MIN

SAMPLE_ROWS = 2000
PROBE_ROUNDS = 20
PROBE_SIZES = np.array([1, 0.3, 0.1, 1e-2, 1e-3, 1e-4])  # as shares of the error


def least_squares(error: CutError, start: Start, points: Floats) -> Floats:
    """The best point downhill from any of these. They compete on a sample of the rows."""
    sample = error.sample(SAMPLE_ROWS)
    point, cost, converged = _descend(sample, start, points)
    for _ in range(PROBE_ROUNDS):
        probes = _probes(sample, start, point, cost)
        costs = sample(probes)
        if costs.min() >= cost * (1 - 1e-9) - EXACT_FIT:
            break
        point, cost, converged = _descend(sample, start, probes[None, costs.argmin()])
    if sample is not error:
        point, cost, converged = _descend(error, start, point[None])
    if not converged:
        warn(
            "the search was still improving when it reached its limit, so a better fit may exist",
            "coefficients that grow without end mean that the expression does not suit the data",
        )
    return _without_idle_spreads(error, start, point, cost)


def _descend(error: CutError, start: Start, points: Floats) -> tuple[Floats, float, bool]:
    found = descend(error.residuals, points, start.steps, bounded=points.shape[1] - error.size)
    best = found.costs.argmin()
    return found.points[best], found.costs[best], found.converged[best]


def _probes(error: CutError, start: Start, point: Floats, cost: float) -> Floats:
    """Moves of one variable at a time, which see past a kink, and wake a spread that a maximum hides."""
    reach = np.sqrt(cost / len(error.trials.curve.rows)) * np.tile(start.units, error.parts)
    probes = point + np.multiply.outer([*PROBE_SIZES, *-PROBE_SIZES], np.diag(reach)).reshape(-1, len(point))
    probes[:, error.size :] = np.maximum(probes[:, error.size :], 0)
    return probes  # type: ignore[no-any-return]


def _without_idle_spreads(error: CutError, start: Start, point: Floats, cost: float) -> Floats:
    """The point with 0 for each spread that is only rounding, or that the t-norm hides."""
    units = np.tile(start.units, error.parts)
    suspects = (point > 0) & ((point < 1e-6 * units) | (error.trials.curve.tnorm != MIN))
    suspects[: error.size] = False
    places = np.flatnonzero(suspects)
    for group in [places, *places] if len(places) > 1 else places:
        narrower = point.copy()
        narrower[group] = 0
        if (narrower != point).any() and error(narrower[None])[0] <= cost * (1 + 1e-12) + EXACT_FIT:
            point = narrower
    return point
