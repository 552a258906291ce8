"""Uncertain values and degrees as literals, a whole column at a time."""

from typing import Any, NamedTuple

import numpy as np

from fuzzylang.display.numbers import distinct, numbers
from fuzzylang.values.arrays import Floats

LINEAR = ("linear", "linear")
NEARLY = "≈ "


class Form(NamedTuple):
    """A list of fuzzy numbers or IFNs by their spreads. Curved sides give the nearest linear form."""

    core: tuple[Floats, Floats]
    spreads: list[tuple[Floats, Floats]]  # left and right of μ, and for an IFN of 1 − ν too
    shapes: tuple[str, str]
    exact: bool


def layers(value: Any) -> list[Any]:
    """A fuzzy number alone, or the two that make an IFN."""
    return [value.mu, value.wide] if value.kind == "ifn" else [value]


def shape_names(value: Any) -> tuple[str, str] | None:
    """The left and right shape of a fuzzy number or IFN, or None if it has no literal."""
    found = {part.lr and (part.lr.left_shape.name, part.lr.right_shape.name) for part in layers(value)}
    return found.pop() if len(found) == 1 else None


def form_of(values: Any) -> Form:
    lo, hi = values.core
    if shapes := shape_names(values):
        return Form((lo, hi), [(part.lr.left, part.lr.right) for part in layers(values)], shapes, True)
    spreads = [(lo - part.support[0], part.support[1] - hi) for part in layers(values)]
    return Form((lo, hi), spreads, LINEAR, False)


def uncertain_literals(values: Any, digits: int | None) -> list[str]:
    """The text of each row of a list. What it gives for a missing row means nothing."""
    if values.kind == "degree":
        zeros, ones = np.zeros(values.dimensions), np.ones(values.dimensions)
        # A degree that is nearly certain must not look certain.
        rows = _distinct_rows([values.possibility, values.necessity, zeros, ones], digits)
        return [f"degree(possibility = {row[0]}, necessity = {row[1]})" for row in rows]
    if values.kind in ("interval", "grey"):
        opening, closing = ("[", "]") if values.kind == "interval" else ("grey(", ")")
        return [f"{opening}{lo}, {hi}{closing}" for lo, hi in _distinct_rows([values.lo, values.hi], digits)]
    form = form_of(values)
    texts = _by_spreads(values.kind, form, digits)
    return texts if form.exact else [NEARLY + text for text in texts]


def _by_spreads(kind: str, form: Form, digits: int | None) -> list[str]:
    lo, hi = form.core
    flat = np.flatnonzero(lo < hi)
    centers = numbers(lo, digits)
    for row, (start, end) in zip(flat.tolist(), _distinct_rows([lo[flat], hi[flat]], digits), strict=True):
        centers[row] = f"[{start}, {end}]"
    sides = [numbers(side, digits) for pair in form.spreads for side in pair]
    ending = f"{_shape_option(form.shapes)})"
    if kind == "ifn":
        return [
            f"ifn({center}; {left}; {nu_left}{ending}"
            if left == right and nu_left == nu_right
            else f"ifn({center}; {left}, {right}; {nu_left}, {nu_right}{ending}"
            for center, left, right, nu_left, nu_right in zip(centers, *sides, strict=True)
        ]
    texts = [
        f"fuzzy({center}; {left}{ending}" if left == right else f"fuzzy({center}; {left}, {right}{ending}"
        for center, left, right in zip(centers, *sides, strict=True)
    ]
    if form.shapes == LINEAR:
        left, right = form.spreads[0]
        corners = [lo - left, lo, hi, hi + right]
        if digits is None and form.exact:  # Corners are rounded, so they may not give the spreads back.
            flat = flat[((lo - corners[0] == left) & (corners[3] - hi == right))[flat]]
        rows = _distinct_rows([corner[flat] for corner in corners], digits)
        for row, four in zip(flat.tolist(), rows, strict=True):
            texts[row] = f"trap({', '.join(four)})"
    return texts


def _shape_option(shapes: tuple[str, str]) -> str:
    left, right = shapes
    if shapes == LINEAR:
        return ""
    return f'; shape = "{left}"' if left == right else f'; shape = {{"{left}", "{right}"}}'


def _distinct_rows(columns: list[Floats], digits: int | None) -> Any:
    if digits is None:
        return zip(*map(numbers, columns), strict=True)
    return (distinct(row, digits) for row in zip(*(each.tolist() for each in columns), strict=True))
