"""The `--json` format: every value in full precision, as plain JSON."""

import json
from typing import Any

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.display.literals import blocks_of
from fuzzylang.display.outputs import Printed
from fuzzylang.display.uncertain import by_shape, layers, shape_names
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue, Floats
from fuzzylang.values.table import FaultyColumn

_CUT_LEVELS = np.arange(21) / 20


def to_json(value: Any) -> str:
    """One line, in ASCII so that it is the same on a console of any encoding."""
    return json.dumps(jsonable(value), allow_nan=False, check_circular=False)


def jsonable(value: Any) -> Any:
    """A value as the dicts, lists and scalars of its JSON."""
    if value is None or isinstance(value, float | bool | str):
        return value
    checkpoint()
    if isinstance(value, np.ndarray):
        items = lists.elements(value)
        return [jsonable(item) for item in items] if value.dtype == object else items
    if isinstance(value, ArrayValue):
        return _objects(value) if value.dimensions else _objects(value.repeat(1))[0]
    if isinstance(value, Printed):
        return jsonable(value.values[0]) if len(value.values) == 1 else list(map(jsonable, value.values))
    if isinstance(value, FaultyColumn):
        pairs = zip(jsonable(value.values), value.cells.tolist(), strict=True)
        return [item if cell is None else cell for item, cell in pairs]
    if value.kind == "record":
        return {name: jsonable(value[name]) for name in value}
    if value.kind == "table":
        return {"type": "table", "columns": {name: jsonable(each) for name, each in value.columns.items()}}
    if value.kind == "function":
        return {"type": "function", "name": value.name, "signature": value.signature}
    return {"type": value.kind, **{name: jsonable(value.field(name)) for name in value.field_names}}


def _objects(values: Any) -> list[Any]:
    """The rows of a list of uncertain values or degrees."""
    rows: list[Any] = []
    for block in blocks_of(values):
        rows += by_shape(block, _alike_objects) if values.kind in ("fuzzy", "ifn") else _alike_objects(block)
    for index in np.flatnonzero(values.missing).tolist():
        rows[index] = None
    return rows


def _alike_objects(values: Any) -> list[dict[str, Any]]:
    if values.kind == "degree":
        columns = {"possibility": values.possibility.tolist(), "necessity": values.necessity.tolist()}
    elif values.kind in ("interval", "grey"):
        columns = {"lo": values.lo.tolist(), "hi": values.hi.tolist()}
    else:
        columns = _fuzzy_columns(values)
    rows = [{"type": values.kind} for _ in range(lists.length(values))]
    for key, column in columns.items():
        for row, item in zip(rows, column, strict=True):
            row[key] = item
    return rows


def _fuzzy_columns(values: Any) -> dict[str, Any]:
    shapes = shape_names(values)
    columns = {"core": _pairs(values.core), "support": _pairs(values.support)}
    columns["shape"] = [shapes and list(shapes)] * lists.length(values)
    if values.kind == "ifn":
        columns["nu_support"] = _pairs(values.wide.support)
    for key, part in zip(("cuts", "nu_cuts"), [] if shapes else layers(values), strict=False):
        lo, hi = part.cuts(_CUT_LEVELS)
        columns[key] = np.stack([np.broadcast_to(_CUT_LEVELS, lo.T.shape), lo.T, hi.T], axis=-1).tolist()
    return columns


def _pairs(ends: tuple[Floats, Floats]) -> Any:
    return np.stack(ends, axis=-1).tolist()
