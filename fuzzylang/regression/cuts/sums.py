"""The error of a linear model under `min`, where the cuts of a sum are the sums of its terms' cuts.

If a term's cut [s, t] is not negative, its product with a coefficient's cut [a, b] is
[a·s + a⁻·(t − s), b·t − b⁻·(t − s)], where a⁻ = min(a, 0). If it is not positive, a and b change places.
So at each level the errors are linear in the features a, b, a⁻ and b⁻, and the triangle of a QR factorisation
stands for all rows. Only rows with a term on both sides of 0 must be read again for each point.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

import numpy as np

from fuzzylang.control import blocks, checkpoint, excusing
from fuzzylang.regression.columns import support
from fuzzylang.regression.cuts.error import CutEnds, CutError
from fuzzylang.regression.cuts.trials import BLOCK, Trials
from fuzzylang.solvers.triangles import triangle_of
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.ranges import images
from fuzzylang.values.uncertain.base import Uncertain


class SumError(CutError):
    """In its arrays, the levels of μ and those of 1 − ν are one axis."""

    def __init__(self, trials: Trials, read: CutEnds) -> None:
        super().__init__(trials, read)
        curve = trials.curve
        self._terms = [curve.inputs[name] for name in curve.inputs.columns]
        self._first = self.size - len(self._terms)  # 1 with an intercept
        self._uncertain = [
            self._first + k for k, term in enumerate(self._terms) if isinstance(term, Uncertain)
        ]
        self._width = 2 * (self.size + len(self._uncertain)) + 1
        self._weights = self._by_level(read.weights)[0, ..., None] / trials.scale
        self._is_kinked = np.zeros(len(curve.rows), dtype=bool)
        for place in self._uncertain:
            lo, hi = support(self._terms[place - self._first], widest=True)
            self._is_kinked |= ((lo < 0) & (hi > 0))[curve.rows]

    def sample(self, count: int) -> Self:
        return super().sample(count) if np.count_nonzero(self._is_kinked) > count else self

    def residuals(self, points: Floats) -> Iterator[Floats]:
        count = len(points)
        with excusing(True):
            parts = points.reshape(count, self.parts, self.size).swapaxes(0, 1).reshape(self.parts, -1)
            ends = self._by_level(self.read(self._triangles(parts))).reshape(2, -1, count, self.size)
        negative = np.minimum(ends[..., self._uncertain], 0)
        features = np.concatenate([*ends, *negative, np.full((*ends.shape[1:3], 1), -1.0)], axis=2)
        if not self._is_kinked.all():
            yield self._weighted(features @ self._triangle.mT)
        kinked = np.flatnonzero(self._is_kinked)
        # Each term has a fixed cost for each block, so more terms get longer blocks.
        for run in blocks(len(kinked), max(BLOCK * (1 + self.size // 6) // max(count, self._width), 8)):
            cuts, observed = self._cuts(kinked[run])
            is_across = (cuts[0] < 0).any(axis=0) & (cuts[1] > 0).any(axis=0)
            errors = features @ self._matrix(np.where(is_across, 0, cuts), observed)
            self._add_products(errors.reshape(len(errors), count, 2, -1), ends, cuts, is_across)
            yield self._weighted(errors)

    @cached_property
    def _triangle(self) -> Floats:
        rows = np.flatnonzero(~self._is_kinked)
        triangle = np.empty((len(self._weights), 0, self._width))
        for run in blocks(len(rows), max(BLOCK // self._width, self._width)):
            matrix = self._matrix(*self._cuts(rows[run]))
            triangle = triangle_of(np.concatenate([triangle.mT, matrix], axis=2).mT)
        return triangle

    def _cuts(self, chosen: Indices) -> tuple[Floats, Floats]:
        """The terms' cuts by end, level, coefficient and row, and the response's by end, level and row."""
        curve = self.trials.curve
        cuts = np.ones((2, len(self._weights), self.size, len(chosen)))
        for place, term in enumerate(self._terms, self._first):
            some = lists.take(term, curve.rows[chosen])
            cuts[:, :, place] = (
                self._by_level(self.read(some)) if isinstance(some, Uncertain) else np.asarray(some)
            )
        return cuts, self._by_level(self.read(lists.take(curve.response, chosen)))

    def _matrix(self, cuts: Floats, observed: Floats) -> Floats:
        """By level, what each feature adds to the rows' lower ends and then to their upper ends."""
        is_negative = np.tile(cuts[0] < 0, 2)
        lo, hi = cuts[:, :, self._uncertain]
        is_own = is_negative ^ (np.arange(is_negative.shape[-1]) < cuts.shape[-1])  # whether a gives this end
        ends, widths = np.concatenate(cuts, axis=2), np.concatenate([hi - lo, lo - hi], axis=2)
        of_a, of_negative_a = ends * is_own, widths * is_own[:, self._uncertain]
        response = np.concatenate(observed, axis=1)[:, None]
        return np.concatenate([of_a, ends - of_a, of_negative_a, widths - of_negative_a, response], axis=1)

    def _add_products(self, errors: Floats, ends: Floats, cuts: Floats, is_across: Mask) -> None:
        """To errors by level, point, end and row, add the products with terms on both sides of 0."""
        for place in np.flatnonzero(is_across.any(axis=1)):
            checkpoint()
            rows = np.flatnonzero(is_across[place])
            # The points of a finite difference mostly agree in this coefficient.
            own = ends[..., place]
            is_new = np.append(True, (own[..., 1:] != own[..., :-1]).any(axis=(0, 1)))
            (lo, hi), (term_lo, term_hi) = own[..., is_new, None], cuts[:, :, place, None][..., rows]
            products = np.stack(images.multiply((lo, hi), (term_lo, term_hi)), axis=2)
            errors[..., rows] += products[:, is_new.cumsum() - 1]

    def _by_level(self, readings: Floats) -> Floats:
        """From what `read` gives to an array by end, level and value."""
        by_curve = readings.reshape(-1, 2, len(self.read.levels), readings.shape[1])
        return np.concatenate(by_curve, axis=1)

    def _weighted(self, errors: Floats) -> Floats:
        """From errors by level, point and row to residuals by point."""
        return np.multiply(errors.swapaxes(0, 1), self._weights[:, 0], order="C").reshape(errors.shape[1], -1)
