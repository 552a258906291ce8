"""How the terms of a model depend on rows other than their own, which decides what new rows mean to them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from fuzzylang.runtime.snapshot import Snapshot
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import references
from fuzzylang.syntax.tree import Expression
from fuzzylang.values import lists
from fuzzylang.values.kinds import NUMERIC_KINDS, kind_of
from fuzzylang.values.table import Table
from fuzzylang.values.uncertain import sets

_WINDOW = 100
_ROW_BY_ROW = (tree.Name, tree.Field, tree.Constant, tree.Group, tree.Unary, tree.Chain, tree.Link)
_LITERALS = (tree.IntervalLiteral, tree.SpreadLiteral)


def summaries(
    nodes: Sequence[Expression], coefficients: tuple[str, ...], snapshot: Snapshot
) -> Iterator[Expression]:
    """The parts of the terms that might make one value of many rows, whatever the coefficients are."""
    everything = list(tree.walk(list(nodes)))
    loops = [each for each in everything if isinstance(each, tree.Comprehension)]
    varying = {*coefficients, *(each.variable.name for each in loops)}
    counted_out = {id(each) for each in tree.walk([loop.source for loop in loops])}  # as in `1:len(x)`
    for node in everything:
        if not isinstance(node, tree.Call | tree.Index) or id(node) in counted_out:
            continue
        name = node.callee.name if isinstance(node, tree.Call) and isinstance(node.callee, tree.Name) else ""
        builtin = None if name in snapshot.scopes[0]["callees"] else snapshot.registry.builtins.get(name)
        if (not builtin or builtin.summarises) and varying.isdisjoint(_names_in(node)):
            yield node


def _names_in(node: Any) -> set[str]:
    return {each.name.name for each in references(node)}


def follows_rows(
    node: Expression, whole: Any, inputs: Table, evaluate: Callable[[Table], Any], snapshot: Snapshot
) -> bool:
    """Whether a term, whose value is `whole`, gives the same for the first and the last rows on their own.

    `evaluate` gives None where it fails.
    """
    count = len(inputs)
    size = min(count // 2, _WINDOW)
    plain = all(
        isinstance(each, _ROW_BY_ROW + _LITERALS) or (isinstance(each, tree.Binary) and each.operator != ":")
        for each in tree.walk(node)
    )
    if plain or not size or not lists.is_list(whole) or lists.length(whole) != count:
        return True
    # A running total starts again with the new rows, and so does a lag, which soon catches up.
    runs_on = "cumsum" in _names_in([node, snapshot.definitions])
    for start, skipped in [(0, 0)] if runs_on else [(0, 0), (count - size, size // 2)]:
        part = evaluate(inputs.take(slice(start, start + size)))
        if not lists.is_list(part) or lists.length(part) != size:
            return False
        expected = lists.take(whole, slice(start + skipped, start + size))
        if _differ(expected, lists.take(part, slice(skipped, None))):
            return False
    return True


def _differ(a: Any, b: Any) -> bool:
    """In a row that both have."""
    both = ~(lists.missing_rows(a) | lists.missing_rows(b))
    a, b = lists.take(a, both), lists.take(b, both)
    if not {kind_of(a), kind_of(b)} <= NUMERIC_KINDS:
        return lists.elements(a) != lists.elements(b)
    with np.errstate(all="ignore"):
        return bool(both.any() and not sets.close(a, b, 0.0, 1e-6).all())
