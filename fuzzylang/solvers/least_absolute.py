"""Least absolute errors: a linear programme with few variables and many rows."""

import math
from typing import NamedTuple

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.solvers import linear
from fuzzylang.solvers.programme import Programme, Solution
from fuzzylang.values.arrays import Floats, Indices, Mask

TOLERANCE = 1e-10
TIE_BREAK = 1e-7  # a cost that decides only among equal fits
DIRECT_ROWS = 600


class LeastAbsolute(NamedTuple):
    """Minimise cost·x + Σᵢ maxₖ |targetₖᵢ − matrixₖᵢ·x| subject to sides·x ≥ floors.

    With one form k this is the usual sum of absolute errors. Scale the errors to about 1.
    """

    matrix: Floats  # forms × rows × variables
    target: Floats  # forms × rows
    cost: Floats
    sides: Floats
    floors: Floats

    def solve_plainly(self, solver: str | None) -> Floats:
        programme = Programme()
        x = programme.variables("x", len(self.cost), self.cost)
        add_absolute_errors(programme, "error", self.matrix, x, self.target)
        programme.constrain((self.sides, x), lower=self.floors)
        return linear.solve(programme, solver)[x]

    def solve(self, guess: Floats) -> Floats:
        """The exact optimum, found the sooner the nearer `guess` is to it.

        A row's error is the largest of its signed forms. The *leader* is the largest at the guess, and only
        the *rivals* closest behind their leaders enter the programme. That can only lower the objective,
        so its answer is exact once no other rival has overtaken.
        """
        signed = self._signed(guess)
        rows = np.arange(signed.shape[1])
        leaders = signed.argmax(axis=0)
        gaps = signed[leaders, rows] - signed
        lengths = np.sqrt(np.einsum("kij,kij->i", self.matrix, self.matrix))
        nearness = gaps / np.maximum(lengths, TOLERANCE)
        nearness[leaders, rows] = math.inf
        signs = np.zeros(self.target.shape)
        signs[leaders % len(signs), rows] = np.where(leaders < len(signs), -1, 1)
        gradient = self.cost + np.tensordot(signs, self.matrix, 2)
        count, most = 100 + 4 * math.isqrt(len(rows) * len(guess)), signed.size - len(rows)
        rivals = np.zeros(signed.shape, dtype=bool)
        while True:
            checkpoint()
            rivals.flat[_least(nearness.ravel(), min(count, most))] = True
            solution = self._solve_dual(guess, gradient, leaders, rivals, gaps)
            if solution.status == "optimal" or count >= most:
                x = guess + linear.optimal(solution, solution.duals)[: len(guess)]
                signed = self._signed(x)
                leads = signed - np.maximum(
                    signed[leaders, rows], signed.max(0, where=rivals, initial=-math.inf)
                )
                leads[leaders, rows] = 0
                overtaking = np.flatnonzero(leads > TOLERANCE)
                if count >= most or not len(overtaking):
                    return x
                if len(overtaking) < count:
                    rivals.flat[overtaking] = True
                    count += count // 8
                    continue
            count *= 3

    def _signed(self, x: Floats) -> Floats:
        errors = self.target - self.matrix @ x
        return np.concatenate([errors, -errors])

    def _slopes(self, signed_forms: Indices, rows: Indices) -> Floats:
        negated, forms = np.divmod(signed_forms, len(self.matrix))
        slopes = self.matrix[forms, rows]
        slopes *= (2.0 * negated - 1)[:, None]
        return slopes

    def _solve_dual(
        self, guess: Floats, gradient: Floats, leaders: Indices, rivals: Mask, gaps: Floats
    ) -> Solution:
        """Each rival takes a share u ≥ 0 of its row from the leader, and each side has a price v ≥ 0.

        Minimise gaps·u + slacks·v so that the gradient vanishes. The multipliers are the step from the guess.
        """
        forms, rows = np.nonzero(rivals)
        changes = self._slopes(leaders[rows], rows) - self._slopes(forms, rows)
        dual = Programme()
        shares = np.zeros(rivals.shape, dtype=np.intp)
        shares[rivals] = dual.variables("share", len(rows), gaps[rivals], 0, 1)
        prices = dual.variables("price", len(self.floors), self.sides @ guess - self.floors, 0)
        dual.constrain((changes.T, shares[rivals]), (self.sides.T, prices), lower=gradient, upper=gradient)
        if len(self.matrix) > 1:
            contested = rivals.sum(axis=0) > 1
            dual.constrain((rivals.T[contested], shares.T[contested]), upper=1)
        solution = linear.attempt(dual)
        return solution._replace(duals=None if solution.duals is None else -solution.duals)


def _least(numbers: Floats, count: int) -> Indices:
    return np.argpartition(numbers, count - 1)[:count]


def least_absolute_fit(matrix: Floats, target: Floats, non_negative: bool, solver: str | None) -> Floats:
    """The x with the least Σ |target − matrix·x|, for columns of about 1 and a target in any units.

    Among equal fits, an x that must not be negative has the least sum.
    """
    rows, size = matrix.shape
    if rows > DIRECT_ROWS + 20 * size:
        sample = np.random.default_rng(0).choice(rows, rows // 8, replace=False)
        x = least_absolute_fit(matrix[sample], target[sample], non_negative, None)
    else:
        x = np.zeros(size)
    sides, cost = np.eye(size)[: size * non_negative], np.full(size, TIE_BREAK * non_negative)
    # Tolerances are relative to the errors at the start. So solve again if those were far larger.
    unit, before = _typical(target - matrix @ x, target), math.inf
    while unit < before / 100:
        errors = LeastAbsolute(
            matrix[None], (target - matrix @ x)[None] / unit, cost, sides, -sides @ x / unit
        )
        x = x + unit * (errors.solve_plainly(solver) if solver else errors.solve(np.zeros(size)))
        unit, before = _typical(target - matrix @ x, target), unit
    return x


def _typical(errors: Floats, target: Floats) -> float:
    """The size of most errors, but well above the rounding of most targets."""
    sizes = np.maximum(np.abs(errors), 1e-4 * np.abs(target))
    return float(np.quantile(sizes[sizes > 0], 0.5, method="higher")) if sizes.any() else 1.0


def add_absolute_errors(
    programme: Programme, name: str, matrix: Floats, x: Indices, target: Floats
) -> Indices:
    """Add Σᵢ maxₖ |targetₖᵢ − matrixₖᵢ·x| to the objective, and give the variable for each row's error."""
    errors = programme.variables(name, target.shape[1], 1, 0)
    for form, goal in zip(matrix, target, strict=True):
        programme.constrain((form, x), (1, errors[:, None]), lower=goal)
        programme.constrain((form, x), (-1, errors[:, None]), upper=goal)
    return errors
