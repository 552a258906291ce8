"""A row's distance as the sum, or the largest, of the magnitudes of a few linear forms in its errors.

Errors have the axes: outputs (the center first), and then any others.
"""

import numpy as np

from fuzzylang.values.arrays import Floats


class Loss:
    """Σ |form · errors|."""

    steps = 1  # Newton steps for each blur

    def __init__(self, forms: Floats) -> None:
        self.forms = forms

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

    def smoothed(self, errors: Floats, blur: float) -> tuple[Floats, Floats]:
        """For each row, the gradient in the errors with the kinks rounded off, and a safe curvature.

        |r| becomes √(r² + blur²). Reweighted least squares gives it the curvature 1/√(r² + blur²), and any
        curvature above half of that still descends.
        """
        weights = np.abs(self.forms).max(axis=1, keepdims=True)
        forms = self.forms / weights
        values = forms @ errors
        inverse = 1 / (values * values + blur * blur)
        weighted = np.sqrt(inverse) * weights
        curvature = _outer_sum(forms, weighted * (0.5 + 0.5 * blur * blur * inverse))
        return forms.T @ (values * weighted), curvature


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

    def smoothed(self, errors: Floats, blur: float) -> tuple[Floats, Floats]:
        """A soft maximum's gradient. The curvature is the forms' scatter, weighted by nearness to the top."""
        forms = np.vstack([self.forms, -self.forms])
        values = forms @ errors
        gaps = values.max(axis=0) - values
        nearness = 0.4 / (gaps + blur)
        mean = (forms.T @ nearness / np.sqrt(nearness.sum(axis=0))).T
        scatter = _outer_sum(forms, nearness) - mean[:, :, None] * mean[:, None]
        return forms.T @ soft_shares(gaps, blur, axis=0), scatter


def soft_shares(gaps: Floats, blur: float, axis: int) -> Floats:
    """The weights of a soft maximum, from each value's gap below the largest. This overwrites `gaps`."""
    gaps *= -1 / blur
    shares = np.exp(np.maximum(gaps, -40, out=gaps), out=gaps)  # Underflow is slow.
    shares *= 1 / shares.sum(axis=axis, keepdims=True)
    return shares


def _outer_sum(forms: Floats, weights: Floats) -> Floats:
    """Σ weight · form formᵀ for each row."""
    count, size = forms.shape
    if size > 8:
        return (weights.T[:, None] * forms.T) @ forms
    outer = (forms[:, :, None] * forms[:, None]).reshape(count, -1)
    return (weights.T @ outer).reshape(-1, size, size)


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
