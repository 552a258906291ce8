"""Random numbers."""

from typing import Any

import numpy as np

from fuzzylang.control import check_size, refuse_rows
from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Count, Crisp
from fuzzylang.runtime.host import Caller
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats


@builtin("simulation", example="seed(42)\nuniform(3)")
def seed(caller: Caller, n: Count) -> None:
    """Restarts the random stream, which `uniform` and `normal` share. Each n gives its own numbers."""
    caller.host.seed(n)


@builtin("simulation", example="uniform(3, 20, 40)")
def uniform(caller: Caller, n: Count, lo: Crisp = 0.0, hi: Crisp = 1.0) -> Floats:
    """A list of n random numbers, spread evenly between `lo` and `hi`. Either may be a list of n."""
    lower, upper = _settings(n, lo=lo, hi=hi)
    refuse_rows(lower > upper, "`lo` of `uniform` is above `hi`", "write `uniform(n, lo, hi)`")
    shares = caller.host.random.random(n)
    # Weighting the ends cannot overflow, as hi − lo can.
    return np.clip((1 - shares) * lower + shares * upper, lower, upper)


@builtin("simulation", example="normal(3, 100, 15)")
def normal(caller: Caller, n: Count, mean: Crisp = 0.0, sd: Crisp = 1.0) -> Floats:
    """A list of n random numbers from a normal distribution. `mean` and `sd` may be lists of n."""
    means, deviations = _settings(n, mean=mean, sd=sd)
    refuse_rows(deviations < 0, "`sd` of `normal` is negative", "a standard deviation is at least 0")
    with np.errstate(over="ignore"):
        numbers = means + deviations * caller.host.random.standard_normal(n)
    refuse_rows(np.isinf(numbers), "this random number is too large to hold", "use larger units")
    return numbers


def _settings(count: int, **named: Any) -> list[Floats]:
    """A distribution's parameters, each one number or `count` of them."""
    check_size(count)
    for name, value in named.items():
        if lists.is_list(value) and len(value) != count:
            raise Error(f"`{name}` has length {len(value):,}, but `n` is {count:,}", "give one number, or n")
    return [np.asarray(value, dtype=float) for value in named.values()]
