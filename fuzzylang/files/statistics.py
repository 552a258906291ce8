"""The rows that people put beside a row of means: deviations, extremes and the like."""

import re
from collections.abc import Callable

import numpy as np

from fuzzylang.values.arrays import Floats

ROUNDED = 0.005  # Printed figures need not agree exactly.


def _deviations(values: Floats) -> Floats:
    return np.array([values.std(ddof=1), values.std()])


# Each gives the figures that its name may stand for.
_STATISTICS: dict[str, Callable[[Floats], Floats | float]] = {
    r"s\.?d\.?|std\.?(?: ?dev\.?)?|stdev|standard deviation|标准[偏]?差": _deviations,
    r"s\.?e\.?m?|standard error|标准误差?": lambda values: _deviations(values) / len(values) ** 0.5,
    r"var(?:iance)?|方差": lambda values: _deviations(values) ** 2,
    r"cv|变异系数": lambda values: np.outer(_deviations(values) / values.mean(), [1, 100]).ravel(),
    r"max(?:imum)?|最[大高]值?": np.max,
    r"min(?:imum)?|最[小低]值?": np.min,
    r"median|中位数": np.median,
    r"n|count|样本[数量]": len,
}


def statistic_named(label: str) -> Callable[[Floats], Floats | float] | None:
    named = (each for name, each in _STATISTICS.items() if re.fullmatch(f"(?:{name})[:：]?", label, re.I))
    return next(named, None)


@np.errstate(all="ignore")
def is_statistic(label: str, row: int, columns: list[Floats], others: slice) -> bool:
    """Whether every number in a row is what its label says of the other rows. Max may be a person."""
    statistic, agreements = statistic_named(label), []
    for values in columns:
        sample = values[others][~np.isnan(values[others])]
        if statistic and len(sample) > 1 and not np.isnan(values[row]):
            places = len(f"{values[row]:.15g}".partition(".")[2])
            printed = 0.5 * 10.0**-places if places else 0
            agreements.append(np.isclose(values[row], statistic(sample), ROUNDED, printed).any())
    return bool(agreements) and all(agreements)
