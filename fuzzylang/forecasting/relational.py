"""Deng's grey relational grade."""

import numpy as np

from fuzzylang.errors import Error, counted
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import describe
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table

ROUNDING = 1e-12


def relational_table(reference: Floats, factors: Table, rho: float) -> Table:
    if not factors.columns or len(factors) != len(reference) or len(reference) < 2:
        raise Error(
            f"the reference has {counted(len(reference), 'value')}, and the table has "
            f"{counted(len(factors), 'row')} and {counted(len(factors.columns), 'column')}",
            "`relational` needs two or more values, and a table with a row for each",
        )
    scaled = np.array([_over_mean(factors[name], f"the column `{name}`") for name in factors.columns])
    gaps = np.abs(scaled - _over_mean(reference, "the reference"))
    gaps[gaps <= ROUNDING] = 0
    damping = rho * gaps.max()
    # With no gap at all, every column is a multiple of the reference.
    grades = ((gaps.min() + damping) / (gaps + damping)).mean(axis=1) if damping else np.ones(len(gaps))
    ranks = 1.0 + np.searchsorted(np.sort(-grades), -grades - ROUNDING)
    return Table({"column": lists.objects(list(factors.columns)), "grade": grades, "rank": ranks})


def _over_mean(values: List, subject: str) -> Floats:
    numbers = lists.as_numbers(values) if isinstance(values, np.ndarray) else None
    if numbers is None:
        hint = "give a table of the numeric factors alone, as in `table(a = d.a, b = d.b)`"
        raise Error(f"`relational` needs numbers, but {subject} is {describe(values)}", hint)
    if (absent := np.isnan(numbers)).any():
        raise Error(f"row {absent.argmax() + 1}: {subject} is missing", "fill it in, or leave out that row")
    numbers = numbers / (np.abs(numbers).max() or 1)
    if abs(mean := float(numbers.mean())) <= ROUNDING:
        raise Error(
            f"the mean of {subject} is zero, and `relational` divides each series by its mean",
            "add a constant that makes the series positive",
        )
    return numbers / mean
