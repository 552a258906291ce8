"""`assert`, which on failure shows the values that it compared."""

from typing import TYPE_CHECKING, Any

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.runtime import operators
from fuzzylang.runtime.scope import Code, Frame
from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Expression
from fuzzylang.values import lists

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler


def assertion(compiler: "Compiler", node: tree.Assert) -> Code:
    message = compiler.expression(node.message) if node.message else None
    checks = [_check(compiler, part, message) for part in tree.conjuncts(node.condition)]

    def run(frame: Frame) -> None:
        for check in checks:
            check(frame)

    return run


def _check(compiler: "Compiler", node: Expression, message: Code | None) -> Code:
    compared = [each for each in _compared(node) if not isinstance(each, tree.Constant)]
    # The values are noted as they pass: computing them again could draw other random numbers.
    slots = [compiler.scope.new_slot() for _ in compared]
    noted = {
        id(each): _noting(compiler.expression(each), slot) for each, slot in zip(compared, slots, strict=True)
    }
    holds = operators.condition(compiler.inside(compiler.scope, noted), node)
    literal = compiler.registry.literal

    def run(frame: Frame) -> None:
        if holds(frame):
            return
        values = [(each.span.text, frame[slot]) for each, slot in zip(compared, slots, strict=True)]
        shown = [f"`{text}` is {literal(value)}" for text, value in values if literal(value) != text]
        said = message(frame) if message else ""
        said = said if isinstance(said, str) else literal(said)
        hint = "\n".join([*shown, *_largest_gap([value for _, value in values])])
        raise Error(f"assertion failed: {said}" if said else "assertion failed", hint or None, node.span)

    return run


def _noting(code: Code, slot: int) -> Code:
    def run(frame: Frame) -> Any:
        frame[slot] = value = code(frame)
        return value

    return run


def _compared(node: Expression) -> list[Expression]:
    match tree.ungrouped(node):
        case tree.Unary("not", inner) | tree.Call(tree.Name("all" | "any"), [tree.Argument(None, inner)]):
            return _compared(inner)
        case tree.Chain(_, [tree.Link("or"), *_]) as either:
            return [each for part in either.operands for each in _compared(part)]
        case tree.Binary(_, left, right):
            return [left, right]
        case tree.Call(_, arguments):
            return [argument.value for argument in arguments[:2]]
    return []


def _largest_gap(values: list[Any]) -> list[str]:
    """Where two lists of numbers differ most, since a long list is not shown whole."""
    if len(values) != 2 or not all(isinstance(each, np.ndarray) and each.dtype == float for each in values):
        return []
    if lists.length(values[0]) != lists.length(values[1]) or lists.length(values[0]) < 2:
        return []
    gaps = np.nan_to_num(np.abs(values[0] / 2 - values[1] / 2))
    row = int(gaps.argmax())
    pair = f"{float(values[0][row])!r} and {float(values[1][row])!r}"
    return [f"they differ most in row {row + 1}: {pair}"] if gaps[row] else []
