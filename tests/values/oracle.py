"""The extension principle by brute force, from the definitions alone. It shares no code with the package."""

import operator
from typing import NamedTuple

import numpy as np

import fuzzylang as fz

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SHAPES = {
    "linear": lambda u: 1 - u,
    "quadratic": lambda u: 1 - u**2,
    "cosine": lambda u: (1 + np.cos(np.pi * u)) / 2,
    "gaussian": lambda u: (np.exp(-4.5 * u**2) - np.exp(-4.5)) / (1 - np.exp(-4.5)),
}


def yager(p):
    return lambda a, b: np.maximum(0, 1 - ((1 - a) ** p + (1 - b) ** p) ** (1 / p))


def hamacher(g):
    return lambda a, b: a * b / np.maximum(g + (1 - g) * (a + b - a * b), 1e-300)


def frank(s):
    return lambda a, b: np.log1p((s**a - 1) * (s**b - 1) / (s - 1)) / np.log(s)


TNORMS = {
    "min": np.minimum,
    "product": operator.mul,
    "lukasiewicz": lambda a, b: np.maximum(0, a + b - 1),
    "drastic": lambda a, b: np.where(np.maximum(a, b) == 1, np.minimum(a, b), 0),
    **{f"yager({p})": yager(p) for p in (0.7, 1.3, 2, 3, 8)},
    **{f"hamacher({g})": hamacher(g) for g in (0, 3, 20)},
    **{f"frank({s})": frank(s) for s in (0.001, 0.5, 50)},
}


class Number(NamedTuple):
    core_lo: float
    core_hi: float
    left: float
    right: float
    shapes: tuple[str, str] = ("linear", "linear")

    def value(self):
        source = "fuzzy([a, b]; left, right; shape = shapes)"
        return fz.evaluate(source, a=self[0], b=self[1], left=self.left, right=self.right, shapes=self.shapes)

    def point(self, side, u):
        """The point u spreads out from the core on one side, and its membership."""
        place = self.core_hi + u * self.right if side else self.core_lo - u * self.left
        level = np.clip(SHAPES[self.shapes[side]](u), 0, 1) if self[2 + side] else np.ones_like(u)
        # Rounding would give a membership of 1 a little way out from the core.
        return place, np.where((u > 0) & bool(self[2 + side]), np.minimum(level, 1 - 2e-16), level)

    def membership(self, z):
        with np.errstate(all="ignore"):
            left = SHAPES[self.shapes[0]](np.minimum((self.core_lo - z) / self.left, 1))
            right = SHAPES[self.shapes[1]](np.minimum((z - self.core_hi) / self.right, 1))
        return np.where(z < self.core_lo, left, np.where(z > self.core_hi, right, 1))


def random_number(generator, away_from_zero=False):
    center = generator.uniform(-3, 3)
    left, right = (
        3 * 10 ** generator.uniform(-1.5, 0, 2) if generator.random() < 0.4 else generator.uniform(1, 3, 2)
    )
    flat = generator.uniform(0, 1) if generator.random() < 0.3 else 0.0
    if away_from_zero:
        gap = generator.uniform(0.2, 2)
        center = left + gap if center > 0 else -right - flat - gap
    shapes = generator.choice(list(SHAPES), 2).tolist()
    return Number(
        center, center + flat, left, right, tuple(shapes) if generator.random() < 0.5 else (shapes[0],) * 2
    )


def cuts(function, tnorm, a, b, levels, points=301, zooms=3):
    """The hull of function(x, y) over all x and y with T(μ_A(x), μ_B(y)) ≥ α, for each level α.

    For each x on a grid along a side of A, bisection finds the furthest y on a side of B that T still allows.
    The grid then closes in on the best x.
    """
    test, levels = TNORMS[tnorm], np.maximum(levels, 1e-14)[:, None, None]

    def furthest(number, side, held):
        near, far = np.zeros((2, *np.broadcast_shapes(np.shape(held), levels.shape))) + np.reshape(
            [0, 1], (2, 1, 1, 1)
        )
        for _ in range(36):
            middle = (near + far) / 2
            allowed = test(held, number.point(side, middle)[1]) >= levels
            near, far = np.where(allowed, middle, near), np.where(allowed, far, middle)
        return near

    signs = np.array([-1, 1])[:, None]
    best = np.full((len(levels), 2), -np.inf)
    for a_side, b_side in np.ndindex(2, 2):
        limit = furthest(a, a_side, 1.0)
        start, stop, count = np.zeros((len(levels), 2, 1)), limit, points
        for _ in range(zooms + 1):
            u = np.clip(start + (stop - start) * np.linspace(0, 1, count), 0, limit)
            x, level = a.point(a_side, u)
            heights = signs * function(x, b.point(b_side, furthest(b, b_side, level))[0])
            best = np.maximum(best, heights.max(axis=-1))
            top, step = (
                np.take_along_axis(u, heights.argmax(axis=-1)[..., None], -1),
                (stop - start) / (count - 1),
            )
            start, stop, count = top - step, top + step, 41
    return -best[:, 0], best[:, 1]
