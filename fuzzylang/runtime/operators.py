"""Operators. Two plain numbers are computed on the spot; everything else goes to `values`."""

import math
import operator
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error, Span
from fuzzylang.runtime.scope import Code, Frame
from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Expression

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler

_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    **_COMPARISONS,
}
_UNARY: dict[str, tuple[type, Callable[[Any], Any]]] = {
    "-": (float, operator.neg),
    "+": (float, operator.pos),
    "not": (bool, operator.not_),
}
# A longer chain is run by a loop, so that it takes no stack.
_MOST_NESTED_LINKS = 4


@cache
def _on_values() -> dict[str, Callable[..., Any]]:
    from fuzzylang.values import arithmetic, construct, indexing, logic, order

    return {
        "+": arithmetic.add,
        "-": arithmetic.subtract,
        "*": arithmetic.multiply,
        "/": arithmetic.divide,
        "^": arithmetic.power,
        "unary -": arithmetic.negate,
        "unary +": partial(arithmetic.add, 0.0),
        "unary not": logic.negation,
        "and": logic.conjunction,
        "or": logic.disjunction,
        "condition": logic.condition,
        "±": construct.plus_minus,
        "[]": construct.interval,
        ":": indexing.number_range,
        **{symbol: partial(order.compare, symbol) for symbol in _COMPARISONS},
    }


def apply(symbol: str, span: Span, *operands: Any) -> Any:
    checkpoint()
    try:
        return _on_values()[symbol](*operands)
    except Error as error:
        raise error.at(span) from None


def unary(compiler: "Compiler", node: tree.Unary) -> Code:
    operand, symbol = compiler.expression(node.operand), f"unary {node.operator}"
    plain_type, on_plain = _UNARY[node.operator]

    def run(frame: Frame) -> Any:
        value = operand(frame)
        return on_plain(value) if type(value) is plain_type else apply(symbol, node.span, value)

    return run


def interval(compiler: "Compiler", node: tree.IntervalLiteral) -> Code:
    return _general("[]", compiler.expression(node.lo), compiler.expression(node.hi), node.span)


def binary(compiler: "Compiler", node: tree.Binary) -> Code:
    left = compiler.expression(node.left)
    if node.operator not in ON_NUMBERS:
        return _general(node.operator, left, compiler.expression(node.right), node.span)
    return _numeric(compiler, node.operator, left, _slot(compiler, node.left), node.right, node.span)


def chain(compiler: "Compiler", node: tree.Chain) -> Code:
    source, start, _ = node.span
    code, slot = compiler.expression(node.first), _slot(compiler, node.first)
    steps = [(symbol, operand, Span(source, start, operand.span.end)) for symbol, operand, _ in node.links]
    if steps[0][0] in ("and", "or"):
        return _logical(steps[0][0], code, [(compiler.expression(each), span) for _, each, span in steps])
    if len(steps) > _MOST_NESTED_LINKS:
        return _long_chain(code, [(symbol, compiler.expression(each), span) for symbol, each, span in steps])
    for symbol, operand, span in steps:
        code, slot = _numeric(compiler, symbol, code, slot, operand, span), 0
    return code


def _slot(compiler: "Compiler", node: Expression) -> int:
    if isinstance(node, tree.Name) and id(node) not in compiler.given:
        return compiler.scope.slot(node.name)
    return 0


def _general(symbol: str, left: Code, right: Code, span: Span) -> Code:
    return lambda frame: apply(symbol, span, left(frame), right(frame))


def _numeric(
    compiler: "Compiler", symbol: str, left: Code, left_slot: int, node: Expression, span: Span
) -> Code:
    """The hot path of every loop: a variable or a constant is read here, to save a call."""
    on_numbers, right, right_slot = ON_NUMBERS[symbol], compiler.expression(node), _slot(compiler, node)
    constant = node.value if isinstance(node, tree.Constant) else None

    def run(frame: Frame) -> Any:
        a = frame[left_slot] if left_slot else left(frame)
        b = frame[right_slot] if right_slot else constant or right(frame)
        if type(a) is float and type(b) is float:
            try:
                result = on_numbers(a, b)
                if not result - result:  # finite
                    return result
            except (ArithmeticError, ValueError):
                pass
        return apply(symbol, span, left(frame) if left_slot else a, right(frame) if right_slot else b)

    return run


def _long_chain(first: Code, steps: list[tuple[str, Code, Span]]) -> Code:
    def run(frame: Frame) -> Any:
        checkpoint()
        a = first(frame)
        for symbol, operand, span in steps:
            b = operand(frame)
            result = ON_NUMBERS[symbol](a, b) if type(a) is float and type(b) is float and b else math.nan
            a = apply(symbol, span, a, b) if result - result else result
        return a

    return run


def _logical(symbol: str, first: Code, steps: list[tuple[Code, Span]]) -> Code:
    decisive = symbol == "or"

    def run(frame: Frame) -> Any:
        a = first(frame)
        for operand, span in steps:
            if a is decisive:
                break
            b = operand(frame)
            a = b if type(a) is bool and type(b) is bool else apply(symbol, span, a, b)
        return a

    return run


def condition(compiler: "Compiler", node: Expression) -> Code:
    """An expression that must be true or false."""
    code = compiler.expression(node)

    def run(frame: Frame) -> Any:
        value = code(frame)
        return value if type(value) is bool else apply("condition", node.span, value)

    return run
