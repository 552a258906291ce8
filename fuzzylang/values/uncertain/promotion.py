"""Kinds mix upward: number, interval, grey, fuzzy, IFN."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error
from fuzzylang.values import lists, reals
from fuzzylang.values.forms import mixture
from fuzzylang.values.forms.form import Form
from fuzzylang.values.forms.lr import upright
from fuzzylang.values.kinds import describe, kind_of
from fuzzylang.values.reals import Ends
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.degree import MIXED_WITH_NUMBERS, NUMBER_HINT
from fuzzylang.values.uncertain.fuzzy import Fuzzy
from fuzzylang.values.uncertain.ifn import IFN
from fuzzylang.values.uncertain.interval import Grey, Interval

KINDS: dict[str, type[Uncertain]] = {each.kind: each for each in (Interval, Grey, Fuzzy, IFN)}
_HINTS = {
    "text": "`text(a, b)` joins text; a number is written without quotes",
    "degree": NUMBER_HINT,
    "table": "pick a column, as in `d.x`",
    "record": "pick a field, as in `r.x`",
    "function": "call it, as in `f(x)`",
}


def numeric(value: Any, user: str) -> Any:
    """A value as a float, an array of floats, an uncertain value or None. Truth values count as 0 and 1."""
    if value is None or type(value) is float or isinstance(value, Uncertain):
        return value
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, np.ndarray) and (numbers := lists.as_numbers(value)) is not None:
        return numbers
    raise Error(f"`{user}` needs numeric values, but got {describe(value)}", _HINTS.get(kind_of(value)))


def highest_kind(values: Sequence[Any]) -> type[Uncertain] | None:
    """The kind that these values mix to, or None if all are crisp."""
    highest, rank = None, 0
    for value in values:
        if getattr(value, "rank", 0) > rank:
            highest, rank = type(value), value.rank
    return highest


def extent(value: Any) -> Ends:
    """The ends of all that a numeric value could be."""
    if type(value) is float or isinstance(value, np.ndarray):
        return value, value
    return (np.nan, np.nan) if value is None else value.extent


def layer(value: Any, wide: bool = False) -> Form:
    """Any numeric value as a fuzzy number: μ or, if `wide`, 1 − ν."""
    if type(value) is Fuzzy:
        return value.form
    if type(value) is IFN:
        return (value.wide if wide else value.mu).form
    return upright(extent(value))


def by_layer(
    kind: type[Uncertain] | None, values: Sequence[Any], make: Callable[[list[Form]], Form]
) -> Fuzzy | IFN:
    """A fuzzy number made from the values' forms. For an IFN, the same is done for μ and for 1 − ν."""
    mu = Fuzzy(make([layer(value) for value in values]))
    if kind is not IFN:
        return mu
    checkpoint()
    return IFN(mu, Fuzzy(make([layer(value, wide=True) for value in values])))


def promote(value: Any, kind: str) -> Any:
    """A numeric value as one of this kind, unless its own is higher. `missing` stays as it is."""
    if value is None or kind not in KINDS or getattr(value, "rank", 0) >= KINDS[kind].rank:
        return value
    target = KINDS[kind]
    if issubclass(target, Interval):
        return target(*extent(value))
    return by_layer(target, [value], lambda forms: forms[0])


def concatenate(parts: Sequence[Any]) -> Uncertain:
    """Single values and lists, end to end, in the highest of their kinds."""
    if any(getattr(part, "kind", None) == "degree" for part in parts):
        raise Error(*MIXED_WITH_NUMBERS)
    kind = highest_kind(parts) or Interval
    if issubclass(kind, Interval):
        ends = [extent(part) for part in parts]
        return kind(*reals.chain_ends(ends, [getattr(lo, "size", 1) for lo, _ in ends]))
    return by_layer(kind, parts, mixture.concatenate)
