"""Reads a list of arguments as a call, as a literal with spreads, or as a function's parameters."""

from collections.abc import Iterable
from typing import Any

from fuzzylang.errors import Error, Span
from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Argument, Expression

_SPREAD_FORMS = {
    "fuzzy": (1, "`fuzzy(center; spread)` or `fuzzy(center; left, right)`"),
    "ifn": (2, "`ifn(center; spread; nu_spread)` or `ifn(center; left, right; nu_left, nu_right)`"),
}


def call(callee: Expression, groups: list[list[Argument]], span: Span) -> tree.Call | tree.SpreadLiteral:
    is_arithmetic = isinstance(callee.inner if isinstance(callee, tree.Group) else callee, tree.Chain)
    if is_arithmetic or isinstance(callee, tree.Constant):
        raise Error("only a function can be called", "to multiply, put `*` before the bracket", span)
    if isinstance(callee, tree.Name) and callee.name in _SPREAD_FORMS:
        return _spread_literal(callee.name, groups, span)
    return tree.Call(callee, flat(groups), span)


def flat(groups: list[list[Argument]]) -> list[Argument]:
    """The arguments of an ordinary call."""
    if len(groups) > 1:
        hint = "separate the arguments with commas"
        raise Error("only `fuzzy` and `ifn` take semicolons", hint, groups[1][0].span)
    return _in_order(groups[0])


def _in_order(arguments: list[Argument]) -> list[Argument]:
    named = False
    for argument in arguments:
        if named and not argument.name:
            raise Error(
                "an argument with no name follows a named one", "put the named ones last", argument.span
            )
        named = argument.name is not None
    refuse_repeats(argument.name for argument in arguments if argument.name)
    return arguments


def refuse_repeats(names: Iterable[tree.Name]) -> None:
    seen = set()
    for name, span in names:
        if name in seen:
            raise Error(f"`{name}` is given twice", "remove one, or rename it", span)
        seen.add(name)


def _spread_literal(kind: str, groups: list[list[Argument]], span: Span) -> tree.SpreadLiteral:
    arguments = _in_order([argument for group in groups for argument in group])
    parts = [values for group in groups if (values := [each.value for each in group if not each.name])]
    spread_groups, forms = _SPREAD_FORMS[kind]
    sizes = [len(part) for part in parts]
    if len(sizes) == 1 + spread_groups and sizes[0] == 1 and max(sizes) <= 2:
        (center,), *spreads = parts
        return tree.SpreadLiteral(kind, center, spreads, [each for each in arguments if each.name], span)
    if kind == "fuzzy" and sizes == [3]:
        a, b, c = (value.span.text for value in parts[0])
        hint = f"for corners write `tri({a}, {b}, {c})`, and for a center and spreads `fuzzy({a}; {b}, {c})`"
        raise Error("`fuzzy` with commas alone can be read in two ways", hint, span)
    raise Error(f"`{kind}` takes its center, then its spreads after a semicolon", f"write {forms}", span)


def parameters(arguments: list[Argument]) -> list[tree.Parameter]:
    found = []
    for name, value, span in arguments:
        if name:
            found.append(tree.Parameter(name, value, span))
        elif isinstance(value, tree.Name):
            found.append(tree.Parameter(value, None, span))
        else:
            hint = "define a function as `f(x, y) = ...`; to set an element, write `x[1] = ...`"
            raise Error("a function's parameter must be a name", hint, span)
    refuse_repeats(parameter.name for parameter in found)
    return found


def refuse_thousands(before: Any, after: Any) -> None:
    """`{1,000}` would be two numbers, and no one writes the second of two as 000."""
    if not isinstance(after, tree.Constant) or after.span.start != before.span.end + 1:
        return
    digits = after.span.text.partition(".")[0]
    if len(digits) == 3 and digits.startswith("0") and before.span.text[-1].isdigit():
        span = Span(after.span.source, before.span.start, after.span.end)
        raise Error("a number takes no thousands separator", "leave out the comma", span)
