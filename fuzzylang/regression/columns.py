"""Lists of any numeric kind, read as columns of numbers."""

from collections.abc import Sequence

import numpy as np

from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.kinds import Value, kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.ifn import IFN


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


def each_coefficient(coef: Value) -> list[Value]:
    return lists.elements(lists.as_list(coef))
