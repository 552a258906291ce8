"""The shapes that a side of a fuzzy number can have."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.errors import Error, choices_hint
from fuzzylang.values.reals import Reals


class Shape(NamedTuple):
    """A fall in membership from 1 to 0, over a distance u from 0 to 1 spreads."""

    name: str
    level: Callable[[Reals], Reals]  # L(u)
    reach: Callable[[Reals], Reals]  # L⁻¹(α)
    mean: float  # ∫ L⁻¹(α) dα
    mean_square: float  # ∫ L⁻¹(α)² dα
    root: int | None = None  # k, if L⁻¹(α) is the k-th root of 1 − α

    def __reduce__(self) -> tuple[Any, ...]:
        return shape_named, (self.name,)


_FALL = -math.expm1(-4.5)  # of a normal curve of height 1, over three sigma

LINEAR = Shape("linear", lambda u: 1.0 - u, lambda level: 1.0 - level, 1 / 2, 1 / 3, root=1)
QUADRATIC = Shape(
    "quadratic", lambda u: 1.0 - u * u, lambda level: np.sqrt(1.0 - level), 2 / 3, 1 / 2, root=2
)
COSINE = Shape(
    "cosine",
    lambda u: (1.0 + np.cos(np.pi * u)) / 2,
    lambda level: np.arctan2(np.sqrt(1.0 - level), np.sqrt(level)) / (np.pi / 2),
    1 / 2,
    1 / 2 - 2 / math.pi**2,
)
GAUSSIAN = Shape(
    "gaussian",
    lambda u: 1.0 + np.expm1(-4.5 * u * u) / _FALL,
    lambda level: np.sqrt(np.log1p((level - 1.0) * _FALL) / -4.5),
    (math.sqrt(math.pi / 18) * math.erf(math.sqrt(4.5)) - math.exp(-4.5)) / _FALL,
    1 / 4.5 - math.exp(-4.5) / _FALL,
)
SHAPES = {shape.name: shape for shape in (LINEAR, QUADRATIC, COSINE, GAUSSIAN)}


def shape_named(name: str) -> Shape:
    if name not in SHAPES:
        raise Error(f'there is no shape "{name[:40]}"', choices_hint(name, SHAPES, "shapes"))
    return SHAPES[name]
