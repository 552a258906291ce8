"""Calls, of built-ins and of users' functions alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fuzzylang.control import BUDGET, checkpoint
from fuzzylang.errors import Error
from fuzzylang.runtime import names
from fuzzylang.runtime.calls import NO_VALUE, BuiltIn
from fuzzylang.runtime.scope import UNSET, Code, Frame, find, find_function
from fuzzylang.runtime.user_function import UserFunction
from fuzzylang.syntax import tree
from fuzzylang.values.function import Function
from fuzzylang.values.kinds import describe

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler
    from fuzzylang.runtime.registry import Choosable


def argument_names(arguments: list[tree.Argument]) -> tuple[str, ...]:
    return tuple(each.name.name for each in arguments if each.name)


def check_names(callee: "BuiltIn | UserFunction | Choosable", arguments: list[tree.Argument]) -> None:
    """Refuse a named argument that the callee lacks, pointing at the name."""
    for name, span in (each.name for each in arguments if each.name):
        try:
            callee.check_name(name)
        except Error as error:
            raise error.at(span) from None


def call(compiler: "Compiler", node: tree.Call, needs_value: bool = True) -> Code:
    callee = _callee(compiler, node.callee)
    read = names.topic if names.asks_for_help(node) else type(compiler).expression
    arguments = [read(compiler, each.value) for each in node.arguments]
    named, span = argument_names(node.arguments), node.span
    texts = tuple(each.span.text for each in node.arguments if not each.name)
    # The last function called from here, and the checked call. One tuple, since threads share this closure.
    prepared: tuple[Any, Callable[[list[Any]], Any]] = (None, list)

    def run(frame: Frame) -> Any:
        nonlocal prepared
        function, (known, invoke) = callee(frame), prepared
        values = [argument(frame) for argument in arguments]
        if budget := BUDGET.get():
            budget.place = span
        try:
            if function is not known:
                check_names(function, node.arguments)
                invoke = function.prepare(texts, named, span.source)
                prepared = function, invoke
            result = invoke(values)
        except Error as error:
            raise error.at(span) from None
        if type(result) is not float:
            checkpoint()
            if result is NO_VALUE and needs_value:
                hint = "a function gives one with `return`" if type(function) is UserFunction else None
                raise Error(f"`{function.name}` gives no value", hint or "call it on a line of its own", span)
        return result

    return run


def _callee(compiler: "Compiler", node: tree.Expression) -> Code:
    if not isinstance(node, tree.Name):
        code = compiler.expression(node)
        return lambda frame: _function(code(frame), node)
    scope, registry = compiler.scope, compiler.registry
    places, name = scope.places(node.name), node.name

    def read(frame: Frame) -> Any:
        function = find_function(frame, places)
        if function is UNSET:
            function = registry.builtins.get(name, UNSET)
        if function is not UNSET:
            return function
        if (value := find(frame, places)) is not UNSET or name in names.CONSTANTS:
            _function(names.CONSTANTS[name] if value is UNSET else value, node)
        known = [each for each, value in scope.variables(frame).items() if isinstance(value, Function)]
        raise names.unknown_name(node, "function", known, registry)

    return read


def _function(value: Any, node: tree.Expression) -> Function:
    if not isinstance(value, Function):
        hint = f"to index, write `{node.span.text}[...]`; to multiply, `{node.span.text} * (...)`"
        raise Error(f"`{node.span.text}` is {describe(value)}, not a function", hint, node.span)
    return value


def spread_literal(compiler: "Compiler", node: tree.SpreadLiteral) -> Code:
    center = compiler.expression(node.center)
    groups = [[compiler.expression(spread) for spread in group] for group in node.groups]
    options = [compiler.expression(each.value) for each in node.options]
    constructor = compiler.registry.builtins[node.kind]
    check_names(constructor, node.options)
    try:
        invoke = constructor.prepare(("",) * (1 + 2 * len(groups)), argument_names(node.options))
    except Error as error:
        raise error.at(node.span) from None

    def run(frame: Frame) -> Any:
        checkpoint()
        values = [center(frame)]
        for group in groups:
            spreads = [spread(frame) for spread in group]
            values += [spreads[0], spreads[-1]]
        values += [option(frame) for option in options]
        try:
            return invoke(values)
        except Error as error:
            raise error.at(node.span) from None

    return run
