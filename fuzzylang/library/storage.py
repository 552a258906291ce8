"""Any value as a JSON file from which it comes back whole. docs/files.md states the format."""

import json
import math
from types import NoneType
from typing import Any
from zlib import crc32

import numpy as np

from fuzzylang.control import check_size, checkpoint
from fuzzylang.errors import Error
from fuzzylang.files.json_text import dumped, parsed
from fuzzylang.library.registry import REGISTRY
from fuzzylang.runtime.registry import BuiltIn
from fuzzylang.runtime.snapshot import restore_function, stored_function
from fuzzylang.runtime.user_function import UserFunction
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.kinds import Value
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table
from fuzzylang.values.uncertain.encoding import from_plain, to_plain

FORMAT = "fuzzylang"
VERSION = 1
_AGAIN = "save it again from the script that made it"
_LIST_TYPES = {"numbers": np.dtype(float), "truths": np.dtype(bool), "values": np.dtype(object)}
# What any code raises when it is given a structure of another shape.
_MISSHAPEN = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)


def to_json(value: Value) -> str:
    document = {"format": FORMAT, "version": VERSION, "value": _Encoder().plain(value)}
    return dumped(document)


def from_json(text: str, name: str) -> Value:
    """This parses and compiles, and runs no code of the file's."""
    try:
        document = parsed(text)
    except (ValueError, RecursionError) as error:
        raise Error(f"`{name}` is cut short, damaged or not JSON: {error}", _AGAIN) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Error(f"`{name}` was not written by `save`", "give other data as CSV or XLSX")
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise Error(
            f"`{name}` has format version {version}, which is newer than this fuzzylang's {VERSION}",
            "update fuzzylang",
        )
    try:
        _require(type(version) is int and version == VERSION)
        if "\\ud" in text or "\\uD" in text:  # Half a surrogate pair could never be printed.
            json.dumps(document, ensure_ascii=False).encode()
        return _value(document["value"])
    except Error as error:
        raise Error(f"cannot load `{name}`: {error.message}", error.hint) from error
    except _MISSHAPEN as error:
        raise Error(f"`{name}` is damaged: it is not laid out as `save` writes it", _AGAIN) from error


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _checksum(plain: Any) -> str:
    """A changed digit in a coefficient would otherwise give wrong predictions, and no sign of it."""
    return f"{crc32(dumped(_with_floats(plain), json.dumps).encode()):08x}"


def _with_floats(plain: Any) -> Any:
    """Other programs that handle JSON write 1.0 as 1, and we read 1 as 1.0."""
    checkpoint()
    if isinstance(plain, dict):
        return {name: _with_floats(each) for name, each in plain.items()}
    if isinstance(plain, list) and not {int, list, dict}.isdisjoint(map(type, plain)):
        return list(map(_with_floats, plain))
    return float(plain) if type(plain) is int else plain


class _Encoder:
    def __init__(self) -> None:
        self._size = 0  # A record that holds another twice, and so on, is far larger written out.

    def plain(self, value: Any) -> Any:
        self._size += lists.length(value) if lists.is_list(value) else 1
        check_size(self._size, "this file")
        if value is None or isinstance(value, float | bool | str):
            return value
        checkpoint()
        if isinstance(value, np.ndarray):
            return self._list(value)
        if isinstance(value, ArrayValue):
            return to_plain(value)
        if isinstance(value, Record):
            fields = {name: self.plain(value[name]) for name in value}
            return {"type": "record", "fields": fields} if "type" in fields else fields
        if isinstance(value, Table):
            columns = {name: self.plain(value[name]) for name in value.columns}
            return {"type": "table", "columns": columns} | ({} if columns else {"rows": len(value)})
        if isinstance(value, BuiltIn):
            return {"type": "builtin", "name": value.name}
        stored = self.plain(stored_function(value) if isinstance(value, UserFunction) else value.stored())
        return {"type": value.kind, "checksum": _checksum(stored), "stored": stored}

    def _list(self, values: np.ndarray) -> Any:
        """A bare array, unless its items would not tell what it is a list of."""
        items = lists.elements(values)
        if values.dtype != object:
            telling = bool(items) or values.dtype == float
        elif (types := lists.element_types(values)) <= {str}:
            telling = bool(types)
        else:
            telling, items = types == {Record}, list(map(self.plain, items))
        of = next(name for name, dtype in _LIST_TYPES.items() if dtype == values.dtype)
        return items if telling else {"type": "list", "of": of, "items": items}


def _value(plain: Any) -> Value:
    if isinstance(plain, list):
        return _list(plain, None)
    if plain is None or isinstance(plain, bool | str):
        return plain
    if isinstance(plain, int | float):
        _require(math.isfinite(plain))
        return float(plain)
    checkpoint()
    kind = plain.get("type")
    if "type" not in plain or kind == "record":
        return Record({name: _value(each) for name, each in (plain["fields"] if kind else plain).items()})
    if kind == "list":
        return _list(plain["items"], _LIST_TYPES[plain["of"]])
    if kind == "table":
        columns: dict[str, Any] = {name: _value(each) for name, each in plain["columns"].items()}
        rows = plain.get("rows", 0.0)
        _require(all(map(lists.is_list, columns.values())) and rows >= 0)
        check_size(rows, "this table")
        return Table(columns, int(rows))
    if kind == "builtin":
        return REGISTRY.builtins[plain["name"]]
    if kind in ("model", "forecast", "function"):
        return _restored(kind, plain)
    uncertain = from_plain(plain)
    check_size(math.prod(uncertain.dimensions))
    return uncertain


def _list(items: list[Any], dtype: np.dtype[Any] | None) -> lists.List:
    _require(isinstance(items, list))
    check_size(len(items))
    if dtype == _LIST_TYPES["values"]:
        return lists.objects(list(map(_value, items)))
    _require(dtype is None or not items)
    if not set(map(type, items)) <= {int, float, NoneType}:
        return lists.make_list(list(map(_value, items)))
    numbers = np.array(items, dtype or float)
    _require(not np.isinf(numbers).any())
    return numbers


def _restored(kind: str, plain: dict[str, Any]) -> Value:
    if plain["checksum"] != _checksum(plain["stored"]):
        raise Error(f"its {kind} is damaged, or was edited after it was saved", _AGAIN)
    stored: Any = _value(plain["stored"])
    if kind == "function":
        function: Value = restore_function(stored, REGISTRY)
        return function
    if kind == "model":
        from fuzzylang.library.regression.model import Model

        return Model.restore(stored)
    from fuzzylang.library.forecasting.forecast import Forecast

    return Forecast.restore(stored)
