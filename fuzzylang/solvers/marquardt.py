"""Nonlinear least squares by the Levenberg–Marquardt method, from many starts at once.

One call of the residuals serves every start and every finite difference, which is what makes a fit
fast when each call passes through an interpreter.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.solvers.triangles import triangle_of
from fuzzylang.values.arrays import Floats, Mask

# From points, one to a row, to their residuals in blocks, one point to a row. NaN rejects a point.
Residuals: TypeAlias = Callable[[Floats], Iterable[Floats]]

LEAST_DAMPING = 1e-13
EXACT_FIT = 1e-28  # a sum of squares that is only rounding, for residuals scaled to about 1


class Descent(NamedTuple):
    points: Floats
    costs: Floats  # each point's sum of squares
    converged: Mask

    def best(self) -> tuple[Floats, float, bool]:
        place = self.costs.argmin()
        return self.points[place], float(self.costs[place]), bool(self.converged[place])


def sums_of_squares(residuals: Residuals, points: Floats) -> Floats:
    """Each point's cost, which is infinite if the point is rejected."""
    costs = sum(np.einsum("ij,ij->i", block, block) for block in residuals(points))
    return np.where(np.isnan(costs), np.inf, costs)


def linearise(residuals: Residuals, points: Floats, steps: Floats) -> tuple[Floats, Floats]:
    """Each point's cost, and the triangle R of [Jacobian, residuals] = QR, by forward differences."""
    count, size = points.shape
    shifted = points[:, None, :] + np.eye(size + 1, size) * steps[..., None, :]
    taken = np.einsum("sii->si", shifted[:, :size]) - points
    triangles, costs = np.zeros((count, size + 1, size + 1)), np.zeros(count)
    for block in residuals(shifted.reshape(count * (size + 1), size)):
        columns = block.reshape(count, size + 1, -1)
        costs += np.einsum("ij,ij->i", columns[:, size], columns[:, size])
        columns[:, :size] -= columns[:, size:]
        columns[:, :size] /= taken[..., None]
        # A variable whose step leaves the domain stays where it is.
        columns[~np.isfinite(columns.sum(axis=2))] = 0
        triangles = triangle_of(np.concatenate([triangles.mT, columns], axis=2).mT)
    return np.where(np.isnan(costs), np.inf, costs), triangles


def damped_steps(systems: Floats, damping: Floats | float, lowest: Floats | None = None) -> Floats:
    """For each system [J, r], the d that minimises |J d + r|² + damping² |D d|², D being J's column norms.

    `lowest` bounds the last elements of d from below.
    """
    size = systems.shape[2] - 1
    largest = np.abs(systems[..., :size]).max(axis=1, keepdims=True)
    largest[largest == 0] = 1
    scaled = np.concatenate([systems[..., :size] / largest, systems[..., size:]], axis=2)
    ridge = np.multiply.outer(np.broadcast_to(damping, len(systems)), np.eye(size, size + 1))
    triangles = triangle_of(np.concatenate([scaled, ridge], axis=1))
    matrices, targets = triangles[:, :size, :size], -triangles[:, :size, size]
    if lowest is not None:
        from scipy.optimize import nnls

        # The free variables can zero their own equations, which leaves a problem in the bounded ones.
        free = size - lowest.shape[1]
        for matrix, target, bound in zip(matrices, targets, lowest * largest[:, 0, free:], strict=True):
            corner = matrix[free:, free:]
            above, _ = nnls(corner, target[free:] - corner @ bound, maxiter=100 * size)
            target[free:] = corner @ (bound + above)
    steps: Floats = np.linalg.solve(matrices, targets[..., None])[..., 0] / largest[:, 0]
    return steps


def descend(
    residuals: Residuals,
    starts: Floats,
    steps: Callable[[Floats], Floats],
    *,
    bounded: int = 0,
    damping: float = 1e-8,
    tolerance: float = 1e-12,
    iterations: int = 300,
) -> Descent:
    """Go downhill from each start, keeping the last `bounded` variables at 0 or above.

    `steps` gives the finite differences to take at some points.
    """
    free = starts.shape[1] - bounded
    best, current = starts.copy(), starts.copy()
    best_costs, best_systems = linearise(residuals, best, steps(best))
    systems = best_systems.copy()
    dampings = np.full(len(best), damping)
    uphill = np.zeros(len(best), dtype=bool)
    active = np.flatnonzero(np.isfinite(best_costs))
    for iteration in range(iterations):
        checkpoint(iteration, iterations)
        lowest = -current[active, free:] if bounded else None
        moves = damped_steps(systems[active], dampings[active], lowest)
        left = np.einsum("sij,sj->si", systems[active, :, :-1], moves) + systems[active, :, -1]
        gain = best_costs[active] - (left**2).sum(axis=1)
        going = uphill[active] | (gain > tolerance * best_costs[active] + EXACT_FIT)
        active, moves = active[going], moves[going]
        if not len(active):
            break
        current[active] += moves
        current[:, free:] = np.maximum(current[:, free:], 0)
        costs, systems[active] = linearise(residuals, current[active], steps(current[active]))
        better = costs < best_costs[active]
        # In a curved valley a long step climbs the wall and the next comes down further on: allow one.
        uphill[active] = ~better & ~uphill[active] & np.isfinite(costs)
        won, lost = active[better], active[~better & ~uphill[active]]
        best[won], best_costs[won], best_systems[won] = current[won], costs[better], systems[won]
        current[lost], systems[lost] = best[lost], best_systems[lost]
        dampings[won] = np.maximum(dampings[won] / 3, LEAST_DAMPING)
        dampings[lost] = np.maximum(dampings[lost] * 6, 1e-5)
    return Descent(best, best_costs, ~np.isin(np.arange(len(best)), active))
