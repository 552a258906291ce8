"""The interval methods' view of their data: ends, or centers and radii."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.regression.columns import has_spread, support
from fuzzylang.regression.equation import Column
from fuzzylang.regression.problem import Design, Problem
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value, kind_of, plural
from fuzzylang.values.lists import List

SUMMABLE = float(np.finfo(float).max) / 2  # two numbers below this have a finite sum


class Ends(NamedTuple):
    lo: Floats
    hi: Floats
    magnitude: float

    @property
    def center(self) -> Column:
        return Column((self.lo + self.hi) / 2, self.magnitude)

    @property
    def radius(self) -> Column:
        return Column((self.hi - self.lo) / 2, self.magnitude)


def ends(values: List, name: str) -> Ends:
    """Intervals, grey numbers or numbers. The ends alone would not describe any other kind."""
    if (kind := kind_of(values)) in ("fuzzy", "ifn") and has_spread(values):
        raise Error(
            f"this method takes intervals, grey numbers and numbers, but `{name}` holds {plural(kind)}",
            f"`cutls` takes data of any kind, and `support({name})` gives intervals",
        )
    lo, hi = support(values)
    magnitude = float(max(-lo.min(initial=0), hi.max(initial=0)))
    if magnitude >= SUMMABLE:
        raise Error(f"`{name}` is too large to compute with", "use larger units")
    return Ends(lo, hi, magnitude)


def response_ends(problem: Problem) -> Ends:
    return ends(problem.response, problem.response_name)


def term_ends(design: Design) -> list[Ends]:
    return [ends(term, name) for term, name in zip(design.terms, design.names, strict=True)]


def combination(coefficients: Value, columns: Iterable[Floats], design: Design) -> Floats:
    """The intercept, if the design has one, plus each coefficient times its column."""
    factors = np.asarray(coefficients, dtype=float).tolist()
    total = np.full(len(design), factors.pop(0) if design.intercept else 0.0)
    with np.errstate(over="ignore", invalid="ignore"):
        for factor, column in zip(factors, columns, strict=True):
            total += factor * column
    if not (held := np.abs(total) < SUMMABLE).all():
        row = design.row_numbers[held.argmin()]
        raise Error(f"row {row}: the prediction is too large to hold", "check the terms in that row")
    return total
