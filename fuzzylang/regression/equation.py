"""One crisp linear equation fitted by least squares, and the ways to move it off that fit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fuzzylang.regression.collinearity import OF_VARIATION
from fuzzylang.regression.scaling import NOISE, column_scales, refuse_huge_response
from fuzzylang.solvers.least_squares import BROKEN, Objective, minimise
from fuzzylang.solvers.triangles import first_dependence, mean_triangle, triangle_of
from fuzzylang.values.arrays import Floats, Indices

LAST_BITS = 1e-15


class Column(NamedTuple):
    """Numbers, with the size of those that they came from: a radius has the rounding of its ends."""

    values: Floats
    magnitude: float

    @classmethod
    def exact(cls, values: Floats) -> "Column":
        return cls(values, float(max(-values.min(), values.max())))


class Equation:
    """response ≈ intercept + Σ coefficient · term. A term that earlier ones explain gets the coefficient 0.

    Any other fit is this one plus a *step*: a combination of basis columns that are orthogonal and have a
    mean square of 1. A step s adds exactly ‖s‖² to the mean squared error.
    """

    def __init__(self, terms: Sequence[Column], response: Column, intercept: bool) -> None:
        refuse_huge_response(response.magnitude)
        columns = [*terms, response]
        if intercept:
            columns.insert(0, Column(np.ones(len(response.values)), 1))
        self.response = response
        self._matrix, shifts, self._scales = _standardised(columns, intercept)
        self._reach = np.abs(shifts) + self._scales
        noise = NOISE * np.array([column.magnitude for column in columns]) / self._scales
        self._kept, triangle = _independent(mean_triangle(self._matrix), noise, intercept)
        self.size = len(self._kept)
        self._to_weights = np.zeros((len(columns), self.size))
        self._to_weights[self._kept] = np.linalg.inv(triangle[:-1, :-1])
        weights = -self._to_weights @ triangle[:-1, -1]
        weights[-1] = 1
        self.residuals: Floats = self._matrix @ (weights * self._scales[-1])
        # A shift is a multiple of the intercept's column, so it alters only the first row.
        triangle[0] += triangle[0, 0] * (shifts / self._scales)[[*self._kept, -1]]
        self._triangle, self._target = triangle[:-1, :-1], triangle[:-1, -1] * self._scales[-1]

    @property
    def unit(self) -> float:
        """A size for steps: that of the errors, but not so small that a solver would chase rounding."""
        return max(float(np.abs(self.residuals).max()), NOISE / BROKEN * self.response.magnitude) or 1.0

    def basis(self, rows: Indices) -> Floats:
        return self._matrix[rows] @ self._to_weights

    def change(self, step: Floats) -> Floats:
        """What a step adds to each fitted value."""
        return self._matrix @ (self._to_weights @ step)

    def squared_error(self, step: Floats | float = 0.0) -> float:
        return float(self.residuals @ self.residuals + len(self.residuals) * np.sum(np.square(step)))

    def coefficients(self, step: Floats | float = 0.0) -> Floats:
        return self._in_users_units(np.linalg.solve(self._triangle, self._target + step))

    def rounding(self, coefficients: Floats) -> float:
        """How far rounding may move a value that is computed from these coefficients."""
        return LAST_BITS * float(np.abs(coefficients) @ self._reach[:-1])

    def best_non_negative(self) -> tuple[Floats, float]:
        """The best coefficients that are all at least 0, and their squared error."""
        lengths = np.linalg.norm(self._triangle, axis=0)
        unit = float(np.abs(self._target).max(initial=0)) or 1.0
        objective = Objective.squares(self._triangle / lengths, self._target / unit)
        weights = minimise(objective, non_negative=self.size) * unit / lengths
        return self._in_users_units(weights), self.squared_error(self._triangle @ weights - self._target)

    def _in_users_units(self, weights: Floats) -> Floats:
        coefficients = np.zeros(len(self._scales) - 1)
        coefficients[self._kept] = weights / self._scales[self._kept]
        # A term that adds no more than the response's last bits is rounding: 0, and not 3e-17.
        coefficients[np.abs(coefficients) * self._reach[:-1] <= LAST_BITS * self.response.magnitude] = 0
        return coefficients


def _standardised(columns: Sequence[Column], intercept: bool) -> tuple[Floats, Floats, Floats]:
    """The matrix of (column − shift) / scale, with the shifts and scales. Shifts need an intercept."""
    extremes = np.array([(column.values.min(), column.values.max()) for column in columns]).T
    shifts = (extremes / 2).sum(axis=0) * intercept
    shifts[0] = 0
    scales = column_scales(extremes - shifts)
    matrix = np.empty((len(columns[0].values), len(columns)), order="F")
    for place, column in enumerate(columns):
        np.subtract(column.values, shifts[place], out=matrix[:, place])
    matrix /= scales
    return matrix, shifts, scales


def _independent(triangle: Floats, noise: Floats, intercept: bool) -> tuple[list[int], Floats]:
    """The columns that earlier ones do not explain, and the triangle of those and the response."""
    first = int(intercept)
    kept = list(range(len(triangle) - 1))
    while len(kept) > first:
        variation = triangle[first:-1, first:-1]
        units = np.maximum(noise[kept[first:]], OF_VARIATION * np.linalg.norm(variation, axis=0))
        dependent = first_dependence(variation / np.where(units > 0, units, 1))
        if not dependent:
            break
        del kept[first + dependent[-1]]
        triangle = triangle_of(np.delete(triangle, first + dependent[-1], axis=1))
    return kept, triangle
