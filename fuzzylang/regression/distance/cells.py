"""Exact local optima.

Within a *cell*, where each row keeps its largest pieces, the problem is a linear programme. An optimum on a
cell's wall goes on into the next cell.
"""

import math
from dataclasses import dataclass

import numpy as np

from fuzzylang.regression.distance.block import Block
from fuzzylang.regression.distance.objective import Objective
from fuzzylang.solvers import linear
from fuzzylang.solvers.least_absolute import LeastAbsolute
from fuzzylang.values.arrays import Floats, Indices, Mask

MOST_CELLS = 12
NO_GAIN = 1e-10  # as a share of a typical row's distance


def settle(
    objective: Objective, point: Floats, scale: float, solver: str | None = None, to_beat: float = math.inf
) -> tuple[Floats, float]:
    """The local optimum near a point, and its value.

    This gives up once a cell gains less than is still needed `to_beat` a known optimum, or arrives at that.
    """
    block = objective.whole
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
        if gain < NO_GAIN * scale or value - gain > to_beat or abs(value - to_beat) < NO_GAIN * scale:
            break
        winners = block.winners(moved + 1e-6 * step)
        if np.array_equal(winners, left):
            break
    return point, float(value)


def _cell(objective: Objective, block: Block, point: Floats, winners: Indices, scale: float) -> LeastAbsolute:
    """The programme for a step from the point, in units of `scale`."""
    outputs, _, pieces, rows = block.factors.shape
    chosen = np.arange(pieces)[:, None] == winners[:, :, None]
    factors = (block.factors * chosen).reshape(outputs, -1, rows)
    slopes = factors.swapaxes(1, 2) @ block.atoms.reshape(outputs, -1, len(point))
    jacobian, loss = np.concatenate([block.center_gradient[None], slopes]), objective.loss
    matrix = loss.grouped((loss.forms @ jacobian.reshape(1 + outputs, -1)).reshape(-1, rows, len(point)))
    target = loss.grouped(loss.forms @ (block.observed - jacobian @ point))
    walls = _walls(objective, block, winners, chosen)
    return LeastAbsolute(
        matrix, target / scale, objective.prices, walls, np.minimum(-(walls @ point) / scale, 0)
    )


@dataclass(frozen=True)
class _Walls:
    """A matrix whose rows are (1 − share)·(winner's atom) − share·(rival's atom), too many to write out."""

    atoms: Floats
    winners: Indices  # places among the atoms
    rivals: Indices
    shares: Floats

    def __matmul__(self, point: Floats) -> Floats:
        values = self.atoms @ point
        products: Floats = (1 - self.shares) * values[self.winners] - self.shares * values[self.rivals]
        return products

    def __getitem__(self, rows: Indices) -> Floats:
        shares = self.shares[rows, None]
        return (1 - shares) * self.atoms[self.winners[rows]] - shares * self.atoms[self.rivals[rows]]


def _walls(objective: Objective, block: Block, winners: Indices, chosen: Mask) -> _Walls:
    """Forms that are at least 0 while every spread is, and every winning piece stays the largest.

    A row asks that (1 − t)·(winner's atom) ≥ t·(rival's atom), where t is the rival's share of their two
    factors. That is linear in t, so for each pair of pieces only the least and the greatest t matter.
    """
    factors, size = block.factors, len(objective.basis)
    atoms, pieces = block.atoms.reshape(-1, size), factors.shape[2]
    sums = factors + (factors * chosen).sum(axis=2, keepdims=True)
    contested = block.present & (sums > 0) & ~chosen
    # A pair is numbered by the rival's atom, and then by the winner's place in their group.
    pairs = (np.arange(len(atoms)).reshape(*factors.shape[:3], 1) * pieces + winners[:, :, None])[contested]
    shares = factors[contested] / sums[contested]
    least, greatest = np.full(len(atoms) * pieces, math.inf), np.full(len(atoms) * pieces, -math.inf)
    np.minimum.at(least, pairs, shares)
    np.maximum.at(greatest, pairs, shares)
    met, varied = np.flatnonzero(least <= greatest), np.flatnonzero(least < greatest)
    rivals, places = np.divmod(np.concatenate([met, varied]), pieces)
    spreads = len(atoms) + np.flatnonzero(objective.is_spread)
    return _Walls(
        np.concatenate([atoms, np.eye(size)]),
        np.concatenate([spreads, rivals - rivals % pieces + places]),
        np.concatenate([spreads, rivals]),
        np.concatenate([np.zeros(len(spreads)), least[met], greatest[varied]]),
    )
