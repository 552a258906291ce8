"""The choice of a t-norm or a method, by its name or by text, and `under`."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from fuzzylang.errors import Error, Source, choices_hint, did_you_mean
from fuzzylang.runtime.call_sites import argument_names, check_arguments
from fuzzylang.runtime.registry import Choosable, Registry, Space
from fuzzylang.runtime.scope import UNSET, Code, Frame, Scope, find_function
from fuzzylang.syntax import tree
from fuzzylang.syntax.parser import parse_expression
from fuzzylang.values.kinds import describe

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler
    from fuzzylang.runtime.requests import Choice
    from fuzzylang.values.tnorms import TNorm

_NOUNS: dict[Space, str] = {
    "tnorm": "t-norm",
    "regress": "regression method",
    "forecast": "forecasting method",
}


def declared(node: tree.NamedChoice, space: Space, registry: Registry) -> Choosable:
    """What the node names, once its options are known to exist."""
    known, (name, span) = registry.choices(space), node.name
    if name not in known:
        others = [f"it is a {noun}" for other, noun in _NOUNS.items() if name in registry.choices(other)]
        hint = others[0] if others else did_you_mean(name, known)
        listed = f"{choices_hint(name, known, 'choices', most=20)}; for a variable's text, write `({name})`"
        raise Error(f"no {_NOUNS[space]} named `{name}`", hint or listed, span)
    check_arguments(known[name], node)
    return known[name]


def choice(compiler: "Compiler", node: tree.ChoiceNode, space: Space) -> Callable[[Frame], "Choice"]:
    from fuzzylang.runtime.requests import Choice

    if isinstance(node, tree.ComputedChoice):
        return _computed(compiler, node, space)
    declaration, named = declared(node, space, compiler.registry), argument_names(node.arguments)
    arguments = [compiler.expression(each.value) for each in node.arguments]
    count = len(arguments) - len(named)

    def run(frame: Frame) -> Choice:
        values = [argument(frame) for argument in arguments]
        try:
            options = declaration.options(values[:count], dict(zip(named, values[count:], strict=True)))
        except Error as error:
            raise error.at(node.span) from None
        return Choice(node.name.name, options, node.span)

    return run


def _computed(compiler: "Compiler", node: tree.ComputedChoice, space: Space) -> Callable[[Frame], "Choice"]:
    code, noun = compiler.expression(node.text), _NOUNS[space]

    def run(frame: Frame) -> "Choice":
        text = code(frame)
        if not isinstance(text, str):
            hint = "leave out the parentheses to name one directly"
            raise Error(f"a {noun} in parentheses must be text, not {describe(text)}", hint, node.span)
        try:
            named = _read_choice(text, noun)
            # Its options are constants: the text sees no variable.
            inner = compiler.inside(Scope())
            return choice(inner, named, space)(inner.scope.frame())._replace(span=node.span)
        except Error as error:
            raise Error(error.message, error.hint, node.span) from None

    return run


@lru_cache(maxsize=64)
def _read_choice(text: str, noun: str) -> tree.NamedChoice:
    node = parse_expression(Source(text)) if text.strip() else None
    if isinstance(node, tree.Name):
        return tree.NamedChoice(node, [], node.span)
    if isinstance(node, tree.Call) and isinstance(node.callee, tree.Name):
        inner = [each for argument in node.arguments for each in tree.walk(argument.value)]
        if not any(isinstance(each, tree.Name) for each in inner):
            return tree.NamedChoice(node.callee, node.arguments, node.span)
    raise Error(f'"{text[:60]}" does not name a {noun}', "give its name, with any options as constants")


def tnorm(compiler: "Compiler", node: tree.ChoiceNode) -> Callable[[Frame], "TNorm"]:
    chosen, known = choice(compiler, node, "tnorm"), compiler.registry.choices("tnorm")

    def run(frame: Frame) -> Any:
        name, options, _ = chosen(frame)
        try:
            return known[name].function(**options)
        except Error as error:
            raise error.at(node.span) from None

    return run


def under(compiler: "Compiler", node: tree.Under, body: Code) -> Code:
    from fuzzylang.values.tnorms import TNORM

    chosen, callees = tnorm(compiler, node.tnorm), idle_callees(node, compiler.registry)
    places = [compiler.scope.places(name) for name in callees or ()]

    def run(frame: Frame) -> Any:
        if callees is not None and all(find_function(frame, each) is UNSET for each in places):
            raise idle_under(node)
        token = TNORM.set(chosen(frame))
        try:
            return body(frame)
        finally:
            TNORM.reset(token)

    return run


def idle_callees(node: tree.Under, registry: Registry) -> list[str] | None:
    """None if the expression may do arithmetic. Otherwise it does none, unless a user hides one of these."""
    callees = []
    for each in tree.walk(node.body):
        match each:
            case tree.Chain(_, [tree.Link("+" | "-" | "*" | "/"), *_]) | tree.Binary("^") | tree.Regress():
                return None
            case tree.Forecast() | tree.Unary("-", tree.Name() | tree.Group() | tree.Call() | tree.Field()):
                return None
            case tree.Call(callee):
                builtin = registry.builtins.get(callee.name) if isinstance(callee, tree.Name) else None
                if builtin is None or builtin.does_arithmetic:
                    return None
                callees.append(builtin.name)
    return callees


def idle_under(node: tree.Under) -> Error:
    hint = "it never recomputes a variable; put it after the expression that does the arithmetic"
    return Error("`under` has no effect here, since there is no arithmetic before it", hint, node.span)
