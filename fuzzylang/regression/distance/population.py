"""The best points of one objective, improved a round at a time.

A value costs a tenth of a Newton step, and a step a fiftieth of a linear programme. So many points enter
each race, and ever fewer go on.
"""

import math

import numpy as np

from fuzzylang.regression.distance.cells import settle
from fuzzylang.regression.distance.descent import descend
from fuzzylang.regression.distance.moves import Moves
from fuzzylang.regression.distance.objective import Objective
from fuzzylang.values.arrays import Floats, Indices

# Distances and blurs are in units of `scale`, a typical row's distance.
ELITE = 8
APART = 0.15  # two of the elite differ by at least this in some row's error
NEW = 0.04  # and so does a point that is worth finishing from all that were finished
PROMISING = 0.01  # for each coordinate, how far behind the best a point may be and still get finished
MERGED_STARTS, MERGED_CHILDREN = 0.3, 0.05  # points this close would descend to the same optimum
LITTER = 10  # children drawn for each that descends
BLURS = (0.03, 0.01, 0.003)  # A coarse blur travels far, but only a fine one keeps narrow optima.
FADING, HELD_STEPS = np.geomspace(1, 1 / 6, 10), 4
NO_CHANGE = 0.025  # a handicap, without which a child that is its parent would lead
START_BLURS = np.geomspace([0.5, 0.1], [0.05, 0.03], 6)  # steps × a coarse start and a fine one
LAST_START_BLURS = np.geomspace(0.03, 0.008, 5)
# With more coordinates, fine Newton steps gain more than linear programmes do in the same time.
MOST_SETTLED_COORDINATES = 64
FINISHING_BLURS = np.geomspace(0.005, 0.0002, 8)


class Population:
    def __init__(self, objective: Objective, moves: Moves, finishing: bool) -> None:
        """`finishing` says whether the best new points are taken all the way to their optima."""
        self.objective = objective
        self.moves = moves
        self.scale = moves.scale
        self.finishing = finishing
        self.elite = np.empty((0, len(objective.basis)))
        self.values = np.empty(0)
        self._signatures = self._finished = np.empty((0, objective.signature_size))

    @property
    def best(self) -> float:
        return float(self.values.min(initial=math.inf))

    def start(self, point: Floats, count: int) -> None:
        """Descend from random points near this one."""
        objective, scale = self.objective, self.scale
        blurs = START_BLURS[:, (np.arange(count) >= count // 4).astype(int)]
        points = descend(objective, self.moves.starts(point, count), scale, blurs[:2])
        kept = self._leading(points, objective.at(points), MERGED_STARTS, count // 2)
        points = descend(objective, points[kept], scale, blurs[2:, kept])
        points = np.vstack([points, *self.moves.crossed(points[objective.at(points).argmin()], points)])
        kept = self._leading(points, objective.at(points), MERGED_STARTS, max(count // 5, 3))
        points = descend(objective, np.vstack([point, points[kept]]), scale, LAST_START_BLURS)
        self.admit(np.vstack([point, points]), min(1 + count // 32, 3))

    def breed(self, count: int) -> None:
        """Each child holds its change while its other numbers adapt, or it would only slide back."""
        objective, scale = self.objective, self.scale
        points, changed, parents = self.moves.children(self.elite, LITTER * count)
        slopes = self._slopes(points, parents)
        slopes[: count // 4] = -math.inf  # A far optimum can look bad until the other numbers adapt.
        kept = self._leading(points, slopes, MERGED_CHILDREN, count)
        blurs = np.outer(FADING, self.moves.random.choice(BLURS, len(kept)))
        points = descend(objective, points[kept], scale, blurs[:HELD_STEPS], held=changed[kept])
        slopes = self._slopes(points, parents[kept])
        kept = self._leading(points, slopes, MERGED_CHILDREN, count // 2)
        self.admit(descend(objective, points[kept], scale, blurs[HELD_STEPS:, kept]), 1 + count // 16)

    def admit(self, points: Floats, most_finished: int) -> None:
        values, signatures = self.objective.survey(points)
        if self.finishing:
            self._finish(points, values, signatures, most_finished)
        points, signatures = np.vstack([self.elite, points]), np.vstack([self._signatures, signatures])
        values = np.concatenate([self.values, values])
        kept = _distinct(signatures, np.argsort(values), APART * self.scale, ELITE)
        self.elite, self.values, self._signatures = points[kept], values[kept], signatures[kept]

    def _finish(self, points: Floats, values: Floats, signatures: Floats, most: int) -> None:
        """Settle, in place, the best of the points that lead somewhere new."""
        order, best, tolerance = np.argsort(values), self.best, NEW * self.scale
        order = order[values[order] < best + PROMISING * self.scale * points.shape[1]]
        if values.min() >= best:
            for known in self._finished:
                order = order[np.abs(signatures[order] - known).max(axis=1) > tolerance]
        for place in _distinct(signatures, order, tolerance, most):
            before = signatures[place].copy()
            points[place] = self._finished_point(points[place], best)
            values[place, None], signatures[place, None] = self.objective.survey(points[place, None])
            self._finished = np.vstack([self._finished, before, signatures[place]])
            best = min(best, values[place])

    def _finished_point(self, point: Floats, best: float) -> Floats:
        if len(point) <= MOST_SETTLED_COORDINATES:
            return settle(self.objective, point, self.scale, to_beat=best)[0]
        points = np.vstack([point, descend(self.objective, point[None], self.scale, FINISHING_BLURS)])
        finished: Floats = points[self.objective.at(points).argmin()]
        return finished

    def _slopes(self, children: Floats, parents: Indices) -> Floats:
        """How far each child is behind the best, over the change in its fit: little, in another basin."""
        values, signatures = self.objective.survey(children)
        signatures -= self._signatures[parents]
        signatures /= self.scale
        changes = np.sqrt(np.einsum("ij,ij->i", signatures, signatures))
        slopes: Floats = ((values - self.best) / self.scale + NO_CHANGE) / (changes + 1e-9)
        return slopes

    def _leading(self, points: Floats, scores: Floats, merged: float, count: int) -> Indices:
        """The places of the points with the lowest scores, but for those that are near a better one."""
        order = np.argsort(scores)[: 4 * count]
        offsets = (points[order] - points[order[0]]) / self.scale
        products = offsets @ offsets.T
        near = products.diagonal()[:, None] + products.diagonal() - 2 * products < merged**2
        places: Indices = order[near.argmax(axis=1) == np.arange(len(order))][:count]
        return places


def _distinct(signatures: Floats, order: Indices, tolerance: float, most: int) -> list[int]:
    """The first places in the order whose signatures differ from each other."""
    places: list[int] = []
    while len(order) and len(places) < most:
        places.append(order[0])
        order = order[1:][np.abs(signatures[order[1:]] - signatures[order[0]]).max(axis=1) > tolerance]
    return places
