"""A row's distance as the sum, or the largest, of the magnitudes of a few linear forms in its errors.

Errors have the axes: outputs (the center first), and then any others.
"""

from functools import cached_property
from typing import Self

import numpy as np

from fuzzylang.values.arrays import Floats


class Loss:
    """Σ |form · errors|."""

    steps = 1  # Newton steps for each blur

    def __init__(self, forms: Floats) -> None:
        self.forms = forms

    @cached_property
    def single(self) -> Self:
        """The same in single precision."""
        return type(self)(self.forms.astype(np.float32))

    def of(self, errors: Floats) -> Floats:
        distances: Floats = np.abs(self.forms @ errors).sum(axis=0)
        return distances

    def limits(self, combinations: Floats) -> Floats:
        """For each combination of the forms, the most that it can be where the distance is 1."""
        most: Floats = np.abs(combinations).max(axis=1)
        return most

    def grouped(self, by_form: Floats) -> Floats:
        """An array of forms × rows, as the terms of a sum (second axis) of maxima (first axis)."""
        return by_form.reshape(1, -1, *by_form.shape[2:])

    def smoothed(self, errors: Floats) -> tuple[Floats, Floats]:
        """For each row, the gradient in the errors with the kinks rounded off, and a safe curvature.

        Errors are in units of the blur, and |r| becomes √(r² + 1). Reweighted least squares gives it the
        curvature 1/√(r² + 1), and any curvature above half of that still descends.
        """
        weights, forms = self._weights, self._directions
        values = forms.matrix @ errors
        inverse = 1 / (values * values + 1)
        weighted = np.sqrt(inverse) * weights
        return forms.matrix.T @ (values * weighted), forms.outer_sum(weighted * (0.5 + 0.5 * inverse))

    @cached_property
    def _weights(self) -> Floats:
        weights: Floats = np.abs(self.forms).max(axis=1, keepdims=True)
        return weights

    @cached_property
    def _directions(self) -> "_Forms":
        return _Forms(self.forms / self._weights)


class LargestLoss(Loss):
    """max |form · errors|."""

    steps = 2  # Its safe curvature is further above the true one, so each step is shorter.

    def of(self, errors: Floats) -> Floats:
        distances: Floats = np.abs(self.forms @ errors).max(axis=0)
        return distances

    def limits(self, combinations: Floats) -> Floats:
        most: Floats = np.abs(combinations).sum(axis=1)
        return most

    def grouped(self, by_form: Floats) -> Floats:
        return by_form

    def smoothed(self, errors: Floats) -> tuple[Floats, Floats]:
        """A soft maximum's gradient. The curvature is the forms' scatter, weighted by nearness to the top."""
        forms = self._directions
        values = forms.matrix @ errors
        values -= values.max(axis=0)
        nearness = 0.4 / (1 - values)
        mean = forms.matrix.T @ nearness / np.sqrt(nearness.sum(axis=0))
        scatter = forms.outer_sum(nearness)
        scatter -= (mean[:, None] * mean).T
        return forms.matrix.T @ soft_shares(values, axis=0), scatter

    @cached_property
    def _directions(self) -> "_Forms":
        return _Forms(np.vstack([self.forms, -self.forms]))


class _Forms:
    """Linear forms, with their outer products ready if those are small."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self._outers = None
        if matrix.shape[1] <= 8:
            self._outers = (matrix[:, :, None] * matrix[:, None]).reshape(len(matrix), -1)

    def outer_sum(self, weights: Floats) -> Floats:
        """Σ weight · form formᵀ for each row."""
        if self._outers is None:
            return (weights.T[:, None] * self.matrix.T) @ self.matrix
        size = self.matrix.shape[1]
        return (weights.T @ self._outers).reshape(-1, size, size)


def soft_shares(values: Floats, axis: int) -> Floats:
    """The weights of a soft maximum of values whose largest is 0. This overwrites them."""
    lowest = -5.0 * values.itemsize  # Smaller shares are lost to rounding, and underflow is slow.
    shares = np.exp(values.clip(lowest, 0, out=values), out=values)
    shares *= 1 / shares.sum(axis=axis, keepdims=True)
    return shares


def loss_for(distance: str, ends: Floats) -> Loss:
    """`ends` gives the error of each cut end as a form, with the axes: levels, parts, sides, outputs."""
    levels, size = len(ends), ends.shape[-1]
    mu, wide = ends[:, 0].reshape(-1, size), ends[:, -1].reshape(-1, size)
    if distance == "D1":
        return LargestLoss(_directions(np.vstack([mu, wide]))[0])
    if distance == "D2":
        forms = np.vstack([2 * mu - wide, 2 * wide - mu]) / (4 * levels)
    else:  # max(|a|, |b|) = (|a + b| + |a − b|) / 2
        forms = np.vstack([mu, wide, (mu + wide) / 2, (mu - wide) / 2]) / (6 * levels)
    directions, weights = _directions(forms)
    return Loss(directions * weights[:, None])


def _directions(forms: Floats) -> tuple[Floats, Floats]:
    """The distinct directions among the forms, and the total length along each."""
    forms = forms[forms.any(axis=1)]
    leading = forms[np.arange(len(forms)), (forms != 0).argmax(axis=1)]
    directions, groups = np.unique(forms / leading[:, None], axis=0, return_inverse=True)
    return directions, np.bincount(groups.ravel(), np.abs(leading)).astype(float)
