"""Where the search starts its descents: random points, and changes to the best points so far."""

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.regression.distance.objective import BLOCK_ELEMENTS, Objective
from fuzzylang.regression.distance.pieces import Drastic
from fuzzylang.values.arrays import Floats, Indices, Mask

TINY = 1e-100


class Moves:
    """Centers have the axes points × terms, and spreads the axes points × parts × sides × terms."""

    def __init__(self, objective: Objective, random: np.random.Generator, scale: float) -> None:
        self.objective = objective
        self.sample = objective.sample
        self.random = random
        self.scale = scale
        self._to_point = np.linalg.inv(objective.basis)
        self._leverage = np.cumsum(self.sample.term_centers**2, axis=1)
        # For each side of the fit, the spreads that widen it in most rows. A negative term swaps them.
        parts, sides, terms = self.sample.spread_layout
        negative = self.sample.term_centers.max(axis=1) + self.sample.term_centers.min(axis=1) < 0
        left = np.broadcast_to((np.arange(sides)[:, None] == 0) ^ negative, (parts, sides, terms))
        self._sides = np.array([left, ~left])

    def starts(self, point: Floats, count: int) -> Floats:
        """Points with centers near those of `point`, and any spreads."""
        random = self.random
        distances = self.scale * random.choice([0.1, 0.5, 1.5], (count, 1))
        centers, _ = self._split(point + distances * random.normal(size=(count, len(point))))
        spreads = self._observed_spreads(count)
        spreads *= random.random(spreads[:, :1].shape) < 0.6
        return self._join(centers, self._lifted(centers, spreads))

    def crossed(self, point: Floats, others: Floats) -> Floats:
        """The point with each other's left side, and with its right. The sides are nearly independent."""
        shares = np.hstack([np.full((2, self.sample.terms), 0.5), self._sides.reshape(2, -1)])
        crosses: Floats = point + shares[:, None] * (others - point)
        return crosses

    def children(self, elite: Floats, count: int) -> tuple[Floats, Mask, Indices]:
        """Changed copies of the elite, which of their numbers were changed, and their parents' places.

        Most change one side of one coefficient, and the others a center.
        """
        random, (parts, sides, terms) = self.random, self.sample.spread_layout
        centers, spreads, parents = self._parents(elite, count)
        shifted = random.random((count, 1)) < 0.2
        in_turn = random.permutation(max(count, sides * terms))[:count, None] % (sides * terms)
        chosen = (in_turn == np.arange(sides * terms)) & ~shifted
        chosen |= random.random(chosen.shape) < 0.4 / (sides * terms)
        chosen = chosen.reshape(count, 1, sides, terms)
        changed = chosen & (
            random.integers(1, 2**parts, chosen.shape) >> np.arange(parts)[:, None, None] & 1 == 1
        )
        spreads = np.where(changed, self._varied(spreads), spreads)
        points = self._join(centers, np.where(changed[:, -1:], np.minimum(spreads, spreads[:, -1:]), spreads))

        # The other centers follow the one that moves, so that the fitted centers change least.
        term = random.integers(terms, size=count)
        points += shifted * self.objective.normals[term] * random.normal(0, 0.3 * self.scale, (count, 1))
        moved = shifted & (term[:, None] == np.arange(terms))
        return points, np.hstack([moved, changed.reshape(count, -1)]), parents

    def _parents(self, elite: Floats, count: int) -> tuple[Floats, Floats, Indices]:
        """Draws from the elite, lifted, and the best most often. A few take one side from another."""
        random, crosses = self.random, 1 + count // 16
        drawn = (random.random(crosses + count) ** 2 * len(elite)).astype(int)
        places = np.concatenate([np.arange(len(elite)), drawn[:crosses]])
        centers, spreads = self._split(elite[places])
        taken = self._sides[random.integers(2, size=crosses)]
        np.copyto(spreads[len(elite) :], random.choice(spreads[: len(elite)], crosses), where=taken)
        crossing = random.random(count) < 0.15
        drawn = np.where(crossing, len(elite) + random.integers(crosses, size=count), drawn[crosses:])
        return centers[drawn], self._lifted(centers, spreads)[drawn], places[drawn]

    def _varied(self, spreads: Floats) -> Floats:
        """Another value for every spread: a somewhat wider one, one that suits some row, or 0."""
        random, shape = self.random, spreads[:, :1].shape
        grown = spreads * np.exp(random.normal(0.4, 1, shape) * random.choice([0.06, 0.15, 0.4], shape))
        varied = np.where(random.random(shape) < 0.25, self._observed_spreads(len(spreads)), grown)
        # The distances have valleys where the two parts move in these ratios.
        ratios = random.choice([0.5, 1, 2], shape)
        along = np.maximum(spreads[:, 1:] + ratios * (varied - spreads)[:, :1], 0)
        np.copyto(varied[:, 1:], along, where=random.random(shape) < 0.7)
        return varied * (random.random(shape) > 0.1)

    def lifted(self, points: Floats) -> Floats:
        centers, spreads = self._split(points)
        return self._join(centers, self._lifted(centers, spreads))

    def _lifted(self, centers: Floats, spreads: Floats) -> Floats:
        """The widest spreads that give the same fit.

        Under `drastic`, a spread that is the largest in no row has no gradient until it is lifted so far.
        """
        if not isinstance(self.objective.arithmetic, Drastic):
            return spreads
        sample, tightest = self.sample, np.zeros(spreads.shape)
        per_row = sample.term_spreads[..., 0].size
        for rows in blocks(sample.rows, 1 + BLOCK_ELEMENTS // per_row):
            x, widths = sample.term_centers[:, rows], sample.term_spreads[..., rows]
            positive, negative = np.maximum(x, 0), np.maximum(-x, 0)
            for batch in blocks(len(spreads), max(BLOCK_ELEMENTS // widths.size, 1)):
                center, spread = centers[batch, None, None, :, None], spreads[batch, ..., None]
                own = np.maximum(spread * positive, spread[:, :, ::-1] * negative)
                inherited = np.maximum(center * widths, -center * widths[:, ::-1])
                fitted = np.maximum(own, inherited).max(axis=3, keepdims=True) + TINY
                shares = np.maximum(positive / fitted, negative / fitted[:, :, ::-1])
                tightest[batch] = np.maximum(tightest[batch], shares.max(axis=-1))
        lifted: Floats = np.divide(1, tightest, out=spreads.copy(), where=tightest > 0)
        lifted[:, 0] = lifted.min(axis=1)
        return lifted

    def _observed_spreads(self, count: int) -> Floats:
        """Spreads with which each term alone would about give the observed spread of some row."""
        _, sides, terms = self.sample.spread_layout
        draws = self.random.random((terms, count, sides))
        by_term = zip(self._leverage, draws, strict=True)
        rows = np.stack([np.searchsorted(sums, sums[-1] * draw) for sums, draw in by_term], axis=-1)
        x = self.sample.term_centers[np.arange(terms), rows]
        side = np.where(x < 0, np.arange(sides)[::-1, None], np.arange(sides)[:, None])
        shares = self.random.uniform(0.6, 1.1, x.shape) / np.where(x == 0, np.inf, np.abs(x))
        spreads: Floats = (self.sample.spreads[:, side, rows] * shares).swapaxes(0, 1)
        return spreads

    def _split(self, points: Floats) -> tuple[Floats, Floats]:
        numbers, (centers, spreads) = points @ self.objective.basis.T, self.sample.places()
        return numbers[:, centers], numbers[:, spreads]

    def _join(self, centers: Floats, spreads: Floats) -> Floats:
        spreads = np.maximum.accumulate(spreads, axis=1).reshape(len(centers), -1)
        return self.objective.feasible(np.hstack([centers, spreads]) @ self._to_point.T)
