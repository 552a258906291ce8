"""Least squares whose optimum lies on kinks, by the BFGS method.

Gauss–Newton steps do not see a kink, so each one crosses it and is refused. BFGS learns the jump in the slope
as a great curvature, and so comes to step along the kink.
"""

from collections.abc import Callable

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.solvers.marquardt import (
    EXACT_FIT,
    LEAST_DAMPING,
    Residuals,
    damped_steps,
    linearise,
    sums_of_squares,
)
from fuzzylang.solvers.triangles import triangle_of
from fuzzylang.values.arrays import Floats

ENOUGH = 0.3  # the share of the gain that its slope promises, which a step must make
LENGTHS = 0.25 ** np.arange(-1, 11), 4 ** (np.arange(5, -1, -1) / 6)  # coarse, then fine
PATIENCE = 10  # steps over which the gain is judged


def follow_kinks(
    residuals: Residuals,
    point: Floats,
    steps: Callable[[Floats], Floats],
    *,
    bounded: int,
    tolerance: float = 1e-9,
    iterations: int = 300,
) -> tuple[Floats, float, bool]:
    """The point downhill from this one, its cost, and whether the search had ceased to gain."""

    def linearised(at: Floats) -> tuple[float, Floats, Floats]:
        (cost,), (triangle,) = linearise(residuals, at[None], steps(at[None]))
        return float(cost), triangle[:-1, :-1], triangle[:-1, -1]

    free = len(point) - bounded
    cost, jacobian, errors = linearised(point)
    # In these units every column has a length of about 1.
    units = 1 / np.where(jacobian.any(axis=0), np.abs(jacobian).max(axis=0), 1)
    slope = (jacobian * units).T @ errors
    root = triangle_of(np.vstack([jacobian * units, 1e-6 * np.eye(len(point))]))
    costs = [cost]
    for iteration in range(iterations):
        checkpoint(iteration, iterations)
        lowest = -(point / units)[None, free:]
        if not all(np.isfinite(each).all() for each in (cost, root, slope, lowest)):
            return point, cost, False
        system = np.column_stack([root, np.linalg.lstsq(root.T, slope)[0]])
        direction = damped_steps(system[None], LEAST_DAMPING, lowest)[0]
        length = 1.0
        for factors in LENGTHS:
            lengths = length * factors
            trials = point + np.outer(lengths, direction * units)
            trials[:, free:] = np.maximum(trials[:, free:], 0)
            gains = cost - sums_of_squares(residuals, trials)
            is_enough = gains > np.maximum(-2 * ENOUGH * lengths * (slope @ direction), EXACT_FIT)
            if not is_enough.any():
                return point, cost, True
            length, moved = lengths[is_enough.argmax()], trials[is_enough.argmax()]
        cost, jacobian, errors = linearised(moved)
        new_slope = (jacobian * units).T @ errors
        root = _updated(root, (moved - point) / units, new_slope - slope)
        point, slope = moved, new_slope
        costs.append(cost)
        if len(costs) > PATIENCE and costs[-1 - PATIENCE] - cost <= tolerance * cost:
            return point, cost, True
    return point, cost, False


def _updated(root: Floats, move: Floats, change: Floats) -> Floats:
    """BFGS on a root R of the curvature RᵀR, given a move and the change in the slope."""
    if (bend := move @ change) <= 0:
        return root
    image = root @ move
    image /= np.linalg.norm(image)
    return root + np.outer(image, change / np.sqrt(bend) - root.T @ image)
