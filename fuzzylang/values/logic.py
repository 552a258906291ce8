"""Truth values and degrees as conditions. `missing` is a truth value that is not known."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylang.control import refuse_rows
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import NUMERIC_KINDS, describe, kind_of
from fuzzylang.values.uncertain.degree import Degree


def as_degree(value: Any) -> Degree:
    """A degree as it is, and truth values as certain degrees. A missing row holds NaN."""
    if isinstance(value, Degree):
        return value
    if value is None or isinstance(value, bool):
        number = np.nan if value is None else float(value)
        return Degree(number, number)
    if isinstance(value, np.ndarray):
        if kind_of(value) == "truth" or lists.missing_rows(value).all():
            numbers = value.astype(float)
            return Degree(numbers, numbers)
        if lists.element_types(value) <= {bool, Degree}:
            return Degree.concatenate([as_degree(item) for item in value])  # type: ignore[return-value]
    hint = "compare it, as in `x > 0`" if kind_of(value) in NUMERIC_KINDS else None
    raise Error(f"expected true or false, but got {describe(value)}", hint)


def truths(value: Any) -> Floats:
    """Truth values and certain degrees as 0 and 1, with NaN for missing. One value gives no axis."""
    degree = as_degree(value)
    possibility, necessity = np.asarray(degree.possibility), np.asarray(degree.necessity)
    if degree.possibility is degree.necessity:
        return possibility
    uncertain = (possibility > 0) & (necessity < 1)

    def cause(row: Any) -> str:
        return (
            "this comparison is neither certainly true nor certainly false: "
            f"its possibility is {_shown(possibility[row])} and its necessity {_shown(necessity[row])}"
        )

    hint = "say how sure it must be, as in `possibility(a < b) > 0.5` or `necessity(a < b) == 1`"
    return np.where(uncertain, np.nan, possibility) if refuse_rows(uncertain, cause, hint) else possibility


def _shown(degree: float) -> str:
    return repr(float(degree)) if 0.999999 < degree < 1 else f"{degree:.6g}"


def condition(value: Any) -> bool:
    """One truth value, for `if` and `assert`."""
    if value is True or value is False:
        return value
    truth = truths(value)
    if truth.ndim:
        raise Error(
            f"a condition must be one truth value, but this is {describe(value)}",
            "use `all(…)` or `any(…)`; `ifelse(condition, yes, no)` chooses row by row",
        )
    if np.isnan(truth):
        raise Error("this condition is `missing`", "test for that first, with `ismissing(…)`")
    return bool(truth)


def truth_value(numbers: Any) -> Any:
    """0, 1 and NaN as false, true and missing: one of them, or a list."""
    if np.ndim(numbers):
        return lists.truth_list(numbers)
    return None if numbers != numbers else bool(numbers)


def negation(value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    if _is_mask(value):
        return ~value
    if kind_of(value) in ("degree", "mixed"):
        degree = as_degree(value)
        return Degree(1.0 - degree.necessity, 1.0 - degree.possibility)
    return truth_value(1.0 - truths(value))


def conjunction(a: Any, b: Any) -> Any:
    """False if either is, even if the other is missing."""
    return _connect(a, b, np.minimum, decisive=False)


def disjunction(a: Any, b: Any) -> Any:
    """True if either is, even if the other is missing."""
    return _connect(a, b, np.maximum, decisive=True)


def _connect(a: Any, b: Any, connective: np.ufunc, decisive: bool) -> Any:
    if isinstance(a, bool) and isinstance(b, bool):
        return a if a is decisive else b
    lists.common_length([a, b])
    if _is_mask(a) and _is_mask(b):
        return connective(a, b)
    x, y = truths(a), truths(b)
    return truth_value(np.where((x == decisive) | (y == decisive), float(decisive), connective(x, y)))


def _is_mask(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == bool


UFUNCS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["invert", "logical_not"], negation),
    **dict.fromkeys(["bitwise_and", "logical_and"], conjunction),
    **dict.fromkeys(["bitwise_or", "logical_or"], disjunction),
}
