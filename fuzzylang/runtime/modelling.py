"""The `regress` and `forecast` statements: evaluates their clauses, and hands the library a request."""

from collections.abc import Callable
from typing import Any, TypeVar

from fuzzylang.control import now_at, setting
from fuzzylang.errors import Error, Span
from fuzzylang.runtime import choices
from fuzzylang.runtime.columns import ColumnScope, Rows
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.formula import Formula
from fuzzylang.runtime.requests import ForecastRequest, Operand, RegressionRequest, RightSide
from fuzzylang.runtime.scope import Code, Frame
from fuzzylang.syntax import tree
from fuzzylang.values.kinds import describe
from fuzzylang.values.tnorms import TNORM, TNorm

T = TypeVar("T")


def regress(compiler: Compiler, node: tree.Regress) -> Code:
    coefficients = {each.name.name: each for each in node.coefficients}
    scope = ColumnScope(compiler, node, [node.response, node.terms], list(coefficients))
    response = scope.compiler.expression(node.response)
    starts = {name: compiler.expression(each.default) for name, each in coefficients.items() if each.default}
    method = node.method and choices.choice(compiler, node.method, "regress")
    tnorm = node.tnorm and choices.tnorm(compiler, node.tnorm)

    def run(frame: Frame) -> Any:
        chosen_method, chosen_tnorm = method(frame) if method else None, tnorm(frame) if tnorm else None
        with setting(TNORM, chosen_tnorm or TNORM.get()):
            rows = scope.rows(frame)

        def read_response(under: TNorm) -> Operand:
            with setting(TNORM, under):
                return _back_at(node.span, rows.operand(response, node.response.span, "the response"))

        def read_right_side(under: TNorm, count: int) -> RightSide:
            return _back_at(node.span, _right_side(node, rows, under, count))

        request = RegressionRequest(
            read_response,
            read_right_side,
            node.intercept,
            {name: starts[name](frame) if name in starts else None for name in coefficients},
            rows.kept,
            chosen_method,
            chosen_tnorm,
            node.tnorm.span if node.tnorm else None,
        )
        return _answer(compiler.registry.regress, request, node.span)

    return run


def _right_side(node: tree.Regress, rows: Rows, tnorm: TNorm, count: int) -> RightSide:
    coefficients = tuple(each.name.name for each in node.coefficients)
    with rows.excusing_dropped():
        formula, inputs, values = Formula.capture(node.terms, coefficients, tnorm, rows.surroundings(count))
    pairs = zip(values, node.terms, strict=False)
    terms = (rows.checked(value, term.span, "a term", count) for value, term in pairs)
    return RightSide(formula, inputs, tuple(terms))


def forecast(compiler: Compiler, node: tree.Forecast) -> Code:
    operands = {"the series": node.series, "`along`": node.along, "`by`": node.by}
    scope = ColumnScope(compiler, node, list(operands.values()))
    codes = {what: (scope.compiler.expression(each), each.span) for what, each in operands.items() if each}
    steps = _steps(compiler, node.ahead) if node.ahead else lambda _: 1
    method = node.method and choices.choice(compiler, node.method, "forecast")
    tnorm = node.tnorm and choices.tnorm(compiler, node.tnorm)

    def run(frame: Frame) -> Any:
        chosen_method = method(frame) if method else None
        with setting(TNORM, tnorm(frame) if tnorm else TNORM.get()):
            rows = scope.rows(frame)
            read = {what: rows.operand(code, span, what) for what, (code, span) in codes.items()}
        series, time, group = read["the series"], read.get("`along`"), read.get("`by`")
        table = rows.named_table() if rows.table is None else rows.table
        request = ForecastRequest(series, table, rows.kept, time, group, steps(frame), chosen_method)
        return _answer(compiler.registry.forecast, request, node.span)

    return run


def _steps(compiler: Compiler, node: tree.Expression) -> Code:
    code = compiler.expression(node)

    def run(frame: Frame) -> int:
        steps = code(frame)
        if not (isinstance(steps, float) and steps.is_integer() and steps >= 1):
            found = f"{steps:.15g}" if isinstance(steps, float) else describe(steps)
            message = f"`ahead` must be a whole number from 1 up, not {found}"
            raise Error(message, "write `ahead 3`", node.span)
        return int(steps)

    return run


def _back_at(span: Span, value: T) -> T:
    """Point what follows at the whole statement again, not at the last call inside it."""
    now_at(span)
    return value


def _answer(library: Callable[[Any], Any], request: Any, span: Span) -> Any:
    try:
        return library(_back_at(span, request))
    except Error as error:
        raise error.at(span) from None
