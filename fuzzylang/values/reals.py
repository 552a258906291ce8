"""Steps that work alike on one float and on an array, and that keep a float a Python `float`."""

from collections.abc import Callable, Sequence
from operator import is_
from typing import Any, TypeAlias

import numpy as np

from fuzzylang.values.arrays import Rows

Reals: TypeAlias = Any  # a float for a single value, and an array for a list
Ends: TypeAlias = tuple[Reals, Reals]
Pick: TypeAlias = Callable[[Reals], Reals]  # from what a value holds for each row, to that for other rows


def least(a: Reals, b: Reals) -> Reals:
    return (a if a < b else b) if type(a) is type(b) is float else np.minimum(a, b)


def greatest(a: Reals, b: Reals) -> Reals:
    return (a if a > b else b) if type(a) is type(b) is float else np.maximum(a, b)


def choose(condition: Any, yes: Reals, no: Reals) -> Reals:
    return (yes if condition else no) if type(condition) is bool else np.where(condition, yes, no)


def anywhere(condition: Any) -> bool:
    return condition if type(condition) is bool else bool(condition.any())


def hull(a: Ends, b: Ends) -> Ends:
    return least(a[0], b[0]), greatest(a[1], b[1])


def midpoint(lo: Reals, hi: Reals) -> Reals:
    with np.errstate(over="ignore"):
        middle = (lo + hi) / 2
    return choose(abs(middle) == np.inf, lo / 2 + hi / 2, middle)


def plain(numbers: Reals) -> Reals:
    """A NumPy scalar as a float, and an array as it is."""
    return numbers if getattr(numbers, "ndim", 0) else float(numbers)


def as_value(numbers: Reals) -> Reals:
    """As a value of the language, in which a single NaN is `missing`."""
    numbers = plain(numbers)
    return None if type(numbers) is float and numbers != numbers else numbers


def taking(rows: Rows | int) -> Pick:
    if isinstance(rows, int | np.integer):
        return lambda numbers: numbers.item(rows)
    return _once_each(lambda numbers: numbers[rows])


def repeating(count: int) -> Pick:
    return lambda number: np.full(count, number)


def blanking(rows: Any) -> Pick:
    return _once_each(lambda numbers: np.where(rows, np.nan, numbers))


def _once_each(pick: Pick) -> Pick:
    """One array often serves twice, as the left and the right spreads do, and so may what is picked of it."""
    done: dict[int, Ends] = {}  # It keeps each array, lest another come to have its id.

    def shared(numbers: Reals) -> Reals:
        if (key := id(numbers)) not in done:
            done[key] = numbers, pick(numbers)
        return done[key][1]

    return shared


def picked(ends: Ends, pick: Pick) -> Ends:
    lo = pick(ends[0])
    return lo, lo if ends[1] is ends[0] else pick(ends[1])


def chain(parts: Sequence[Reals], counts: Sequence[int]) -> Reals:
    """Floats and arrays end to end, with each float repeated as often as its count says."""
    if np.ndarray not in set(map(type, parts)):
        return np.repeat(parts, counts)
    return np.concatenate(
        [
            part if isinstance(part, np.ndarray) else [part] * count
            for part, count in zip(parts, counts, strict=True)
            if count or isinstance(part, np.ndarray)
        ]
    )


def chain_ends(parts: Sequence[Ends], counts: Sequence[int]) -> Ends:
    lows, highs = [lo for lo, _ in parts], [hi for _, hi in parts]
    chained = chain(lows, counts)
    return chained, chained if all(map(is_, lows, highs)) else chain(highs, counts)


def binary_scale(size: Reals) -> Reals:
    """The greatest power of two that is not above a size, or ½ for 0. Dividing by it rounds nothing."""
    return np.ldexp(0.5, np.frexp(size)[1])
