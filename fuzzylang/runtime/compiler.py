"""Turns an expression's tree into a closure, which takes a frame and gives the value."""

from collections.abc import Callable, Mapping
from typing import Any

from fuzzylang.control import limits
from fuzzylang.errors import Error
from fuzzylang.runtime import call_sites, choices, collections, names, operators
from fuzzylang.runtime.registry import Registry
from fuzzylang.runtime.scope import Code, Scope
from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Expression

# One pair of brackets may hold an operator of each precedence, and each is a node.
_NODES_PER_LEVEL = 6


class Compiler:
    def __init__(self, scope: Scope, registry: Registry, given: Mapping[int, Code] | None = None) -> None:
        """`given` holds the code of some nodes, by their `id`, to use in place of compiling them."""
        self.scope = scope
        self.registry = registry
        self.given = given or {}
        self._depth = 0

    def inside(self, scope: Scope, given: Mapping[int, Code] | None = None) -> "Compiler":
        return Compiler(scope, self.registry, given)

    def expression(self, node: Expression) -> Code:
        if id(node) in self.given:
            return self.given[id(node)]
        most = limits().depth
        if most is not None and self._depth > (most + 1) * _NODES_PER_LEVEL:
            raise Error("this is nested too deeply", "give the inner parts names of their own", node.span)
        self._depth += 1
        try:
            return _RULES[type(node)](self, node)
        finally:
            self._depth -= 1

    def action(self, node: Expression) -> Code:
        """An expression that may give NO_VALUE, as `print(x)` does."""
        node = tree.ungrouped(node)
        if isinstance(node, tree.Call):
            return call_sites.call(self, node, needs_value=False)
        if isinstance(node, tree.Under):
            return choices.under(self, node, self.action(node.body))
        return self.expression(node)


def _constant(_: Compiler, node: tree.Constant) -> Code:
    value = node.value
    return lambda _: value


def _modelling(compiler: Compiler, node: tree.Regress | tree.Forecast) -> Code:
    from fuzzylang.runtime import modelling

    if isinstance(node, tree.Regress):
        return modelling.regress(compiler, node)
    return modelling.forecast(compiler, node)


_RULES: dict[type, Callable[[Compiler, Any], Code]] = {
    tree.Constant: _constant,
    tree.Name: names.variable,
    tree.Group: lambda compiler, node: compiler.expression(node.inner),
    tree.Unary: operators.unary,
    tree.Binary: operators.binary,
    tree.Chain: operators.chain,
    tree.IntervalLiteral: operators.interval,
    tree.Call: call_sites.call,
    tree.SpreadLiteral: call_sites.spread_literal,
    tree.Index: collections.index,
    tree.Field: collections.index,
    tree.ListLiteral: collections.list_literal,
    tree.Comprehension: collections.comprehension,
    tree.Under: lambda compiler, node: choices.under(compiler, node, compiler.expression(node.body)),
    tree.Regress: _modelling,
    tree.Forecast: _modelling,
}
