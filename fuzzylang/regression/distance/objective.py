"""The total distance at many points at once, with its smoothed derivatives.

A point holds the centers in a basis that makes the terms orthonormal, then the membership spreads, then
for an IFN each non-membership spread's excess over its membership spread. So the only constraint is that
everything after the centers is at least 0.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.regression.distance.block import Block
from fuzzylang.regression.distance.losses import loss_for
from fuzzylang.regression.distance.pieces import Drastic, Minimum
from fuzzylang.regression.distance.sample import Sample
from fuzzylang.regression.scaling import whitening
from fuzzylang.solvers.least_absolute import TIE_BREAK
from fuzzylang.values.arrays import Floats, Mask, Rows

# The size of the largest working array, which in single precision stays in the cache.
BLOCK_ELEMENTS = 120_000
SIGNATURE_ROWS = 128


class Objective:
    def __init__(self, sample: Sample, distance: str, arithmetic: Drastic | Minimum, basis: Floats) -> None:
        """`basis` turns a point into the coefficients' centers and spreads."""
        self.sample = sample
        self.distance = distance
        self.arithmetic = arithmetic
        self.basis = basis
        self.loss = loss_for(distance, arithmetic.ends(sample))
        self.normals = basis / np.linalg.norm(basis, axis=1, keepdims=True)
        self.is_spread = np.arange(len(basis)) >= sample.terms
        self.prices = np.where(self.is_spread, TIE_BREAK, 0.0)
        self.prices[sample.places()[1][0]] *= len(sample.spreads)  # A membership spread widens both parts.
        outputs = self.loss.forms.shape[1]
        row_elements = outputs * max(len(basis), 4 * sample.terms, outputs) + 2 * len(self.loss.forms)
        self.work = sample.rows * row_elements * (1 + max(len(basis), outputs) / 100)  # of one Newton step
        # Part of a block's cost does not depend on its rows, and is like that of a row for each coordinate.
        fewest_rows = min(max(64, 2 * len(basis)), 50 * BLOCK_ELEMENTS // row_elements)
        self._block_rows = max(BLOCK_ELEMENTS // row_elements, fewest_rows, 1)
        self.signature_size = outputs * min(SIGNATURE_ROWS, self._block_rows, sample.rows)

    def on(self, rows: Rows) -> "Objective":
        return Objective(self.sample.take(rows), self.distance, self.arithmetic, self.basis)

    def with_levels(self, most: int) -> "Objective":
        reaches = self.arithmetic.reaches
        kept = np.linspace(0, len(reaches) - 1, min(most, len(reaches))).round().astype(int)
        arithmetic = self.arithmetic._replace(reaches=reaches[kept])
        return Objective(self.sample, self.distance, arithmetic, self.basis)

    @cached_property
    def _kept(self) -> list[Block] | None:
        """The blocks, unless they would take far more memory than the data."""
        size = self.block(slice(SIGNATURE_ROWS)).factors[..., 0].size * self.sample.rows
        room = max(3 * sum(each.size for each in self.sample if each.any()), 15 * BLOCK_ELEMENTS)
        return list(self._new_blocks()) if size <= room else None

    @cached_property
    def whole(self) -> Block:
        return self.block(slice(None))

    def block(self, rows: slice) -> Block:
        sample = self.sample.take(rows)
        center_gradient = sample.term_centers.T @ self.basis[: sample.terms]
        return Block.of(sample.center, center_gradient, self.arithmetic.pieces(sample), self.basis)

    def _new_blocks(self) -> Iterator[Block]:
        return map(self.block, blocks(self.sample.rows, self._block_rows))

    def _batches(self, count: int) -> Iterator[tuple[Block, slice]]:
        """Each block of rows with each batch of `count` points."""
        batch = max(self._block_rows // self.sample.rows, 1)
        for block in self._kept or self._new_blocks():
            for points in blocks(count, batch):
                yield block, points

    def errors(self, point: Floats) -> Floats:
        """Observed less fitted at one point: (1 + outputs) × rows."""
        return np.hstack([block.errors(point[None]) for block, _ in self._batches(1)])

    def idle(self, point: Floats) -> Mask:
        """The spreads that stand in no row's largest piece."""
        idle = self.is_spread.copy()
        for block, _ in self._batches(1):
            atoms = block.atoms
            winning = np.zeros(atoms.shape[:3], dtype=bool)
            np.put_along_axis(winning, block.winners(point), True, axis=2)
            idle &= ~atoms[winning].any(axis=0)
        return idle

    def feasible(self, points: Floats) -> Floats:
        return np.where(self.is_spread, np.maximum(points, 0), points)

    def at(self, points: Floats) -> Floats:
        """The total distance at each point, with the price of its spreads."""
        return self.survey(points, 0)[0]

    def survey(self, points: Floats, rows: int = SIGNATURE_ROWS) -> tuple[Floats, Floats]:
        """Those totals, and *signatures*, which tell fits apart: each point's errors in the first rows."""
        totals, rows = points @ self.prices, min(rows, self._block_rows, self.sample.rows)
        signatures, unsigned = np.empty((len(points), self.loss.forms.shape[1], rows)), len(points)
        for block, batch in self._batches(len(points)):
            errors, count = block.errors(points[batch]), len(totals[batch])
            totals[batch] += self.loss.of(errors).reshape(count, -1).sum(axis=1)
            if unsigned:  # only in the first block
                signatures[batch] = errors.reshape(len(errors), count, -1)[..., :rows].swapaxes(0, 1)
                unsigned -= count
        return totals, signatures.reshape(len(points), -1)

    def derivatives(self, points: Floats, blurs: Floats) -> tuple[Floats, Floats]:
        """The gradient and a curvature at each point, with every kink rounded off over its blur."""
        gradients = np.zeros(points.shape) + self.prices
        curvatures = np.zeros((*points.shape, points.shape[1]))
        for block, batch in self._batches(len(points)):
            gradient, curvature = block.derivatives(self.loss, points[batch], blurs[batch])
            gradients[batch] += gradient
            curvatures[batch] += curvature
        curvatures /= blurs[..., None]
        return gradients, curvatures


def orthonormal_basis(sample: Sample, arithmetic: Drastic | Minimum) -> Floats:
    """Coordinates in which a step of 1 moves the fitted values by about 1, whatever the terms' units."""
    centers, spreads = sample.places()
    sizes, widths = (np.linalg.norm(each, axis=1) for each in (sample.term_centers, sample.term_widths))
    basis = np.eye(centers.size + spreads.size)
    basis[spreads[-1], spreads[0]] = 1
    basis[spreads] *= np.sqrt(sample.rows) / (sizes + widths * isinstance(arithmetic, Minimum))[:, None]
    # A center multiplies its term's spreads too, which matters where they outweigh the term's variation.
    basis[np.ix_(centers, centers)] = whitening(np.vstack([sample.term_centers.T, np.diag(widths / 10)]))
    return basis
