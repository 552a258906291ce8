"""Lists, however they are held.

A list is a one-dimensional array or an `ArrayValue` with one dimension. Numbers are floats, with NaN
for missing. Truth values are booleans. Everything else is objects, with None for missing: text,
records, models, and truth values of which some are missing.
"""

from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import is_
from types import NoneType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fuzzylang.control import check_size
from fuzzylang.errors import Error
from fuzzylang.values.arrays import ArrayValue, Floats, Indices, Mask, Objects, Rows

List: TypeAlias = NDArray[Any] | ArrayValue

_HOLDERS = {"f": float, "b": bool, "O": object}


def is_list(value: object) -> bool:
    return isinstance(value, np.ndarray) or (isinstance(value, ArrayValue) and bool(value.dimensions))


def length(values: List) -> int:
    return len(values) if isinstance(values, np.ndarray) else values.dimensions[0]


def common_length(values: Iterable[Any]) -> int | None:
    """The one length of the lists among `values`, or None if all are single values."""
    lengths = list(dict.fromkeys(length(value) for value in values if is_list(value)))
    if len(lengths) > 1:
        raise Error(
            f"lists of different lengths: {lengths[0]:,} and {lengths[1]:,}",
            "lists pair up element by element, so they need one length; a single value pairs with any list",
        )
    return lengths[0] if lengths else None


def objects(items: Sequence[Any]) -> Objects:
    # np.array would unpack items that look like sequences.
    return np.fromiter(items, dtype=object, count=len(items))


def holder(types: set[type]) -> Any:
    """The tightest way to hold values of these types: as `bool`, `float`, `object` or an `ArrayValue`."""
    if types == {bool}:
        return bool
    if types <= {float, NoneType} or (float in types and types <= {float, bool, NoneType}):
        return float
    others = types - {float, NoneType}
    return others.pop() if all(issubclass(each, ArrayValue) for each in others) else object


def holder_of(value: Any) -> Any:
    """How a list is held, or how a list of this one value would be."""
    if isinstance(value, np.ndarray):
        return _HOLDERS[value.dtype.kind]
    return float if type(value) is float else holder({type(value)})


def make_list(items: Sequence[Any]) -> List:
    """Single values as one list, held in the tightest way."""
    held_as = holder(types := set(map(type, items)))
    if held_as is float or held_as is bool:
        return np.array(items, dtype=held_as)
    if not types <= {str, bool, NoneType}:
        refuse_nesting(items)
    return objects(items) if held_as is object else held_as.concatenate(items)


def refuse_nesting(items: Iterable[Any]) -> None:
    if any(map(is_list, items)):
        raise Error("lists do not nest", "`join(a, b)` puts lists end to end, and `table` side by side")


def element(values: List, index: int) -> Any:
    """The single value at `index`, counted from 0."""
    if not isinstance(values, np.ndarray):
        single = values.take(index)
        return None if single.missing else single
    item = values.item(index)
    return None if isinstance(item, float) and item != item else item


def elements(values: List) -> list[Any]:
    if not isinstance(values, np.ndarray):
        return [element(values, index) for index in range(length(values))]
    items: list[Any] = values.tolist()
    return [item if item == item else None for item in items] if values.dtype.kind == "f" else items


def take(values: List, rows: Rows) -> List:
    return values.take(rows) if isinstance(values, ArrayValue) else values[rows]


def blank(values: List, rows: Mask) -> List:
    """The same list with these rows missing."""
    if not rows.any():
        return values
    if isinstance(values, ArrayValue):
        return values.blank(rows)
    return np.where(rows, np.nan if values.dtype == float else np.array(None), values)


def scatter(values: List, present: Mask) -> List:
    """`values` in the rows where `present` is true, and missing in the others."""
    if present.all():
        return values
    if not present.any():
        return np.full(len(present), np.nan)
    return blank(take(values, np.maximum(np.cumsum(present) - 1, 0)), ~present)


def missing_rows(values: List) -> Mask:
    if isinstance(values, ArrayValue):
        return values.missing
    if values.dtype == object:
        return np.fromiter(map(is_, values, repeat(None)), dtype=bool, count=len(values))
    return values != values  # type: ignore[no-any-return]


def as_list(value: Any, count: int = 1) -> List:
    """A list as it is, and a single value `count` times."""
    if is_list(value):
        return value  # type: ignore[no-any-return]
    check_size(count)
    if isinstance(value, ArrayValue):
        return value.repeat(count)
    return np.repeat(np.asarray(make_list([value])), count)


def concatenate(parts: Sequence[Any]) -> List:
    """Lists and single values, end to end."""
    lists = [as_list(part) for part in parts]
    check_size(sum(map(length, lists)))
    lists = [each for each in lists if length(each)] or lists[:1]
    arrays = [each for each in lists if isinstance(each, np.ndarray)]
    dtypes = {array.dtype for array in arrays}
    if len(arrays) < len(lists) and dtypes <= {np.dtype(float)}:
        return next(each for each in lists if isinstance(each, ArrayValue)).concatenate(lists)
    if len(arrays) == len(lists) and len(dtypes) == 1:
        return np.concatenate(arrays)
    return make_list([item for each in lists for item in elements(each)])


def element_types(values: Objects) -> set[type]:
    """The types in a list of objects, missing aside."""
    return set(map(type, values)) - {NoneType}


def as_numbers(values: NDArray[Any]) -> Floats | None:
    """Numbers as they are and truth values as 0 and 1; None for a list of anything else."""
    if values.dtype == object and not element_types(values) <= {bool, float}:
        return None
    return values.astype(float, copy=False)


def truth_list(numbers: Floats) -> NDArray[Any]:
    """0, 1 and NaN as false, true and missing."""
    return np.asarray(blank(numbers == 1, np.isnan(numbers)))


def factorize(values: NDArray[Any]) -> tuple[Indices, Indices]:
    """Each row's group, numbered in order of first appearance, and each group's first row."""
    if values.dtype == object:
        groups: dict[Any, int] = {}
        codes = np.array([groups.setdefault(item, len(groups)) for item in values.tolist()], dtype=np.intp)
        return codes, np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    _, first_rows, codes = np.unique(values, return_index=True, return_inverse=True)
    is_first = np.zeros(len(values), dtype=bool)
    is_first[first_rows] = True
    return (np.cumsum(is_first)[first_rows] - 1)[codes], np.flatnonzero(is_first)
