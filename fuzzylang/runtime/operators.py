"""Operators. Two plain numbers are computed on the spot; everything else goes to `values`."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error, Span
from fuzzylang.runtime.scope import Code
from fuzzylang.runtime.writer import MOST_PARTS, Operand, Writer
from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Expression

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler

_NUMBERS = "{a.is_float} and {b.is_float} and "
_IN_RANGE = "(result := {a.quick} {symbol} {b.quick}) < 1e308 and result > -1e308"
_MODERATE = "1e-30 < {a.quick} < 1e30 and -10.0 < {b.quick} < 10.0"
# For each operator, when Python's own gives the answer, which the test leaves in `result`.
# `(result := ...) is result` is always true: it only assigns.
_PLAIN_CASES = {
    **dict.fromkeys("+-*", _NUMBERS + _IN_RANGE),
    "/": _NUMBERS + "{b.quick} != 0.0 and " + _IN_RANGE,
    "^": _NUMBERS + _MODERATE + " and (result := {a.quick} ** {b.quick})",
    **dict.fromkeys(tree.COMPARISONS, _NUMBERS + "(result := {a.quick} {symbol} {b.quick}) is result"),
    **dict.fromkeys(("and", "or"), "type({a.sure}) is bool and type(result := {b.sure}) is bool"),
    "unary -": "{a.is_float} and (result := -{a.quick}) is result",
    "unary not": "type({a.sure}) is bool and (result := not {a.sure}) is result",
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


def _write(symbol: str, span: Span, writer: Writer, top: int, a: Operand, b: Operand | None = None) -> None:
    general = f"{writer.bind(partial(_apply, symbol, span))}({f'{a.sure}, {b.sure}' if b else a.sure})"
    if symbol in _PLAIN_CASES:
        general = f"result if {_PLAIN_CASES[symbol].format(a=a, b=b, symbol=symbol)} else {general}"
    writer.add(f"v{top} = {general}")


def _left(compiler: "Compiler", node: Expression, right: Expression, writer: Writer, top: int) -> Operand:
    """It is read first, so it may wait for its operator's line only if the right operand does."""
    if isinstance(right, (tree.Name, tree.Constant)):
        return compiler.operand(node, writer, top)
    compiler.write(node, writer, top)
    return Operand.written(top)


def unary(compiler: "Compiler", node: tree.Unary, writer: Writer, top: int) -> None:
    compiler.write(node.operand, writer, top)
    _write(f"unary {node.operator}", node.span, writer, top, Operand.written(top))


def binary(compiler: "Compiler", node: tree.Binary, writer: Writer, top: int) -> None:
    left = _left(compiler, node.left, node.right, writer, top)
    _write(node.operator, node.span, writer, top, left, compiler.operand(node.right, writer, top + 1))


def interval(compiler: "Compiler", node: tree.IntervalLiteral, writer: Writer, top: int) -> None:
    binary(compiler, tree.Binary("[]", *node), writer, top)


def chain(compiler: "Compiler", node: tree.Chain, writer: Writer, top: int) -> None:
    (symbol, operand, _), *links = node.links
    if symbol in ("and", "or"):
        compiler.write(node.first, writer, top)
        links = node.links
    else:
        binary(compiler, tree.Binary(symbol, node.first, operand, _up_to(operand, node.span)), writer, top)
    if len(links) <= MOST_PARTS:
        _links(compiler, links, node.span, writer, top)
        return
    pieces = []
    for start in range(0, len(links), MOST_PARTS):
        checkpoint()
        _links(compiler, links[start : start + MOST_PARTS], node.span, piece := Writer("v0"), 0)
        pieces.append(piece.closure())
    writer.add(f"for piece in {writer.bind(pieces)}: checkpoint(); v{top} = piece(frame, v{top})")


def _links(compiler: "Compiler", links: list[tree.Link], whole: Span, writer: Writer, top: int) -> None:
    for symbol, operand, _ in links:
        span, left = _up_to(operand, whole), Operand.written(top)
        if symbol in ("and", "or"):
            with writer.inside(f"if v{top} is not {symbol == 'or'}:"):
                compiler.write(operand, writer, top + 1)
                _write(symbol, span, writer, top, left, Operand.written(top + 1))
        else:
            _write(symbol, span, writer, top, left, compiler.operand(operand, writer, top + 1))


def _up_to(operand: Expression, whole: Span) -> Span:
    return Span(whole.source, whole.start, operand.span.end)


def write_condition(compiler: "Compiler", node: Expression, writer: Writer) -> str:
    """Add the lines of an expression that must be true or false, and give the test of it."""
    compiler.write(node, writer, 0)
    return f"v0 is True or v0 is not False and {writer.bind(partial(_apply, 'condition', node.span))}(v0)"


def condition(compiler: "Compiler", node: Expression) -> Code:
    test = write_condition(compiler, node, writer := Writer())
    return writer.closure(test)
