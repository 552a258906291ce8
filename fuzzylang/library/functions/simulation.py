"""Random numbers, and the t-test that compares simulated results."""

import math
from typing import Annotated, Any, Literal

import numpy as np

from fuzzylang.control import check_size, refuse_rows
from fuzzylang.errors import Error, counted
from fuzzylang.library.builtin import builtin
from fuzzylang.library.functions.lists import Count
from fuzzylang.library.functions.summaries import counted_values
from fuzzylang.library.parameters import Crisp
from fuzzylang.runtime.host import Caller
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.record import Record

EQUAL = 1e-9  # samples closer than this share of their scale differ only by rounding


@builtin("simulation", example="seed(42)\nuniform(3)")
def seed(caller: Caller, n: Annotated[int, Bounds(at_least=0)]) -> None:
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


@builtin("simulation", example="ttest({5.1, 4.9, 5.6, 5.8}, {4.8, 4.5, 5.5, 5.2}, paired = true)")
def ttest(
    a: Floats,
    b: Floats | float,
    paired: bool = False,
    alternative: Literal["two-sided", "less", "greater"] = "two-sided",
    *,
    skip: bool = False,
) -> Record:
    """Tests whether two samples differ in their means, giving `t`, `df` and `p`.

    Unpaired samples get Welch's test, which allows unequal variances. A single number for `b` is a mean to
    test `a` against. `"less"` tests whether the mean of `a` is the smaller. Samples that are equal to 1e-9
    of their scale give t = 0 and p = 1. `skip = true` leaves out missing values, or their pairs.
    """
    from scipy.special import stdtr

    if paired:
        lists.common_length([a, b])
    scale = max(np.fmax.reduce(np.abs(np.append(a, b)), initial=0), math.ulp(0))
    first, second = a / scale, np.asarray(b / scale)
    samples = [first - second] if paired or second.ndim == 0 else [first, second]
    complete = [np.asarray(each) for sample in samples if (each := counted_values(sample, skip)) is not None]
    if len(complete) < len(samples):
        return Record({"t": None, "df": None, "p": None})
    if (fewest := min(map(len, complete))) < 2:
        raise Error(f"`ttest` got a sample of {counted(fewest, 'value')}", "each sample needs at least 2")
    t, df = _statistic(complete)
    if t is None:
        return Record({"t": 0.0, "df": df, "p": 1.0})
    p = (
        2 * stdtr(df, -abs(t))
        if alternative == "two-sided"
        else stdtr(df, t if alternative == "less" else -t)
    )
    return Record({"t": t, "df": df, "p": float(p)})


def _settings(count: int, **named: Any) -> list[Floats]:
    """A distribution's parameters, each one number or `count` of them."""
    check_size(count)
    for name, value in named.items():
        if lists.is_list(value) and len(value) != count:
            raise Error(f"`{name}` has length {len(value):,}, but `n` is {count:,}", "give one number, or n")
    return [np.asarray(value, dtype=float) for value in named.values()]


def _statistic(samples: list[Floats]) -> tuple[float | None, float]:
    """t and its degrees of freedom, for differences or for two samples, at scale 1. Equal ones have no t."""
    sizes = np.array([len(sample) for sample in samples])
    variances = np.array([np.var(sample - sample[0], ddof=1) for sample in samples]) / sizes
    variance = variances.sum()
    # Welch and Satterthwaite's formula, which for one sample is n − 1.
    weights = variances / variance if variance else (sizes - 1) / (sizes - 1).sum()
    df = float(1 / (weights**2 / (sizes - 1)).sum() if len(samples) == 2 else sizes[0] - 1)
    first, second = samples if len(samples) == 2 else (samples[0], np.zeros(sizes[0]))
    differences = first - second if len(first) == len(second) else np.ptp(np.append(first, second))
    if np.abs(differences).max() <= EQUAL:
        return None, df
    if variance <= np.finfo(float).eps ** 2:
        raise Error(
            "`ttest` needs values that vary, but the samples differ by a constant",
            "with no variance, t would be infinite",
        )
    return float((first.mean() - second.mean()) / math.sqrt(variance)), df
