"""The fitted value as a piecewise linear function of the coefficients.

Under both t-norms each *output* of a row is a sum of maxima:

    output = Σ over groups of the largest (factor · atom) among the group's pieces,

where an atom is linear in the coefficients, and a factor is a number from the data, never negative.
"""

from typing import NamedTuple

import numpy as np

from fuzzylang.regression.distance.sample import Sample
from fuzzylang.values.arrays import Floats, Mask

OUTWARD = np.array([-1.0, 1.0])  # the direction in which each side grows


class Pieces(NamedTuple):
    observed: Floats  # outputs × rows
    atoms: Floats  # outputs × groups × pieces × coefficients' numbers
    factors: Floats  # outputs × groups × pieces × rows
    present: Mask  # as factors: whether the piece applies to the row

    def pruned(self) -> "Pieces":
        """Without the pieces that apply to no row."""
        used = np.flatnonzero(self.present.any(axis=(0, 1, 3)))
        atoms, factors = self.atoms.take(used, axis=2), self.factors.take(used, axis=2)
        return Pieces(self.observed, atoms, factors, self.present.take(used, axis=2))


class Drastic(NamedTuple):
    """The outputs are the fitted spreads. Each is the largest, over the terms, of |x|·(spread of B) and
    |b|·(spread of X), where a negative factor takes the other number's opposite side.
    """

    reaches: Floats  # for each level, the share of a spread that its cut reaches

    def pieces(self, sample: Sample) -> Pieces:
        center, spread = _unit_vectors(sample)
        x, width = sample.term_centers, sample.term_spreads
        atoms = np.concatenate(np.broadcast_arrays(spread, spread[:, ::-1], center, -center), axis=2)
        factors = np.concatenate(np.broadcast_arrays(x, -x, width, width[:, ::-1]), axis=2)
        present = factors > 0
        present[:, :, 0] |= x[0] == 0  # so that a row of crisp zeros has a piece
        observed = sample.spreads.reshape(-1, sample.rows)
        shape = (len(observed), 1, 4 * sample.terms, -1)
        factors = np.abs(factors)
        return Pieces(observed, atoms.reshape(shape), factors.reshape(shape), present.reshape(shape)).pruned()

    def ends(self, sample: Sample) -> Floats:
        """Each cut end's outward error as a combination of the center's error and the outputs' errors."""
        parts, sides, _ = sample.spread_layout
        center, *spreads = np.eye(1 + parts * sides)
        spread = np.reshape(spreads, (parts, sides, -1))
        forms: Floats = OUTWARD[:, None] * center + self.reaches[:, None, None, None] * spread
        return forms


class Minimum(NamedTuple):
    """The outputs are the upper ends and the negated lower ends of the fitted cuts below level 1. Each
    term adds the largest product of an end of its cut with an end of its coefficient's cut.
    """

    reaches: Floats

    def pieces(self, sample: Sample) -> Pieces:
        center, spread = _unit_vectors(sample)
        # These have the axes: levels, parts, sides, terms, and numbers or rows.
        coefficient = self._outward_ends(center, spread)
        term = self._outward_ends(sample.term_centers, sample.term_spreads)
        x_lo, x_hi = -term[:, :, :1], term[:, :, 1:]
        atoms = np.stack([coefficient, coefficient[:, :, ::-1]] * 2, axis=4)
        factors = np.abs(np.stack([x_lo, x_lo, x_hi, x_hi], axis=4))
        wide = x_lo < x_hi
        present = np.stack([x_lo >= 0, x_lo < 0, wide & (x_hi >= 0), wide & (x_hi < 0)], axis=4)
        observed = self._outward_ends(sample.center[None], sample.spreads[:, :, None])
        observed = observed.reshape(-1, sample.rows)
        shape = (len(observed), sample.terms, 4, -1)
        factors, present = factors.repeat(2, axis=2), present.repeat(2, axis=2)  # for both sides
        return Pieces(observed, atoms.reshape(shape), factors.reshape(shape), present.reshape(shape)).pruned()

    def ends(self, sample: Sample) -> Floats:
        levels, parts = len(self.reaches) - 1, len(sample.spreads)
        center, *outputs = np.eye(1 + levels * parts * 2)
        top = np.broadcast_to(OUTWARD[:, None] * center, (1, parts, 2, len(center)))
        return np.concatenate([np.reshape(outputs, (levels, parts, 2, -1)), top])

    def _outward_ends(self, centers: Floats, spreads: Floats) -> Floats:
        reaches = self.reaches[:-1, None, None, None, None]
        ends: Floats = OUTWARD[:, None, None] * centers + reaches * spreads
        return ends


def _unit_vectors(sample: Sample) -> tuple[Floats, Floats]:
    """The atoms that pick out each coefficient's center and spreads."""
    centers, spreads = sample.places()
    identity = np.eye(centers.size + spreads.size)
    return identity[centers], identity[spreads]
