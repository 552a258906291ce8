"""Turns an expression's tree into a closure, which takes a frame and gives the value."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from fuzzylang.control import checkpoint, limits
from fuzzylang.errors import Error
from fuzzylang.runtime import call_sites, choices, names, operators, sequences, subscripts
from fuzzylang.runtime.registry import Registry
from fuzzylang.runtime.scope import Code, Scope, constant
from fuzzylang.runtime.writer import MOST_PARTS, Operand, Writer
from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Expression

T = TypeVar("T")

# One pair of brackets may hold an operator of each precedence, and each is a node.
_NODES_PER_LEVEL = 6
_LENDERS = (tree.Name, tree.Index, tree.Field)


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
        if type(node) in _CLOSURES:
            return self._deeper(_CLOSURES[type(node)], node)
        self.write(node, writer := Writer(), 0)
        return writer.closure()

    def write(self, node: Expression, writer: Writer, top: int) -> None:
        """Add lines that leave the value in `v{top}`, and spare the variables below it."""
        if type(node) in _LINES and id(node) not in self.given and not writer.is_full:
            self._deeper(_LINES[type(node)], node, writer, top)
        else:
            writer.add(f"v{top} = {writer.bind(self.expression(node))}(frame)")

    def operand(self, node: Expression, writer: Writer, top: int) -> Operand:
        """Like `write`, but a number or a variable is read by the line that uses it, which must come next."""
        if type(node) is tree.Constant and type(node.value) is float:
            return Operand("True", bound := writer.bind(node.value), bound)
        if type(node) is tree.Name and node.name not in names.CONSTANTS and id(node) not in self.given:
            return names.variable_operand(self, node, writer, top)
        self.write(node, writer, top)
        return Operand.written(top)

    def write_lent(self, node: Expression, writer: Writer, top: int) -> None:
        """Like `write`, but a variable or its field may come as a draft, which must not be kept."""
        if type(node) in _LENDERS and id(node) not in self.given and not writer.is_full:
            self._deeper(_LINES[type(node)], node, writer, top, True)
        else:
            self.write(node, writer, top)

    def write_each(self, nodes: list[Expression], writer: Writer, top: int, lent: bool = False) -> list[str]:
        """Write these from `v{top}` up, and give the items of a Python list of their values."""
        if len(nodes) > MOST_PARTS:
            return [f"*[each(frame) for each in {writer.bind(list(map(self.expression, nodes)))}]"]
        for place, node in enumerate(nodes, start=top):
            (self.write_lent if lent else self.write)(node, writer, place)
        return [f"v{place}" for place in range(top, top + len(nodes))]

    def action(self, node: Expression) -> Code:
        """An expression that may give NO_VALUE, as `print(x)` does."""
        self.write_action(node, writer := Writer())
        return writer.closure()

    def write_action(self, node: Expression, writer: Writer) -> None:
        node = tree.ungrouped(node)
        if isinstance(node, tree.Call):
            call_sites.call(self, node, writer, 0, needs_value=False)
        elif isinstance(node, tree.Under):
            writer.add(f"v0 = {writer.bind(choices.under(self, node, self.action(node.body)))}(frame)")
        else:
            self.write(node, writer, 0)

    def _deeper(self, rule: Callable[..., T], node: Expression, *rest: Any) -> T:
        checkpoint()
        most = limits().depth
        if most is not None and self._depth > (most + 1) * _NODES_PER_LEVEL:
            raise Error("this is nested too deeply", "give the inner parts names of their own", node.span)
        self._depth += 1
        try:
            return rule(self, node, *rest)
        finally:
            self._depth -= 1


def _modelling(compiler: Compiler, node: tree.Regress | tree.Forecast) -> Code:
    from fuzzylang.runtime import modelling

    if isinstance(node, tree.Regress):
        return modelling.regress(compiler, node)
    return modelling.forecast(compiler, node)


# What a loop over numbers is made of joins the closure around it.
_LINES: dict[type, Callable[[Compiler, Any, Writer, int], None]] = {
    tree.Constant: lambda _, node, writer, top: writer.add(f"v{top} = {writer.bind(node.value)}"),
    tree.Name: names.write_variable,
    tree.Group: lambda compiler, node, writer, top: compiler.write(node.inner, writer, top),
    tree.Unary: operators.unary,
    tree.Binary: operators.binary,
    tree.Chain: operators.chain,
    tree.IntervalLiteral: operators.interval,
    tree.Call: call_sites.call,
    tree.Index: subscripts.index,
    tree.Field: subscripts.index,
}
_CLOSURES: dict[type, Callable[[Compiler, Any], Code]] = {
    tree.Constant: lambda _, node: constant(node.value),
    tree.SpreadLiteral: call_sites.spread_literal,
    tree.ListLiteral: sequences.list_literal,
    tree.Comprehension: sequences.comprehension,
    tree.Under: lambda compiler, node: choices.under(compiler, node, compiler.expression(node.body)),
    tree.Regress: _modelling,
    tree.Forecast: _modelling,
}
