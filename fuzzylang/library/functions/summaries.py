"""The built-ins that sum up a list."""

import math
from typing import Annotated, Any, TypeAlias

import numpy as np

from fuzzylang.control import excusing, refuse_rows
from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Numeric, Rule, rule_for
from fuzzylang.library.skipping import counted_values
from fuzzylang.values import arithmetic, lists, logic
from fuzzylang.values.arrays import ArrayValue, Floats
from fuzzylang.values.kinds import Value, describe, kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.overflow import finite
from fuzzylang.values.reals import binary_scale
from fuzzylang.values.uncertain.interval import Interval

_NUMERIC = rule_for(Numeric)


def _summable(value: Any) -> Any:
    """Certain degrees count as truth values do, so that `sum(x > 0)` works on intervals."""
    return _NUMERIC.convert(logic.truth_value(logic.truths(value)) if kind_of(value) == "degree" else value)


Summable: TypeAlias = Annotated[float | Floats | ArrayValue | None, Rule(_NUMERIC.expected, _summable)]


@builtin("lists", example="sum({tri(1, 2, 3), tri(2, 4, 5)})", does_arithmetic=True, summarises=True)
def sum_(x: Summable, *, skip: bool = False) -> Value:
    """The total of a list, under the current t-norm. `skip = true` leaves missing values out."""
    values = counted_values(x, skip)
    return None if values is None else arithmetic.total(values)


@builtin("lists", example="mean({1, missing, 4}, skip = true)", does_arithmetic=True, summarises=True)
def mean(x: Summable, *, skip: bool = False) -> Value:
    """The average of a list, under the current t-norm. `skip = true` leaves missing values out."""
    values = counted_values(x, skip)
    return None if values is None else arithmetic.mean(values)


@builtin("lists", example="median({[1, 2], [0, 9], [4, 5]})", does_arithmetic=True, summarises=True)
def median(x: Summable, *, skip: bool = False) -> Value:
    """The middle of a list of numbers. For intervals and grey numbers, all that the middle could be."""
    values = counted_values(x, skip)
    if values is None or not lists.length(values):
        return None
    if isinstance(values, Interval):
        # The median never falls when an element rises, so the ends give its range.
        return type(values)(*(_middle(np.asarray(ends)) for ends in values.support))
    return _middle(_numbers(values, "median"))


@builtin("lists", example="std({2, 4, 4, 4, 5, 5, 7, 9})", summarises=True)
def std(x: Summable, *, skip: bool = False) -> float | None:
    """The standard deviation of a list of numbers, dividing by n − 1."""
    values = counted_values(x, skip)
    if values is None or len(numbers := _numbers(values, "std")) < 2:
        return None
    # A power of two keeps the squares in range, and the shift makes a constant list give exactly 0.
    scale = float(binary_scale(np.abs(numbers).max()))
    deviation = float(np.std(numbers / scale - numbers[0] / scale, ddof=1)) * scale
    refuse_rows(math.isinf(deviation), "the standard deviation is too large to hold", "use larger units")
    return deviation


@builtin("lists", example="cumsum({[1, 2], [3, 4], [0, 1]})", does_arithmetic=True)
def cumsum(x: Summable, *, skip: bool = False) -> List:
    """The running totals of a list, under the current t-norm.

    All totals from a missing value on are missing. With `skip = true`, only that row's is.
    """
    from fuzzylang.values.uncertain.running import running_totals

    values = lists.as_list(x)
    present = ~lists.missing_rows(values)
    if not present.all():
        present = present if skip else np.logical_and.accumulate(present)
        values = lists.take(values, present)
    # An overflow is named here, where the rows are the user's.
    with excusing(True), np.errstate(over="ignore", invalid="ignore"):
        running = running_totals(values) if isinstance(values, ArrayValue) else np.cumsum(values)
        totals: List = lists.scatter(finite(running, "the running total"), present)
    overflowed = lists.missing_rows(totals) & present
    refuse_rows(overflowed, "the running total is too large to hold", "use larger units")
    return totals


@builtin("lists", example="all({1, 2, 3} > 0)", summarises=True)
def all_(x: Value, *, skip: bool = False) -> bool | None:
    """Whether every element is true. It is `missing` when a missing element would decide."""
    return _decide(x, skip, decisive=False)


@builtin("lists", example="any({1, 2, 3} > 2)", summarises=True)
def any_(x: Value, *, skip: bool = False) -> bool | None:
    """Whether some element is true. It is `missing` when a missing element would decide."""
    return _decide(x, skip, decisive=True)


def _numbers(values: List, name: str) -> Floats:
    if isinstance(values, ArrayValue):
        raise Error(
            f"`{name}` is not defined for {describe(values)}",
            f"make each one a number first, as in `{name}(expected(x))`",
        )
    return values


def _middle(numbers: Floats) -> float:
    places = [(len(numbers) - 1) // 2, len(numbers) // 2]
    lower, upper = map(float, np.partition(numbers, places)[places])
    return (lower + upper) / 2 if math.isfinite(lower + upper) else lower / 2 + upper / 2


def _decide(x: Value, skip: bool, decisive: bool) -> bool | None:
    truths = logic.truths(x)
    if (truths == decisive).any():
        return decisive
    return None if not skip and np.isnan(truths).any() else not decisive
