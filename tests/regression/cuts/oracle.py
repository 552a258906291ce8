"""Simulated problems, and the error on cuts in plain NumPy, with none of the package's arithmetic."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import fuzzylang as fz

LEVELS = np.arange(1, 11)[:, None] / 10


def cut(center, left, right):
    return center - (1 - LEVELS) * left, center + (1 - LEVELS) * right


def add(a, b):
    return a[0] + b[0], a[1] + b[1]


def times(a, b):
    p, q, r, s = a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]
    return np.minimum(np.minimum(p, q), np.minimum(r, s)), np.maximum(np.maximum(p, q), np.maximum(r, s))


def over(a, b):
    if (b[0] * b[1] <= 0).any():
        return a[0] * np.nan, a[1] * np.nan
    return times(a, (1 / b[1], 1 / b[0]))


def rising(function, a):
    return function(a[0]), function(a[1])


def falling(function, a):
    return function(a[1]), function(a[0])


def line(x, intercept, slope):
    return add(intercept, times(slope, x))


def growth(x, a, b):
    return times(a, rising(np.exp, times(b, x)))


def power(x, a, b):
    return growth(rising(np.log, x), a, b)


def saturation(x, a, b):
    return over(times(a, x), add(b, x))


def decay(x, a, b, c):
    return add(c, times(a, falling(lambda z: np.exp(-z), times(b, x))))


def logistic(x, a, b, c):
    return over(a, falling(lambda z: 1 + np.exp(-z), times(b, add(x, falling(np.negative, c)))))


class Form(NamedTuple):
    source: str
    function: Callable
    lowest: tuple  # true centers are drawn between these
    highest: tuple


FORMS = {
    "line": Form("X", line, (-10, -3), (10, 3)),
    "growth": Form("A * exp(B * X) fitting A, B", growth, (5, 0.1), (200, 0.5)),
    "power": Form("A * X^B fitting A, B", power, (2, -1.5), (50, 2.5)),
    "saturation": Form("A * X / (B + X) fitting A, B", saturation, (20, 1), (300, 5)),
    "decay": Form("C + A * exp(-B * X) fitting A, B, C", decay, (30, 0.3, -20), (100, 0.9, 20)),
    "logistic": Form("A / (1 + exp(-B * (X - C))) fitting A, B, C", logistic, (50, 0.8, 3), (500, 2, 5)),
}


class Simulated:
    """Triangles X and Y around a form's curve. A point is all centers, left spreads and right spreads."""

    def __init__(self, name, random, rows=12):
        self.form = FORMS[name]
        self.truth = random.uniform(self.form.lowest, self.form.highest)
        x = np.linspace(0.5, 8, rows) + random.uniform(0, 0.2, rows)
        self.x = x, *random.uniform(0.02, 0.12, (2, rows))
        y = self.form.function((x, x), *((each, each) for each in self.truth))[0]
        size = np.abs(y) + 0.1 * np.abs(y).mean()
        self.y = y + 0.03 * size * random.normal(size=rows), *(size * random.uniform(0.05, 0.15, (2, rows)))
        self._x_cuts, self._y_cuts = cut(*self.x), cut(*self.y)

    @property
    def variables(self):
        pairs = {"X": self.x, "Y": self.y}
        return {
            name: fz.fuzzy(center, left=left, right=right) for name, (center, left, right) in pairs.items()
        }

    def source(self, method):
        return f"regress Y ~ {self.form.source} using {method}"

    def residuals(self, point):
        lo, hi = self.form.function(self._x_cuts, *(cut(*parts) for parts in point.reshape(3, -1).T))
        weights = np.sqrt(LEVELS / len(LEVELS))
        return np.concatenate([weights * (lo - self._y_cuts[0]), weights * (hi - self._y_cuts[1])]).ravel()

    def error(self, point):
        residuals = self.residuals(point)
        return residuals @ residuals

    def best_error(self, random, starts=6):
        """The least that SciPy's bounded least squares finds from starts around the true curve."""
        from scipy.optimize import least_squares

        size = len(self.truth)
        bounds = np.repeat([-np.inf, 0, 0], size), np.inf
        scales = np.tile(np.abs(self.truth), 3)
        shares = np.hstack(
            [random.uniform(0.9, 1.1, (starts, size)), random.uniform(0, 0.1, (starts, 2 * size))]
        )
        points = shares * scales * np.concatenate([np.sign(self.truth), np.ones(2 * size)])
        return min(
            2 * least_squares(self.residuals, point, bounds=bounds, x_scale=scales).cost for point in points
        )


def point_of(model):
    lo, hi = model.coef.support
    center = model.coef.core[0]
    return np.concatenate([center, center - lo, hi - center])
