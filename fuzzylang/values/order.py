"""The six comparisons, on any values of the language."""

import operator as python
from collections.abc import Mapping
from typing import Any

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.values import lists, reals
from fuzzylang.values.kinds import NUMERIC_KINDS, describe, kind_of
from fuzzylang.values.logic import as_degree, negation, truth_value
from fuzzylang.values.table import Table
from fuzzylang.values.uncertain.degree import NUMBER_HINT, Degree
from fuzzylang.values.uncertain.promotion import highest_kind, layer, numeric

_TESTS = {"==": python.eq, "!=": python.ne, "<": python.lt, "<=": python.le, ">": python.gt, ">=": python.ge}
_NUMERIC = NUMERIC_KINDS | {"truth", "missing"}


def compare(operator: str, a: Any, b: Any) -> Any:
    """Truth values or, for the order of uncertain values, degrees. `missing` passes through."""
    test = _TESTS[operator]
    if type(a) is type(b) and type(a) in (float, str):
        return test(a, b)
    count = lists.common_length([a, b])
    kinds = {kind_of(a), kind_of(b)}
    if any(map(_is_missing, (a, b))):
        return None if count is None else lists.truth_list(np.full(count, np.nan))
    if kinds <= _NUMERIC:
        return _numerically(operator, numeric(a, operator), numeric(b, operator))
    if kinds == {"text"}:
        return _textually(operator, a, b, count or 0)
    if operator in ("==", "!="):
        equal = _equal(a, b, kinds, count)
        return equal if operator == "==" else negation(equal)
    raise _incomparable(a, b)


def _is_missing(value: Any) -> bool:
    """A list with nothing in it but `missing` has no kind of its own."""
    if isinstance(value, np.ndarray):
        return not len(value) or (lists.element(value, 0) is None and bool(lists.missing_rows(value).all()))
    return value is None


def _numerically(operator: str, a: Any, b: Any) -> Any:
    if highest_kind([a, b]) is None:
        result, missing = _TESTS[operator](a, b), (a != a) | (b != b)
        return lists.blank(result, missing) if isinstance(result, np.ndarray) else result
    if operator in ("==", "!="):
        from fuzzylang.values.uncertain.sets import equal

        return truth_value(equal(a, b) if operator == "==" else 1.0 - equal(a, b))
    from fuzzylang.values.forms.levels import possibly_below

    low, high = (layer(a), layer(b)) if "<" in operator else (layer(b), layer(a))
    strictly = "=" not in operator
    # Necessity is 1 less the possibility of the opposite.
    return Degree(possibly_below(low, high, strictly), 1.0 - possibly_below(high, low, not strictly))


def _textually(operator: str, a: Any, b: Any, count: int) -> Any:
    x, y = np.asarray(lists.as_list(a, count)), np.asarray(lists.as_list(b, count))
    present = ~(lists.missing_rows(x) | lists.missing_rows(y))
    return lists.scatter(_TESTS[operator](x[present], y[present]), present)


def _equal(a: Any, b: Any, kinds: set[str], count: int | None) -> Any:
    if kinds <= {"degree", "truth"}:
        x, y = as_degree(a), as_degree(b)
        difference = abs(x.possibility - y.possibility) + abs(x.necessity - y.necessity)
        return truth_value(1.0 - reals.plain(np.sign(difference)))
    if len(kinds) > 1 and "mixed" not in kinds:
        raise _incomparable(a, b)
    if count is None:
        return _identical(a, b)
    pairs = zip(lists.elements(lists.as_list(a, count)), lists.elements(lists.as_list(b, count)), strict=True)
    return lists.make_list([None if x is None or y is None else _identical(x, y) for x, y in pairs])


def _identical(a: Any, b: Any) -> bool:
    """Whether two whole values are the same. Here `missing` equals `missing`."""
    if a is b:
        return True
    if isinstance(a, Table) and isinstance(b, Table):
        a, b = ({name: table[name] for name in table.columns} for table in (a, b))
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(_identical(a[name], b[name]) for name in a)
    if lists.is_list(a) != lists.is_list(b):
        return False
    x, y = lists.as_list(a), lists.as_list(b)
    missing = lists.missing_rows(x)
    if not np.array_equal(missing, lists.missing_rows(y)):
        return False
    if missing.all():
        return True
    kinds = {kind_of(x), kind_of(y)}
    comparable = kinds <= _NUMERIC or kinds <= {"degree", "truth"} or kinds == {"text"}
    by_element = lists.is_list(a) and (len(kinds) == 1 or "mixed" in kinds)
    if not (comparable or by_element):
        return False
    return bool(np.all(compare("==", lists.take(x, ~missing), lists.take(y, ~missing))))


def _incomparable(a: Any, b: Any) -> Error:
    kinds = {kind_of(a), kind_of(b)}
    hint = None
    if "degree" in kinds:
        hint = NUMBER_HINT
    elif "text" in kinds and kinds & _NUMERIC:
        hint = 'text is written in quotes and a number without; a date is text, as in "2013-05-02"'
    return Error(f"cannot compare {describe(a)} with {describe(b)}", hint)
