"""Least squares under linear inequalities, solved exactly by a dual active-set method.

    minimise ½‖A x − b‖² + c·x   subject to   N x ≥ d

The method (Goldfarb and Idnani's) starts at the free optimum and takes in one broken constraint at a time.
Each point is solved afresh from the constraints that bind, so rounding does not build up. A must have
full column rank, and the caller scales the problem so that x and d are of about size 1.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error
from fuzzylang.solvers.triangles import triangle_of
from fuzzylang.values.arrays import Floats, Indices, Mask

BROKEN = 1e-13  # a constraint is broken when it misses by more than this share of the point's size
OPTIMAL = 1e-9  # the most by which the optimality conditions may miss, as a share of their terms
ROUNDING = 2e-15  # of a sum, as a share of its terms
BLOCKS = 512
STEPS_PER_VARIABLE = 500
# With more variables and broken constraints than these, guessing all that bind beats single steps.
LEAP_VARIABLES, LEAP_CONSTRAINTS = 120, 10


class Infeasible(Error):
    """No point meets all the constraints."""


class Objective(NamedTuple):
    matrix: Floats
    target: Floats
    linear: Floats

    @classmethod
    def squares(cls, matrix: Floats, target: Floats) -> "Objective":
        return cls(matrix, target, np.zeros(matrix.shape[1]))

    def value(self, point: Floats) -> float:
        return float(np.square(self.matrix @ point - self.target).sum() / 2 + self.linear @ point)

    def gradient(self, point: Floats) -> Floats:
        return self.matrix.T @ (self.matrix @ point - self.target) + self.linear

    def gradient_size(self, point: Floats) -> Floats:
        """The size of the terms that the gradient sums."""
        matrix, target, linear = map(np.abs, self)
        size: Floats = matrix.T @ (matrix @ np.abs(point) + target) + linear
        return size


class Constraints(NamedTuple):
    """normals · x ≥ bounds, one to a row."""

    normals: Floats
    bounds: Floats


def minimise(
    objective: Objective, non_negative: int = 0, suspects: Callable[[Floats], Constraints] | None = None
) -> Floats:
    """The optimum, at which the last `non_negative` variables are at least 0.

    Other constraints may be millions, so they are asked for: `suspects(x)` gives a few of them, among which
    is the one that x breaks worst.
    """
    size = objective.matrix.shape[1]
    search = _Search(objective)
    search.meet(Constraints(np.eye(size)[size - non_negative :], np.zeros(non_negative)))
    while suspects and search.meet(suspects(search.point)):
        pass
    if not search.is_optimal():
        raise _failure()
    point = search.point
    bounded = point[size - non_negative :]
    bounded[bounded <= BROKEN * search.reach] = 0
    return point


def worst_rows(misses: Floats) -> Indices:
    """The row that misses most in each of some hundreds of blocks. They vary more than the worst of all."""
    width = len(misses) // BLOCKS
    if width < 2:
        return np.arange(len(misses))
    blocked = width * BLOCKS
    worst = misses[:blocked].reshape(BLOCKS, width).argmax(axis=1) + np.arange(0, blocked, width)
    return np.concatenate([worst, np.arange(blocked, len(misses))])


class _Search:
    """The optimum under the constraints met so far, with those that bind and their multipliers."""

    binding: list[int]
    dual: Floats
    free: Floats

    def __init__(self, objective: Objective) -> None:
        size = objective.matrix.shape[1]
        self.objective = objective
        self.normals, self.bounds = np.empty((0, size)), np.empty(0)
        self.steps_left = STEPS_PER_VARIABLE * (size + 1)
        self._bind([])
        self.point, self.multipliers = self._optimum()

    @property
    def reach(self) -> float:
        """The size against which a constraint's miss is measured."""
        return 1 + float(np.linalg.norm(self.point))

    def meet(self, more: Constraints) -> bool:
        """Move to the optimum under these constraints too, and say whether that was a move."""
        lengths = np.linalg.norm(more.normals, axis=1)
        lengths[lengths == 0] = 1
        self.normals = np.vstack([self.normals, more.normals / lengths[:, None]])
        self.bounds = np.concatenate([self.bounds, more.bounds / lengths])
        moved = False
        while len(self.point) > LEAP_VARIABLES and self._leap():
            moved = True
        while True:
            misses = self.bounds - self.normals @ self.point
            misses[self.binding] = 0
            broken = np.flatnonzero(misses > BROKEN * self.reach)
            worst_first = broken[np.argsort(-misses[broken])]
            if not any(self._take_in(int(each), misses[each]) for each in worst_first):
                return moved
            moved = True

    def is_optimal(self) -> bool:
        """The Karush–Kuhn–Tucker conditions. `meet` has seen to it that no other constraint is broken."""
        normals, reach = self.normals[self.binding], self.reach
        imbalance = self.objective.gradient(self.point) - self.multipliers @ normals
        matrix, target, linear = map(np.linalg.norm, self.objective)
        allowed = OPTIMAL * (matrix * (matrix * reach + target) + linear)
        return bool(
            np.linalg.norm(imbalance) <= allowed
            and (self.multipliers >= -allowed - self._rounding()).all()
            and np.linalg.norm(normals @ self.point - self.bounds[self.binding]) <= OPTIMAL * reach
        )

    def _leap(self) -> bool:
        """Bind a guess at the final set, if that is progress. Later steps mend what it has wrong."""
        misses = self.bounds - self.normals @ self.point
        misses[self.binding] = 0
        broken = np.flatnonzero(misses > BROKEN * self.reach)
        if len(broken) <= LEAP_CONSTRAINTS:
            return False
        before = self.binding, self.dual, self.free, self.point, self.multipliers
        tried = np.array([*self.binding, *broken])
        guess = tried[_likely_binding(self.objective, Constraints(self.normals[tried], self.bounds[tried]))]
        # The method may go on from the optimum under any set whose multipliers are all at least 0.
        while len(guess):
            checkpoint()
            self._bind(guess.tolist())
            self.point, self.multipliers = self._optimum()
            if (sound := self.multipliers >= -self._rounding()).all():
                if self.objective.value(self.point) > self.objective.value(before[3]):
                    return True
                break
            guess = guess[sound]
        self.binding, self.dual, self.free, self.point, self.multipliers = before
        return False

    def _take_in(self, new: int, miss: float) -> bool:
        """Make a broken constraint bind, releasing those whose multipliers reach 0. False if no need."""
        multipliers, normal = np.maximum(self.multipliers, 0), self.normals[new]
        weights = self.dual @ normal
        noise = BROKEN + ROUNDING * np.abs(weights).sum()
        if np.linalg.norm(normal @ self.free) <= noise:
            # The normal is a sum of the binding ones. If they imply its constraint, only rounding breaks it.
            if miss <= noise * self.reach:
                return False
            if not (weights > noise).any():
                raise Infeasible("no coefficients meet all the constraints")
            multipliers = self._release(multipliers, weights, weights > noise, [new])
        else:
            self._bind([*self.binding, new])
        while True:
            checkpoint(len(self.binding), len(self.point))
            self.steps_left -= 1
            if self.steps_left < 0:
                raise _failure()
            self.point, self.multipliers = self._optimum()
            # If a multiplier that is truly 0 released its constraint, the search could cycle.
            negative = (self.multipliers < -self._rounding())[:-1]
            if not negative.any():
                return True
            multipliers = self._release(multipliers, multipliers - self.multipliers[:-1], negative, [])

    def _release(self, multipliers: Floats, fall: Floats, falling: Mask, added: list[int]) -> Floats:
        """Lower the multipliers along `fall` until one is 0, and stop binding its constraint."""
        distances = np.divide(multipliers, fall, out=np.full(len(fall), np.inf), where=falling)
        first = int(distances.argmin())
        self._bind(self.binding[:first] + self.binding[first + 1 :] + added)
        return np.delete(np.maximum(multipliers - distances[first] * fall, 0), first)

    def _bind(self, binding: list[int]) -> None:
        """Find the directions that stay `free`, and `dual`, which gives a vector as a sum of the normals."""
        basis, triangle = np.linalg.qr(self.normals[binding].T, mode="complete")
        count = len(binding)
        self.binding = binding
        self.dual = np.linalg.solve(triangle[:count], basis[:, :count].T)
        self.free = basis[:, count:]

    def _optimum(self) -> tuple[Floats, Floats]:
        """The optimum with the binding constraints as equations, and their multipliers."""
        matrix, target, linear = self.objective
        normals, bounds = self.normals[self.binding], self.bounds[self.binding]
        point = np.zeros(len(linear))
        basis, triangle = np.linalg.qr(matrix @ self.free)
        moves = self.free @ np.linalg.inv(triangle)
        # The second pass removes the rounding of the first, which would drown a faint part of the objective.
        for _ in range(2):
            point += (bounds - normals @ point) @ self.dual
            point += moves @ ((target - matrix @ point) @ basis - linear @ moves)
        return point, self.dual @ self.objective.gradient(point)

    def _rounding(self) -> Floats:
        """How far rounding may have moved each multiplier."""
        return ROUNDING * np.abs(self.dual) @ self.objective.gradient_size(self.point)


