"""Calls, of built-ins and of users' functions alike."""

from collections.abc import Callable
from itertools import repeat
from time import monotonic
from typing import TYPE_CHECKING, Any

from fuzzylang.control import BUDGET, OutOfTime, checkpoint
from fuzzylang.errors import Error
from fuzzylang.runtime import names
from fuzzylang.runtime.registry import BuiltIn, Shortcut
from fuzzylang.runtime.scope import UNSET, Code, Frame, find, find_function
from fuzzylang.runtime.user_function import UserFunction
from fuzzylang.runtime.writer import Writer
from fuzzylang.syntax import tree
from fuzzylang.values import drafts
from fuzzylang.values.function import NO_VALUE, Function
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


def check_arguments(callee: "BuiltIn | Choosable", node: tree.Call | tree.NamedChoice) -> None:
    """Refuse arguments that could not fit the callee, whatever their values."""
    check_names(callee, node.arguments)
    named = argument_names(node.arguments)
    try:
        callee.check_call(len(node.arguments) - len(named), named)
    except Error as error:
        raise error.at(node.span) from None


def call(
    compiler: "Compiler",
    node: tree.Call,
    writer: Writer,
    top: int,
    needs_value: bool = True,
    grows: bool = False,
) -> None:
    """A call that `grows` is a `join` or a `stack` whose result replaces its first argument."""
    function, arguments = f"v{top}", [each.value for each in node.arguments]
    name = node.callee.name if isinstance(node.callee, tree.Name) else None
    cells = writer.cells(compiler.scope.places(name)) if name else []
    if not name:
        compiler.write(node.callee, writer, top)
    if names.asks_for_help(node):
        values = [f"{writer.bind(names.topic(compiler, arguments[0]))}(frame)"]
    else:
        values = compiler.write_each(arguments, writer, top + 1, lent=True)
    site = writer.bind(_site(compiler, node, needs_value, grows))
    general = f"{function} = {site}(frame, {cells[0] if name else function}, [{', '.join(values)}])"
    builtin = compiler.registry.builtins.get(name) if name and not argument_names(node.arguments) else None
    for shortcut in builtin.shortcuts if builtin else ():
        if len(shortcut.types) == len(arguments):
            tests = [
                *map(_type_test, values, shortcut.types, repeat(writer)),
                *(f"{x} is UNSET" for x in cells),
            ]
            quick = f"{writer.bind(shortcut.function)}({', '.join(values)})"
            writer.add(
                f"try: {function} = {quick} if {' and '.join(tests)} else None",
                f"except {writer.bind(Shortcut.DECLINES)}: {function} = None",
            )
            general = f"if {function} is None: {general}"
    writer.add(general)


def _type_test(value: str, wanted: type | frozenset[type], writer: Writer) -> str:
    return f"{value}.__class__ {'in' if isinstance(wanted, frozenset) else 'is'} {writer.bind(wanted)}"


def _site(
    compiler: "Compiler", node: tree.Call, needs_value: bool, grows: bool
) -> Callable[[Frame, Any, list[Any]], Any]:
    resolve, span = _resolver(compiler, node.callee), node.span
    # The last function called from here, and the checked call. One tuple, since threads share this closure.
    prepared: tuple[Any, Callable[[list[Any]], Any]] = (object(), list)

    def run(frame: Frame, callee: Any, values: list[Any]) -> Any:
        nonlocal prepared
        function, invoke = prepared
        try:
            if callee is not function and (callee := resolve(frame, callee)) is not function:
                prepared = _, invoke = callee, _prepared(callee, node, grows)
            result = invoke(values)
        except Error as error:
            raise error.at(span) from None
        if result is NO_VALUE and needs_value:
            hint = "a function gives one with `return`" if type(callee) is UserFunction else None
            raise Error(f"`{callee.name}` gives no value", hint or "call it on a line of its own", span)
        return result

    return run


def _prepared(callee: BuiltIn | UserFunction, node: tree.Call, grows: bool) -> Callable[[list[Any]], Any]:
    """From the arguments, of which some may be drafts, to the result."""
    check_names(callee, node.arguments)
    texts = tuple(each.span.text for each in node.arguments if not each.name)
    named, span = argument_names(node.arguments), node.span
    if isinstance(callee, UserFunction):
        return callee.prepare(len(texts), named, span)
    invoke = callee.prepare(texts, named, span.source)
    grown = drafts.GROWING.get(callee.name) if grows else None

    def call_builtin(values: list[Any]) -> Any:
        if budget := BUDGET.get():  # `now_at` and `checkpoint`, without the cost of two calls
            budget.place = span
            if monotonic() > budget.deadline:
                raise OutOfTime
        if grown and (draft := grown(*values)) is not None:
            return draft
        return invoke(list(map(drafts.settled, values)))

    return call_builtin


def _resolver(compiler: "Compiler", node: tree.Expression) -> Callable[[Frame, Any], Any]:
    """From the callee's value, or a name's innermost one, to the function to call."""
    if not isinstance(node, tree.Name):
        return lambda _, value: _as_function(value, node)
    scope, registry = compiler.scope, compiler.registry
    places, name = scope.places(node.name), node.name

    def resolve(frame: Frame, _: Any) -> Any:
        function = find_function(frame, places)
        if function is not UNSET or (function := registry.builtins.get(name)):
            return function
        value = find(frame, places)
        if value is not UNSET or (value := names.CONSTANTS.get(name, UNSET)) is not UNSET:
            raise _no_function(value, node)
        known = [each for each, value in scope.variables(frame).items() if isinstance(value, Function)]
        raise names.unknown_name(node, "function", known, registry)

    return resolve


def _as_function(value: Any, node: tree.Expression) -> Function:
    if not isinstance(value, Function):
        raise _no_function(value, node)
    return value


def _no_function(value: Any, node: tree.Expression) -> Error:
    hint = f"to index, write `{node.span.text}[...]`; to multiply, `{node.span.text} * (...)`"
    return Error(f"`{node.span.text}` is {describe(value)}, not a function", hint, node.span)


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
