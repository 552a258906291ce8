"""Putting rows in order."""

from collections.abc import Sequence

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue, Floats, Indices
from fuzzylang.values.kinds import describe, kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.uncertain import parts


def ranked_rows(keys: Sequence[List], descending: bool = False) -> Indices:
    """The rows by the first key, then the second, and so on. Ties keep their order; missing comes last."""
    rows = _stable_order(_ranks(keys[-1]), descending)
    for key in reversed(keys[:-1]):
        rows = rows[_stable_order(_ranks(key)[rows], descending)]
    return rows


def _stable_order(ranks: Floats, descending: bool) -> Indices:
    """NumPy's stable sort takes twice as long as its unstable one with a second sort of the ties."""
    numbers = -ranks if descending else ranks
    if (missing := np.isnan(numbers)).any():
        numbers = np.where(missing, np.inf, numbers)
    checkpoint()
    order = np.argsort(numbers)
    checkpoint()
    ordered = numbers[order]
    rises = ordered[1:] > ordered[:-1]
    if rises.all():
        return order
    offsets = np.append(0, np.cumsum(rises)) * len(order)
    order += offsets
    order.sort()
    order -= offsets
    return order


def _ranks(values: List) -> Floats:
    """Numbers that are in the same order as the values."""
    kind = kind_of(values)
    if kind == "degree":
        raise Error("degrees have no order", "sort by `possibility(…)` or `necessity(…)` of them")
    if isinstance(values, ArrayValue):
        return np.asarray(parts.expected(values))
    if kind == "text":
        texts = values.tolist()
        ranks = {text: rank for rank, text in enumerate(sorted(set(texts) - {None}))}
        return np.array(list(map(ranks.get, texts)), dtype=float)
    if (numbers := lists.as_numbers(values)) is None:
        raise Error(f"{describe(values)} has no order", "give `by` a list of numbers or of text to sort by")
    return numbers
