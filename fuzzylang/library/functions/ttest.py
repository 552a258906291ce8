"""The t-test, which compares simulated results."""

import math
from typing import Literal

import numpy as np

from fuzzylang.errors import Error, counted
from fuzzylang.library.builtin import builtin
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.record import Record

EQUAL = 1e-9  # samples closer than this share of their scale differ only by rounding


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
    if not skip and any(np.isnan(sample).any() for sample in samples):
        return Record({"t": None, "df": None, "p": None})
    complete = [sample[~np.isnan(sample)] for sample in samples]
    if (fewest := min(map(len, complete))) < 2:
        raise Error(f"`ttest` got a sample of {counted(fewest, 'value')}", "each sample needs at least 2")
    t, df = _statistic(complete)
    if t is None:
        return Record({"t": 0.0, "df": df, "p": 1.0})
    below, above = float(stdtr(df, t)), float(stdtr(df, -t))
    tails = {"less": below, "greater": above, "two-sided": 2 * min(below, above)}
    return Record({"t": t, "df": df, "p": tails[alternative]})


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
