"""Python's objects as values of the language. Arrays are copied, so that later changes do not reach them."""

import datetime
import math
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzylang.control import check_size, refuse_rows
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.function import Function
from fuzzylang.values.record import Record
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

_INFINITE = "a number is infinite", "give a finite number, or None for a missing one"


def from_python(value: Any) -> Any:
    if value is None or isinstance(value, ArrayValue | Table | Record | Result | Function):
        return value
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, np.ndarray):
        return _array(value)
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas's, which is no dependency
        return None
    if isinstance(value, Real | Decimal) and not isinstance(value, np.timedelta64):
        return _number(value)
    if type(value).__name__ == "Period":
        return str(value)
    if isinstance(value, np.datetime64):
        return from_python(value.astype("datetime64[s]").item())
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00").replace("T", " ")
    if isinstance(value, list | tuple | range):
        check_size(len(value))
        plain = set(map(type, value)) <= {float, int} and (array := np.array(value)).dtype != object
        return _array(array) if plain else lists.make_list([from_python(item) for item in value])
    if isinstance(value, Mapping):
        fields = _fields(value.items())
        return Table(fields) if fields and all(map(lists.is_list, fields.values())) else Record(fields)
    return _from_other_library(value)


def named_value(name: str, value: Any) -> Any:
    """`from_python`, with the name in any error."""
    try:
        return from_python(value)
    except Error as error:
        raise Error(f"in `{name}`, {error.message}", error.hint) from None


def to_python(value: Any) -> Any:
    """A value that the caller may change without changing the session's."""
    return value.copy() if isinstance(value, np.ndarray) else value


def normal_name(name: Any) -> str:
    return unicodedata.normalize("NFC", str(name))


def _number(value: Real | Decimal) -> float | None:
    try:
        number = float(value)
    except (OverflowError, ValueError):
        number = math.inf
    if math.isinf(number):
        raise Error(*_INFINITE)
    return None if math.isnan(number) else number


def _array(array: NDArray[Any]) -> Any:
    if array.dtype.names:
        return from_python({name: array[name] for name in array.dtype.names})
    if array.ndim == 0:
        return None if np.ma.is_masked(array) else from_python(array[()])
    if array.ndim > 1:
        raise Error(f"an array has {array.ndim} dimensions, and a list has one", "give a dict of its columns")
    check_size(len(array))
    if isinstance(array, np.ma.MaskedArray):
        present = ~np.ma.getmaskarray(array)
        return lists.scatter(_array(np.asarray(array)[present]), present)
    if array.dtype.kind in "fiu":
        numbers = np.array(array, dtype=float)
        refuse_rows(np.isinf(numbers), *_INFINITE)
        return numbers
    if array.dtype.kind == "b":
        return np.array(array)
    items = (array.astype("datetime64[s]") if array.dtype.kind == "M" else array).tolist()
    if array.dtype.kind in "OUT" and set(map(type, items)) == {str}:
        return lists.objects(items)
    return lists.make_list([from_python(item) for item in (array if array.dtype.kind == "m" else items)])


def _fields(pairs: Any) -> dict[str, Any]:
    fields = {}
    for key, item in pairs:
        if (name := normal_name(key)) in fields:
            raise Error(f"the name `{name}` is given twice", "rename one")
        fields[name] = named_value(name, item)
    return fields


def _from_other_library(value: Any) -> Any:
    import narwhals

    try:
        frame = narwhals.from_native(value, eager_only=True, allow_series=True, pass_through=True)
    except ValueError as error:
        hint = "give each column a name of its own"
        raise Error(f"this data frame cannot be read: {error}", hint) from None
    if isinstance(frame, narwhals.DataFrame):
        return Table(_fields((column.name, column) for column in frame.iter_columns()), len(frame))
    if isinstance(frame, narwhals.Series):
        return _array(frame.to_numpy()) if frame.dtype.is_numeric() else from_python(frame.to_list())
    if hasattr(value, "__array__") and not isinstance(value, np.generic):
        return _array(np.asarray(value))  # such as an index, or an Arrow array
    raise Error(
        f"a Python `{type(value).__name__}` is not a value of the language",
        "give a number, text, a list, an array, a dict or a data frame",
    )
