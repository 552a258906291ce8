"""The kinds of value, and their names in messages."""

from types import NoneType
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.function import Function
from fuzzylang.values.record import Record
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

# A number is exactly a `float`, never an int or a NumPy scalar. None is `missing`.
Value: TypeAlias = float | bool | str | NDArray[Any] | ArrayValue | Table | Record | Result | Function | None

NUMERIC_KINDS = frozenset(["number", "interval", "grey", "fuzzy", "ifn"])

_PLAIN_KINDS: dict[type, str] = {float: "number", bool: "truth", str: "text", NoneType: "missing"}
_NOUNS = {
    "truth": ("a truth value", "truth values"),
    "text": ("text", "text"),
    "missing": ("`missing`", "missing values"),
    "interval": ("an interval", "intervals"),
    "grey": ("a grey number", "grey numbers"),
    "fuzzy": ("a fuzzy number", "fuzzy numbers"),
    "ifn": ("an IFN", "IFNs"),
    "mixed": ("a mixture", "mixed kinds"),
}


def kind_of(value: Any) -> str:
    """The kind of a single value, or of a list's elements."""
    if not isinstance(value, np.ndarray):
        return _kind_of_type(type(value))
    if value.dtype != object:
        return "truth" if value.dtype == bool else "number"
    kinds = {_kind_of_type(each) for each in lists.element_types(value)} or {"missing"}
    return kinds.pop() if len(kinds) == 1 else "mixed"


def is_scalar(value: Any) -> bool:
    """Whether this is one number, uncertain value, truth value, degree or text."""
    return isinstance(value, float | bool | str | ArrayValue) and not lists.is_list(value)


def describe(value: Any) -> str:
    """A value's kind for a message: "an interval", "a list of numbers"."""
    kind = kind_of(value)
    return f"a list of {plural(kind)}" if lists.is_list(value) else singular(kind)


def singular(kind: str) -> str:
    return _NOUNS[kind][0] if kind in _NOUNS else f"a {kind}"


def plural(kind: str) -> str:
    return _NOUNS[kind][1] if kind in _NOUNS else f"{kind}s"


def _kind_of_type(value_type: type) -> str:
    return _PLAIN_KINDS.get(value_type) or getattr(value_type, "kind", value_type.__name__)
