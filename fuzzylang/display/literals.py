"""Values on one line, as literals that can be pasted back wherever the kind has one."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from fuzzylang.control import check_size, checkpoint
from fuzzylang.display.numbers import number, numbers
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue, Indices
from fuzzylang.values.lists import List
from fuzzylang.values.table import Column, FaultyColumn, take_column, values_of

GAP = "..."
MOST_ROWS = 30
_ROWS_AT_EACH_END = 10
_BLOCK = 10_000


def literal(value: Any, digits: int | None = None, *, whole: bool = False) -> str:
    """With no `digits`, exact and complete. With them, a long list shows only its ends, unless `whole`."""
    if isinstance(value, float):
        return number(value, digits)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    if value is None:
        return "missing"
    if lists.is_list(value) or isinstance(value, FaultyColumn):
        return "{" + joined(element_literals(value, digits, whole), ", ") + "}"
    if isinstance(value, ArrayValue):
        return literals(value.repeat(1), digits)[0]
    if value.kind in ("record", "table"):
        return f"{value.kind}({joined(field_literals(value, digits, whole), ', ')})"
    if value.kind == "function":
        return f"<function {value.signature}>"
    return f"<{value.kind} of {value.labels['value']} by {value.method}>"


def literals(values: List, digits: int | None = None, *, whole: bool = False) -> list[str]:
    """The literal of every element. A value with curved sides starts with `≈`."""
    texts: list[str] = []
    for block in blocks_of(values):
        if isinstance(block, ArrayValue):
            from fuzzylang.display.uncertain import uncertain_literals

            texts += uncertain_literals(block, digits)
        elif block.dtype == float:
            texts += numbers(block, digits)
        else:
            texts += [literal(item, digits, whole=whole) for item in block.tolist()]
    for row in np.flatnonzero(lists.missing_rows(values)).tolist():
        texts[row] = "missing"
    return texts


def blocks_of(values: List) -> Iterator[List]:
    """A list in parts, each small enough to convert between two looks at the clock."""
    for start in range(0, lists.length(values), _BLOCK):
        checkpoint()
        yield lists.take(values, slice(start, start + _BLOCK))


def element_literals(column: Column, digits: int | None, whole: bool = False) -> list[str]:
    """What stands between a list's braces."""
    count = lists.length(values_of(column))
    rows = None if whole or digits is None else end_rows(count)
    if rows is not None:
        column = take_column(column, rows)
    if isinstance(column, FaultyColumn):
        pairs = zip(literals(column.values, digits), column.cells.tolist(), strict=True)
        texts = [text if cell is None else literal(cell) for text, cell in pairs]
    else:
        texts = literals(column, digits, whole=whole)
    return texts if rows is None else with_gap(texts, GAP)


def field_literals(value: Any, digits: int | None, whole: bool = False) -> list[str]:
    """`name = literal` for each field of a record, or each column of a table."""
    checkpoint()
    fields = value.columns if value.kind == "table" else value
    return [f"{name_literal(name)} = {literal(fields[name], digits, whole=whole)}" for name in fields]


def name_literal(name: str) -> str:
    return name if name.isidentifier() else f"`{name}`"


def plain(value: Any, digits: int | None, *, whole: bool = False) -> str:
    """Text without its quotes, and any other value as a literal."""
    return value if isinstance(value, str) else literal(value, digits, whole=whole)


def end_rows(count: int, most: int = MOST_ROWS) -> Indices | None:
    """The first and last rows of something too long to show, or None if it is short enough."""
    return None if count <= most else np.r_[:_ROWS_AT_EACH_END, count - _ROWS_AT_EACH_END : count]


def with_gap(items: list[Any], gap: Any) -> list[Any]:
    """What was made of `end_rows`, with `gap` where the other rows would be."""
    return [*items[:_ROWS_AT_EACH_END], gap, *items[_ROWS_AT_EACH_END:]]


def joined(texts: Iterable[str], separator: str = "") -> str:
    parts = list(texts)
    check_size(sum(map(len, parts)) + len(separator) * len(parts), "this text")
    return separator.join(parts)
