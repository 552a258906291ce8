"""The errors of some rows at many points, and their smoothed derivatives."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self, cast

import numpy as np

from fuzzylang.regression.distance.losses import Loss, soft_shares
from fuzzylang.regression.distance.pieces import Pieces
from fuzzylang.values.arrays import Floats, Indices, Mask

ABSENT = -1e200  # added to a piece that does not apply to a row, so that it is never the largest
SINGLE_ROUNDING = 1e-6  # of numbers about 1 in single precision, with a tenfold margin


@dataclass(frozen=True)
class Block:
    """Some rows, with their pieces in the coordinates of a point."""

    observed: Floats  # (1 + outputs) × rows, the center first
    center_gradient: Floats  # rows × coordinates
    atoms: Floats  # outputs × groups × pieces × coordinates
    lines: Floats  # outputs × groups × pieces × 2 × rows: a piece's factor, and 0 or `ABSENT`

    @classmethod
    def of(cls, center: Floats, center_gradient: Floats, pieces: Pieces, basis: Floats) -> Self:
        lines = np.stack([pieces.factors, ~pieces.present * ABSENT], axis=3)
        return cls(np.vstack([center, pieces.observed]), center_gradient, pieces.atoms @ basis, lines)

    @property
    def factors(self) -> Floats:
        return self.lines[..., 0, :]

    @property
    def present(self) -> Mask:
        present: Mask = self.lines[..., 1, :] == 0
        return present

    @cached_property
    def _single(self) -> "Block":
        arrays = self.observed, self.center_gradient, self.atoms, self.lines
        return Block(*(cast(Floats, np.maximum(each, -1e30).astype(np.float32)) for each in arrays))

    @cached_property
    def _finest_single_blur(self) -> float:
        """The data are about 1, but pieces that cancel each other can be far larger."""
        largest = np.abs(self.atoms).max(axis=-1) * self.factors.max(axis=-1)
        return SINGLE_ROUNDING * float(largest.max(initial=3))

    def values(self, points: Floats) -> Floats:
        """Every piece at every point: outputs × groups × pieces × points × rows."""
        atoms = np.ones((*self.atoms.shape[:3], len(points), 2), self.lines.dtype)
        atoms[..., 0] = self.atoms @ points.T
        return atoms @ self.lines

    def winners(self, point: Floats) -> Indices:
        """Which piece is the largest: outputs × groups × rows."""
        places: Indices = self.values(point[None])[..., 0, :].argmax(axis=2)
        return places

    def errors(self, points: Floats) -> Floats:
        """Observed less fitted: (1 + outputs) × (points · rows)."""
        return self._errors(points, self.values(points).max(axis=2))

    def _errors(self, points: Floats, largest: Floats, unit: Floats | float = 1) -> Floats:
        fitted = np.concatenate([(points @ self.center_gradient.T)[None], largest.sum(axis=1)])
        return (self.observed[:, None] / unit - fitted).reshape(len(fitted), -1)

    def derivatives(self, loss: Loss, points: Floats, blurs: Floats) -> tuple[Floats, Floats]:
        """These rows' part of the smoothed gradient at each point, and of the curvature times its blur.

        Single precision is twice as fast, and will do where the blur hides its rounding.
        """
        if blurs.min() < self._finest_single_blur:
            return self._derivatives(loss, points, blurs)
        return self._single._derivatives(loss.single, points.astype(np.float32), blurs.astype(np.float32))

    def _derivatives(self, loss: Loss, points: Floats, blurs: Floats) -> tuple[Floats, Floats]:
        (count, size), (outputs, groups, _, _, rows) = points.shape, self.lines.shape
        atoms, factors = self.atoms.reshape(outputs, -1, size), self.lines[..., :1, :]
        points = points / blurs  # From here on, the blur is the unit.
        values = self.values(points)
        largest = values.max(axis=2)
        slopes, weights = loss.smoothed(self._errors(points, largest, blurs))
        values -= largest[:, :, None]
        pulls = soft_shares(values, axis=2)
        pulls *= factors

        jacobian = np.empty((count * rows, 1 + outputs, size), points.dtype)
        jacobian.reshape(count, rows, -1, size)[:, :, 0] = self.center_gradient
        by_row = pulls.reshape(outputs, -1, count * rows).transpose(0, 2, 1)
        np.matmul(by_row, atoms, out=jacobian[:, 1:].transpose(1, 0, 2))

        valleys: Floats | float = 0
        if groups == 1:
            # Where a fitted spread is too wide, a tie between pieces is a valley. Its curvature is
            # the variance of the pieces' gradients: their mean square, less the square of their mean.
            stiffness = np.maximum(-slopes[1:], 0)
            weights.reshape(count * rows, -1)[:, outputs + 2 :: outputs + 2] -= stiffness.T  # the diagonal
            pulls *= factors
            squares = pulls[:, 0].swapaxes(1, 2) @ stiffness.reshape(outputs, count, rows, 1)
            every = atoms.reshape(-1, size)
            weighted = every.T.copy() * squares.swapaxes(0, 1).reshape(count, 1, -1)
            valleys = (weighted.reshape(count * size, -1) @ every).reshape(count, size, size)

        stacked = jacobian.reshape(count, -1, size)
        curvature = valleys + stacked.transpose(0, 2, 1) @ (weights @ jacobian).reshape(stacked.shape)
        return -(slopes.T.reshape(count, 1, -1) @ stacked)[:, 0], curvature
