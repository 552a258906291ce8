"""The interval methods' view of their data: ends, or centers and radii."""

from typing import NamedTuple

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error, row_list
from fuzzylang.regression.columns import has_spread, support
from fuzzylang.regression.equation import Column
from fuzzylang.regression.problem import Design, Problem
from fuzzylang.regression.scaling import ROUNDING, SUMMABLE
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import kind_of, plural
from fuzzylang.values.lists import List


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
