"""The `--json` format: every value in full precision, as plain JSON."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.display.literals import blocks_of
from fuzzylang.display.outputs import Printed
from fuzzylang.display.uncertain import by_shape, layers, shape_names
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue, Floats
from fuzzylang.values.lists import List
from fuzzylang.values.table import FaultyColumn

_CUT_LEVELS = np.arange(21) / 20
_CUTS = "[" + ", ".join(f"[{level}, %s, %s]" for level in _CUT_LEVELS.tolist()) + "]"
_PAIR = "[%s, %s]"
_encode = json.JSONEncoder(allow_nan=False, check_circular=False).encode


def to_json(value: Any) -> str:
    """One line, in ASCII so that it is the same on a console of any encoding."""
    if value is None or isinstance(value, float | bool | str):
        return _encode(value)
    checkpoint()
    if lists.is_list(value):
        return _array(map(_elements, blocks_of(value)))
    if isinstance(value, ArrayValue):
        return _elements(value.repeat(1))
    if isinstance(value, Printed):
        return to_json(value.values[0]) if len(value.values) == 1 else _array(map(to_json, value.values))
    if isinstance(value, FaultyColumn):
        return _array(map(_elements_or_cells, blocks_of(value.values), blocks_of(value.cells)))
    if value.kind == "record":
        return _object({name: to_json(value[name]) for name in value})
    if value.kind == "table":
        fields = {"columns": _object({name: to_json(each) for name, each in value.columns.items()})}
    elif value.kind == "function":
        fields = {"name": _encode(value.name), "signature": _encode(value.signature)}
    else:
        fields = {name: to_json(value.field(name)) for name in value.field_names}
    return _object({"type": _encode(value.kind), **fields})


def _array(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _object(fields: dict[str, str]) -> str:
    return "{" + ", ".join(f"{_encode(name)}: {text}" for name, text in fields.items()) + "}"


def _elements_or_cells(values: List, cells: List) -> str:
    pairs = zip(lists.elements(values), lists.elements(cells), strict=True)
    return _elements(lists.objects([item if cell is None else cell for item, cell in pairs]))


def _elements(values: List) -> str:
    """What stands between the brackets."""
    if isinstance(values, np.ndarray):
        items = lists.elements(values)
        if set(map(type, items)) <= {float, bool, str, type(None)}:
            return _encode(items)[1:-1]
        return ", ".join(map(to_json, items))
    present = ~values.missing
    known = lists.take(values, present)
    rows = np.full(len(present), "null", dtype=object)
    if present.any():
        rows[present] = (
            by_shape(known, _alike_rows) if values.kind in ("fuzzy", "ifn") else _alike_rows(known)
        )
    return ", ".join(rows.tolist())


def _alike_rows(values: Any) -> list[str]:
    """Each row's numbers go into one template, which is several times quicker than a dict for each."""
    fields = {"type": _encode(values.kind)}
    columns: list[list[str]] = []
    for name, template, numbers in _parts(values):
        fields[name] = template
        columns += map(_texts, numbers)
    return list(map(_object(fields).__mod__, zip(*columns, strict=True)))


def _parts(values: Any) -> Iterator[tuple[str, str, Iterable[Floats]]]:
    """Each field's name, its template, and the columns that fill it."""
    if values.kind not in ("fuzzy", "ifn"):
        for name in ("possibility", "necessity") if values.kind == "degree" else ("lo", "hi"):
            yield name, "%s", [getattr(values, name)]
        return
    shapes = shape_names(values)
    yield "core", _PAIR, values.core
    yield "support", _PAIR, values.support
    yield "shape", _encode(shapes), []
    if values.kind == "ifn":
        yield "nu_support", _PAIR, values.wide.support
    for name, layer in zip(("cuts", "nu_cuts"), [] if shapes else layers(values), strict=False):
        yield name, _CUTS, (end for cut in zip(*layer.cuts(_CUT_LEVELS), strict=True) for end in cut)


def _texts(numbers: Floats) -> list[str]:
    checkpoint()
    return _encode(numbers.tolist())[1:-1].split(", ")
