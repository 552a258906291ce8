"""Operators. Two plain numbers are computed on the spot; everything else goes to `values`."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error, Span
from fuzzylang.runtime.scope import Code
from fuzzylang.runtime.writer import MOST_PARTS, Writer
from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Expression

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler

_NUMBERS = "type({a}) is float and type({b}) is float"
# For each operator, when Python's own gives the answer, which the test leaves in `result`.
# `(result := ...) is result` is always true: it only assigns.
_PLAIN_CASES = {
    **{each: f"{_NUMBERS} and -1e308 < (result := {{a}} {each} {{b}}) < 1e308" for each in "+-*"},
    "/": _NUMBERS + " and {b} and -1e308 < (result := {a} / {b}) < 1e308",
    "^": _NUMBERS + " and 1e-30 < {a} < 1e30 and -10.0 < {b} < 10.0 and (result := {a} ** {b})",
    **{each: f"{_NUMBERS} and (result := {{a}} {each} {{b}}) is result" for each in tree.COMPARISONS},
    **dict.fromkeys(("and", "or"), "type({a}) is bool and type(result := {b}) is bool"),
    "unary -": "type({a}) is float and (result := -{a}) is result",
    "unary not": "type({a}) is bool and (result := not {a}) is result",
}


@cache
def _on_values() -> dict[str, Callable[..., Any]]:
    from fuzzylang.values import arithmetic, indexing, logic, order
    from fuzzylang.values.uncertain import construct

    return {
        "+": arithmetic.add,
        "-": arithmetic.subtract,
        "*": arithmetic.multiply,
        "/": arithmetic.divide,
        "^": arithmetic.power,
        "unary -": arithmetic.negate,
        "unary +": arithmetic.positive,
        "unary not": logic.negation,
        "and": logic.conjunction,
        "or": logic.disjunction,
        "condition": logic.condition,
        "±": construct.plus_minus,
        "[]": construct.interval,
        ":": indexing.number_range,
        **{symbol: partial(order.compare, symbol) for symbol in tree.COMPARISONS},
    }


def _apply(symbol: str, span: Span, *operands: Any) -> Any:
    checkpoint()
    try:
        return _on_values()[symbol](*operands)
    except Error as error:
        raise error.at(span) from None


def _write(symbol: str, span: Span, writer: Writer, top: int) -> None:
    """Apply an operator to `v{top}` and, unless it is unary, the variable after it."""
    a, b = f"v{top}", f"v{top + 1}"
    operands = a if symbol.startswith("unary") else f"{a}, {b}"
    general = f"{writer.bind(partial(_apply, symbol, span))}({operands})"
    if symbol in _PLAIN_CASES:
        general = f"result if {_PLAIN_CASES[symbol].format(a=a, b=b)} else {general}"
    writer.add(f"{a} = {general}")


def unary(compiler: "Compiler", node: tree.Unary, writer: Writer, top: int) -> None:
    compiler.write(node.operand, writer, top)
    _write(f"unary {node.operator}", node.span, writer, top)


def binary(compiler: "Compiler", node: tree.Binary, writer: Writer, top: int) -> None:
    compiler.write(node.left, writer, top)
    compiler.write(node.right, writer, top + 1)
    _write(node.operator, node.span, writer, top)


def interval(compiler: "Compiler", node: tree.IntervalLiteral, writer: Writer, top: int) -> None:
    binary(compiler, tree.Binary("[]", *node), writer, top)


def chain(compiler: "Compiler", node: tree.Chain, writer: Writer, top: int) -> None:
    compiler.write(node.first, writer, top)
    if len(node.links) <= MOST_PARTS:
        _links(compiler, node.links, node.span, writer, top)
        return
    pieces = []
    for start in range(0, len(node.links), MOST_PARTS):
        _links(compiler, node.links[start : start + MOST_PARTS], node.span, piece := Writer("v0"), 0)
        pieces.append(piece.closure())
    writer.add(f"for piece in {writer.bind(pieces)}: v{top} = piece(frame, v{top})")


def _links(compiler: "Compiler", links: list[tree.Link], whole: Span, writer: Writer, top: int) -> None:
    for symbol, operand, _ in links:
        span = whole._replace(end=operand.span.end)
        if symbol in ("and", "or"):
            with writer.inside(f"if v{top} is not {symbol == 'or'}:"):
                compiler.write(operand, writer, top + 1)
                _write(symbol, span, writer, top)
        else:
            compiler.write(operand, writer, top + 1)
            _write(symbol, span, writer, top)


def write_condition(compiler: "Compiler", node: Expression, writer: Writer) -> str:
    """Add the lines of an expression that must be true or false, and give the test of it."""
    compiler.write(node, writer, 0)
    return f"v0 is True or v0 is not False and {writer.bind(partial(_apply, 'condition', node.span))}(v0)"


def condition(compiler: "Compiler", node: Expression) -> Code:
    test = write_condition(compiler, node, writer := Writer())
    return writer.closure(test)
