"""The errors of some rows at many points, and their smoothed derivatives."""

from typing import NamedTuple

import numpy as np

from fuzzylang.regression.distance.losses import Loss, soft_shares
from fuzzylang.regression.distance.pieces import Pieces
from fuzzylang.values.arrays import Floats, Indices


class Block(NamedTuple):
    """Some rows, with their pieces in the coordinates of a point."""

    observed: Floats  # (1 + outputs) × rows, the center first
    center_gradient: Floats  # rows × coordinates
    pieces: Pieces
    absence: Floats  # 0 for a piece that is present, and otherwise so low that it is never the largest

    def values(self, points: Floats) -> Floats:
        """Every piece at every point: outputs × groups × pieces × points × rows."""
        values = (self.pieces.atoms @ points.T)[..., None] * self.pieces.factors[..., None, :]
        values += self.absence[..., None, :]
        return values

    def winners(self, point: Floats) -> Indices:
        """Which piece is the largest: outputs × groups × rows."""
        places: Indices = self.values(point[None])[..., 0, :].argmax(axis=2)
        return places

    def errors(self, points: Floats) -> Floats:
        """Observed less fitted: (1 + outputs) × (points · rows)."""
        return self._errors(points, self.values(points).max(axis=2))

    def _errors(self, points: Floats, largest: Floats) -> Floats:
        fitted = np.concatenate([(points @ self.center_gradient.T)[None], largest.sum(axis=1)])
        return (self.observed[:, None] - fitted).reshape(len(fitted), -1)

    def derivatives(self, loss: Loss, points: Floats, blur: float) -> tuple[Floats, Floats]:
        """These rows' part of the smoothed gradient and curvature at each point."""
        count, size = points.shape
        outputs, groups, _, rows = self.pieces.factors.shape
        atoms, factors = self.pieces.atoms.reshape(outputs, -1, size), self.pieces.factors[..., None, :]
        values = self.values(points)
        largest = values.max(axis=2)
        slopes, weights = loss.smoothed(self._errors(points, largest), blur)
        pulls = soft_shares(np.subtract(largest[:, :, None], values, out=values), blur, axis=2)
        pulls *= factors

        jacobian = np.empty((count * rows, 1 + outputs, size))
        jacobian.reshape(count, rows, -1, size)[:, :, 0] = self.center_gradient
        by_row = pulls.reshape(outputs, -1, count * rows).transpose(0, 2, 1)
        np.matmul(by_row, atoms, out=jacobian[:, 1:].transpose(1, 0, 2))

        curvature = np.zeros((count, size, size))
        if groups == 1:
            # Where a fitted spread is too wide, a tie between pieces is a valley. Its curvature is
            # the variance of the pieces' gradients: their mean square, less the square of their mean.
            stiffness = np.maximum(-slopes[1:], 0) / blur
            diagonal = np.arange(1, 1 + outputs)
            weights[:, diagonal, diagonal] -= stiffness.T
            pulls *= factors
            squares = pulls[:, 0].transpose(0, 2, 1, 3) @ stiffness.reshape(outputs, count, rows, 1)
            every = atoms.reshape(-1, size)
            curvature = (every.T * squares.transpose(1, 3, 0, 2).reshape(count, 1, -1)) @ every

        stacked = jacobian.reshape(count, -1, size)
        curvature += stacked.transpose(0, 2, 1) @ (weights @ jacobian).reshape(stacked.shape)
        return -(slopes.T.reshape(count, 1, -1) @ stacked)[:, 0], curvature