def _likely_binding(objective: Objective, constraints: Constraints) -> Indices:
    """Independent constraints that seem to bind, by Lawson and Hanson's least-distance programme.

    It updates its factors, so it is quick, but too rough for an objective with a faint part.
    """
    from scipy.optimize import nnls

    inverse = np.linalg.inv(triangle_of(objective.matrix))
    # With x = free optimum + R⁻¹u, the objective is ½‖u‖² and a constant.
    free_optimum = -inverse @ (objective.gradient(np.zeros(len(inverse))) @ inverse)
    system = np.column_stack(
        [constraints.normals @ inverse, constraints.bounds - constraints.normals @ free_optimum]
    )
    lengths = np.linalg.norm(system[:, :-1], axis=1, keepdims=True)
    system /= np.where(lengths > 0, lengths, 1)
    system[:, -1] /= system[:, -1].max()
    try:
        weights, _ = nnls(system.T, np.eye(1, len(inverse) + 1, len(inverse))[0], maxiter=20 * len(inverse))
    except RuntimeError:  # It has run out of steps.
        return np.arange(0)
    guess = np.flatnonzero(weights)[: len(inverse)]
    return guess[np.abs(triangle_of(constraints.normals[guess].T).diagonal()) > 1e-6]


def _failure() -> Error:
    return Error(
        "the least-squares solver could not confirm an optimum, so there is no model",
        "the terms may be nearly collinear: leave one out, or subtract a typical value from each",
    )
