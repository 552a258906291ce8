"""Uncertain values and degrees as literals, a whole column at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.display.numbers import distinct, numbers
from fuzzylang.values.arrays import Floats

T = TypeVar("T")

_LINEAR = ("linear", "linear")
_NEARLY = "≈ "


def layers(value: Any) -> list[Any]:
    """A fuzzy number alone, or the two that make an IFN."""
    return [value.mu, value.wide] if value.kind == "ifn" else [value]


def shape_names(value: Any) -> tuple[str, str] | None:
    """The left and right shape of a fuzzy number or IFN, or None if it has no literal."""
    found = {part.lr and (part.lr.left_shape.name, part.lr.right_shape.name) for part in layers(value)}
    return found.pop() if len(found) == 1 else None


def by_shape(values: Any, convert: Callable[[Any], list[T]]) -> list[T]:
    """What `convert` gives for each row of fuzzy numbers or IFNs, when it gets rows of one shape."""
    groups = values.alike_rows()
    if len(groups) == 1:
        return convert(values)
    results: list[Any] = [None] * values.dimensions[0]
    for rows in groups:
        checkpoint()
        for row, result in zip(rows.tolist(), convert(values.take(rows)), strict=True):
            results[row] = result
    return results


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
    return by_shape(values, lambda alike: _fuzzy_literals(alike, digits))


def _fuzzy_literals(values: Any, digits: int | None) -> list[str]:
    """Curved sides give the linear form with the same core and supports."""
    shapes, (lo, hi) = shape_names(values), values.core
    if shapes:
        spreads = [side for part in layers(values) for side in (part.lr.left, part.lr.right)]
    else:
        spreads = [side for part in layers(values) for side in (lo - part.support[0], part.support[1] - hi)]
    texts = _by_spreads(lo, hi, spreads, _shape_option(shapes or _LINEAR), digits)
    if values.kind == "fuzzy" and shapes in (_LINEAR, None):
        _put_corners(texts, values, spreads, digits)
    return texts if shapes else [_NEARLY + text for text in texts]


def _by_spreads(lo: Floats, hi: Floats, spreads: list[Floats], option: str, digits: int | None) -> list[str]:
    flat = np.flatnonzero(lo < hi)
    centers = numbers(lo, digits)
    for row, (start, end) in zip(flat.tolist(), _distinct_rows([lo[flat], hi[flat]], digits), strict=True):
        centers[row] = f"[{start}, {end}]"
    rows = zip(centers, *(numbers(side, digits) for side in spreads), strict=True)
    if len(spreads) == 2:
        return [
            f"fuzzy({center}; {left}{option})"
            if left == right
            else f"fuzzy({center}; {left}, {right}{option})"
            for center, left, right in rows
        ]
    return [
        f"ifn({center}; {left}; {nu_left}{option})"
        if left == right and nu_left == nu_right
        else f"ifn({center}; {left}, {right}; {nu_left}, {nu_right}{option})"
        for center, left, right, nu_left, nu_right in rows
    ]


def _put_corners(texts: list[str], values: Any, spreads: list[Floats], digits: int | None) -> None:
    """Write trapezoids by their corners. In full precision, write each row in the way that is exact."""
    (lo, hi), (start, end), (left, right) = values.core, values.support, spreads
    chosen = lo < hi
    if digits is None:
        corners_give_spreads = (lo - start == left) & (end - hi == right)
        spreads_give_corners = (lo - left == start) & (hi + right == end)
        chosen = (chosen & corners_give_spreads) | ~spreads_give_corners
    rows = np.flatnonzero(chosen)
    corners = _distinct_rows([corner[rows] for corner in (start, lo, hi, end)], digits)
    for row, (a, b, c, d) in zip(rows.tolist(), corners, strict=True):
        texts[row] = f"tri({a}, {b}, {d})" if b == c else f"trap({a}, {b}, {c}, {d})"


def _shape_option(shapes: tuple[str, str]) -> str:
    left, right = shapes
    if shapes == _LINEAR:
        return ""
    return f'; shape = "{left}"' if left == right else f'; shape = {{"{left}", "{right}"}}'


def _distinct_rows(columns: list[Floats], digits: int | None) -> Iterator[Sequence[str]]:
    if digits is None:
        return zip(*map(numbers, columns), strict=True)
    return (distinct(row, digits) for row in zip(*(each.tolist() for each in columns), strict=True))
