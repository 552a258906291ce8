"""A design's terms as columns of numbers, and what every method does to them."""

from collections.abc import Sequence

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error, listing
from fuzzylang.regression.problem import Design
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.kinds import Value, kind_of, plural
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.ifn import IFN

ROUNDING = 1e-9  # as a share of the data's scale


def centers(values: List) -> Floats:
    """Numbers as they are, and the midpoint of each uncertain value's core."""
    if not isinstance(values, Uncertain):
        return np.asarray(values, dtype=float)
    lo, hi = values.core
    return np.asarray(lo + (hi / 2 - lo / 2))


def support(values: List, widest: bool = False) -> tuple[Floats, Floats]:
    """The ends of each value. An IFN gives those of μ or, if `widest`, of 1 − ν."""
    if not isinstance(values, Uncertain):
        return centers(values), centers(values)
    return (values.wide if widest and isinstance(values, IFN) else values).support


def has_spread(values: List) -> bool:
    """Whether any row is wider than one number."""
    return isinstance(values, Uncertain) and bool(np.less(*support(values, widest=True)).any())


def as_numeric(values: List) -> List | None:
    """Numbers and uncertain values as they are, truth values as 0 and 1, and None for any other list."""
    if isinstance(values, np.ndarray):
        return lists.as_numbers(values)
    return values if isinstance(values, Uncertain) else None


def chosen(values: List, rows: Mask) -> List:
    """These rows of a list, with no copy if they are all of it."""
    return values if rows.all() else lists.take(values, rows)


def complete_rows(columns: Sequence[List], count: int) -> Mask:
    missing = np.zeros(count, dtype=bool)
    for column in columns:
        missing |= lists.missing_rows(column)
    return ~missing


def coefficient_parts(coef: Value) -> dict[str, Floats]:
    """The numbers that make up a model's coefficients, by name."""
    if isinstance(coef, Record):
        return dict(coef)
    values = lists.as_list(coef)
    center = centers(values)
    lo, hi = support(values)
    if isinstance(values, np.ndarray):
        return {"coef": center}
    if kind_of(values) in ("interval", "grey"):
        return {"center": center, "radius": hi - center}
    parts = {"center": center, "left": center - lo, "right": hi - center}
    if isinstance(values, IFN):
        lo, hi = values.wide.support
        parts |= {"nu_left": center - lo, "nu_right": hi - center}
    return parts


def center_matrix(design: Design) -> Floats:
    """A new n × p matrix of the terms' centers, after the intercept's ones. Each column is contiguous."""
    matrix = np.empty((len(design), design.intercept + len(design.terms)), order="F")
    matrix[:, : int(design.intercept)] = 1
    for place, term in enumerate(design.terms, start=int(design.intercept)):
        matrix[:, place] = centers(term)
    return matrix


def crisp_matrix(design: Design, method_name: str) -> Floats:
    """The same matrix, for a method that could not use a term's spread."""
    for name, term in zip(design.names, design.terms, strict=True):
        if has_spread(term):
            raise Error(
                f"`{method_name}` needs crisp terms, but `{name}` holds {plural(kind_of(term))}",
                f"`cutls` takes terms of any kind, and `center({name})` drops the spread",
            )
    return center_matrix(design)


def column_scales(matrix: Floats) -> Floats:
    """For each column, the power of two that brings its largest magnitude to between 1 and 2.

    Dividing by a power of two rounds nothing. A list of numbers gives one scale, and zeros give 1.
    """
    largest = np.maximum(matrix.max(axis=0), -matrix.min(axis=0))
    return np.where(largest > 0, np.ldexp(1.0, np.frexp(largest)[1] - 1), 1.0)


def non_negative(spreads: Floats, design: Design) -> Floats:
    """Spreads, one to a row along the last axis, with those below zero raised to zero."""
    if spreads.min(initial=0) >= 0:
        return spreads
    below = spreads < -ROUNDING * np.abs(spreads).max()
    rows = design.row_numbers[below.reshape(-1, len(design)).any(axis=0)]
    if len(rows):
        warn(
            f"the model gives a spread below zero in {row_list(rows)}, and it was raised to zero",
            "`ccrm` and the fuzzy methods never give one",
        )
    return np.maximum(spreads, 0)


def row_list(row_numbers: Indices) -> str:
    """Rows for a message: "row 3", "rows 3 and 5"."""
    return f"row{'s' * (len(row_numbers) > 1)} {listing(row_numbers.tolist())}"
