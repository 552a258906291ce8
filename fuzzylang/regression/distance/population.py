"""The best points of one objective, improved a round at a time."""

import math

import numpy as np

from fuzzylang.regression.distance.descent import descend, settle
from fuzzylang.regression.distance.moves import Moves
from fuzzylang.regression.distance.objective import Objective
from fuzzylang.values.arrays import Floats

# Distances and blurs are in units of `scale`, a typical row's distance.
ELITE = 6
APART = 0.12  # two fits are the same if no row's errors differ by more
PROMISING = 0.05  # for each coordinate, how far behind the best a point may be and still get finished
BLURS = (0.06, 0.015, 0.005)  # A coarse blur travels far, but only a fine one keeps narrow optima.
STEPS = 4


class Population:
    def __init__(self, objective: Objective, moves: Moves, finishing: bool) -> None:
        """`finishing` says whether linear programmes take the best new points to their exact optima."""
        self.objective = objective
        self.moves = moves
        self.scale = moves.scale
        self.finishing = finishing
        self.elite = np.empty((0, len(objective.basis)))
        self.values = np.empty(0)
        self._finished: list[Floats] = []

    @property
    def best(self) -> float:
        return float(self.values.min(initial=math.inf))

    def breed(self, count: int, round_number: int) -> None:
        """Each child holds its change while its other numbers adapt, or it would only slide back."""
        points, changed = self.moves.children(self.elite, count)
        blurs = BLURS[round_number % len(BLURS)] * np.geomspace(1, 1 / 6, 2 * STEPS)
        points = descend(self.objective, points, self.scale, blurs[:STEPS], held=changed)
        self.admit(descend(self.objective, points, self.scale, blurs[STEPS:]))

    def admit(self, points: Floats, most_finished: int = 1) -> None:
        values = self.objective.at(points)
        if self.finishing:
            self._finish(points, values, most_finished)
        points, values = np.vstack([self.elite, points]), np.concatenate([self.values, values])
        order = np.argsort(values)
        kept = order[_distinct(self.objective.signatures(points[order]), [], APART * self.scale, ELITE)]
        self.elite, self.values = points[kept], values[kept]

    def _finish(self, points: Floats, values: Floats, most: int) -> None:
        """Settle, in place, the best of the points that lead somewhere new."""
        order = np.argsort(values)
        order = order[values[order] < self.best + PROMISING * self.scale * points.shape[1]]
        if not len(order):
            return
        signatures = self.objective.signatures(points[order])
        ahead = values[order[0]] < self.best
        for place in _distinct(signatures, [] if ahead else self._finished, APART * self.scale, most):
            point = order[place]
            points[point], values[point] = settle(self.objective, points[point], self.scale)
            self._finished += [signatures[place], *self.objective.signatures(points[point][None])]


def _distinct(signatures: Floats, known: list[Floats], tolerance: float, most: int) -> list[int]:
    """The places of the first signatures that differ from the known ones and from each other."""
    fresh = np.ones(len(signatures), dtype=bool)
    for signature in known:
        fresh &= np.abs(signatures - signature).max(axis=1) > tolerance
    places: list[int] = []
    while fresh.any() and len(places) < most:
        places.append(int(fresh.argmax()))
        fresh &= np.abs(signatures - signatures[places[-1]]).max(axis=1) > tolerance
    return places
