"""Local descent: smoothed Newton steps from many points at once."""

import numpy as np

from fuzzylang.regression.distance.objective import Objective
from fuzzylang.values.arrays import Floats, Mask

DAMPING = 0.02
MOMENTUM = 0.15
HOLDING = 1e6


def descend(
    objective: Objective, points: Floats, scale: float, blurs: Floats, held: Mask | None = None
) -> Floats:
    """Newton steps from each point, through the blurs in turn. With a second axis, each point has its own.

    `scale` is a typical row's distance. `held` marks the centers and spreads that must stay as they are.
    """
    count, size = points.shape
    stiffness = np.eye(size) * (DAMPING / scale)
    if held is not None:
        stiffness = stiffness + (objective.normals.T * (HOLDING / scale * held[:, None])) @ objective.normals
    previous = points
    widths = blurs.reshape(len(blurs), -1, 1) * np.full((count, 1), scale)
    for blur in widths.repeat(objective.loss.steps, axis=0):
        gradients, curvatures = objective.derivatives(points, blur)
        curvatures += stiffness
        diagonal = curvatures.reshape(count, -1)[:, :: size + 1]
        # This added curvature keeps a step from passing a spread's bound at 0.
        diagonal += objective.is_spread * np.maximum(gradients, 0) / (np.abs(points) + 1e-9 * scale)
        diagonal *= 1 + 1e-11  # Rounding must not make it singular.
        steps = np.linalg.solve(curvatures, gradients[..., None])[..., 0]
        points, previous = objective.feasible(points - steps + MOMENTUM * (points - previous)), points
    return points


def polish(objective: Objective, point: Floats, scale: float) -> Floats:
    """Descend with an ever finer blur while that gains, and then drop the spreads that do nothing."""
    value = objective.at(point[None])[0]
    for blur in np.geomspace(0.01, 1e-9, 15):
        moved = descend(objective, point[None], scale, np.array([1, 0.7, 0.5]) * blur)[0]
        gain = value - objective.at(moved[None])[0]
        if gain > 0:
            point, value = moved, value - gain
        if gain < 1e-5 * scale * objective.sample.rows:
            break
    return np.where(objective.idle(point), 0, point)
