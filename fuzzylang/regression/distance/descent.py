"""Local descent: smoothed Newton steps from many points at once, and linear programmes to finish one."""

import numpy as np

from fuzzylang.regression.distance.block import Block
from fuzzylang.regression.distance.objective import Objective
from fuzzylang.solvers import linear
from fuzzylang.solvers.least_absolute import LeastAbsolute
from fuzzylang.values.arrays import Floats, Indices, Mask

DAMPING = 0.02
MOMENTUM = 0.3
HOLDING = 1e6
MOST_CELLS = 12


def descend(
    objective: Objective, points: Floats, scale: float, blurs: Floats, held: Mask | None = None
) -> Floats:
    """Newton steps from each point, through the blurs in turn.

    `scale` is a typical row's distance. `held` marks the centers and spreads that must stay as they are.
    """
    diagonal = np.arange(points.shape[1])
    stiffness = np.eye(len(diagonal)) * DAMPING
    if held is not None:
        normals = objective.basis / np.linalg.norm(objective.basis, axis=1, keepdims=True)
        stiffness = stiffness + HOLDING * (normals.T * held[:, None]) @ normals
    previous = points
    for blur in blurs.repeat(objective.loss.steps) * scale:
        gradients, curvatures = objective.derivatives(points, blur)
        curvatures += stiffness / scale
        # This added curvature keeps a step from passing a spread's bound at 0.
        curvatures[:, diagonal, diagonal] += (
            objective.is_spread * np.maximum(gradients, 0) / (np.abs(points) + 1e-9 * scale)
        )
        curvatures[:, diagonal, diagonal] *= 1 + 1e-11  # Rounding must not make it singular.
        steps = np.linalg.solve(curvatures, -gradients[..., None])[..., 0]
        points, previous = objective.feasible(points + steps + MOMENTUM * (points - previous)), points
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


def settle(
    objective: Objective, point: Floats, scale: float, solver: str | None = None
) -> tuple[Floats, float]:
    """The exact local optimum near a point, and its value.

    Within a *cell*, where each row keeps its largest pieces, the problem is a linear programme. An
    optimum on a cell's wall goes on into the next cell.
    """
    block = objective.block()
    value, winners = objective.at(point[None])[0], block.winners(point)
    for _ in range(MOST_CELLS):
        cell = _cell(objective, block, point, winners, scale)
        try:
            step = scale * (cell.solve_plainly(solver) if solver else cell.solve())
        except linear.SolverFailure:
            if solver:
                raise
            break  # The point stands on its own value, which no solver gave.
        moved = objective.feasible(point + step)
        gain = value - objective.at(moved[None])[0]
        if gain < 0:
            break
        point, value, left = moved, value - gain, winners
        winners = block.winners(moved + 1e-6 * step)
        if gain < 1e-10 * scale or np.array_equal(winners, left):
            break
    return point, float(value)


def _cell(objective: Objective, block: Block, point: Floats, winners: Indices, scale: float) -> LeastAbsolute:
    """The programme for a step from the point, in units of `scale`."""
    _, atoms, factors, _ = block.pieces
    outputs, _, pieces, rows = factors.shape
    chosen = (factors * (np.arange(pieces)[:, None] == winners[:, :, None])).reshape(outputs, -1, rows)
    slopes = chosen.swapaxes(1, 2) @ atoms.reshape(outputs, -1, len(point))
    jacobian, loss = np.concatenate([block.center_gradient[None], slopes]), objective.loss
    matrix = loss.grouped(np.tensordot(loss.forms, jacobian, 1))
    target = loss.grouped(loss.forms @ (block.observed - jacobian @ point))
    sides: Floats = np.vstack([np.eye(len(point))[objective.is_spread], _walls(block, winners)])
    return LeastAbsolute(
        matrix, target / scale, objective.prices, sides, np.minimum(-sides @ point / scale, 0)
    )


def _walls(block: Block, winners: Indices) -> Floats:
    """Forms that are at least 0 while every winning piece stays the largest.

    A row asks that (1 − t)·(winner's atom) ≥ t·(rival's atom), where t is the rival's share of their two
    factors. That is linear in t, so for each pair of pieces only the least and the greatest t matter.
    """
    _, atoms, factors, present = block.pieces
    pieces = factors.shape[2]
    sums = factors + np.take_along_axis(factors, winners[:, :, None], axis=2)
    rivals = present & (sums > 0) & (np.arange(pieces)[:, None] != winners[:, :, None])
    output, group, rival, row = np.nonzero(rivals)
    shape = (*factors.shape[:3], pieces)
    pairs = np.ravel_multi_index((output, group, rival, winners[output, group, row]), shape)
    shares = factors[rivals] / sums[rivals]
    order = np.lexsort((shares, pairs))
    changes = np.diff(pairs[order], prepend=-1, append=-1) != 0
    extremes = order[changes[:-1] | changes[1:]]
    output, group, rival, winner = np.unravel_index(pairs[extremes], shape)
    share = shares[extremes, None]
    walls: Floats = (1 - share) * atoms[output, group, winner] - share * atoms[output, group, rival]
    return walls
