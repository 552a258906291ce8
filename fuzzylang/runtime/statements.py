"""Statements. A block compiles to a closure that gives None, or a returned value in a tuple."""

from functools import partial
from typing import Any

from fuzzylang.control import checkpoint, setting
from fuzzylang.runtime import choices, operators, sequences
from fuzzylang.runtime.assignments import write_assignment
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.host import current_host
from fuzzylang.runtime.scope import Code, Frame, Scope
from fuzzylang.runtime.user_function import Body, UserFunction
from fuzzylang.runtime.writer import MOST_PARTS, SingleUseWriter, Writer
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import assigned_names
from fuzzylang.values.function import NO_VALUE

_LONG_FUNCTION = 200  # characters


def block(compiler: Compiler, nodes: list[tree.Statement]) -> Code:
    _write_block(compiler, nodes, writer := Writer())
    return writer.closure("None")


def top_level(compiler: Compiler, node: tree.Statement) -> Code:
    """It gives the value of a bare expression, which it does not show."""
    writer = SingleUseWriter() if isinstance(node, (tree.Assignment, tree.Show)) else Writer()
    if isinstance(node, tree.Show):
        compiler.write_action(node.value, writer)
        return writer.closure()
    _write(compiler, node, writer)
    return writer.closure("None")


def _write_block(compiler: Compiler, nodes: list[tree.Statement], writer: Writer) -> None:
    if len(nodes) <= MOST_PARTS and not writer.is_full:
        for node in nodes:
            _write(compiler, node, writer)
        return
    starts = range(0, len(nodes), MOST_PARTS)
    pieces = [block(compiler, nodes[start : start + MOST_PARTS]) for start in starts]
    writer.add(
        f"for piece in {writer.bind(pieces)}:",
        " checkpoint()",
        " if returned := piece(frame): return returned",
    )


def _write(compiler: Compiler, node: tree.Statement, writer: Writer) -> None:
    match node:
        case tree.Assignment():
            write_assignment(compiler, node, writer)
        case tree.Show(value):
            compiler.write_action(value, writer)
            writer.add(f"{writer.bind(_show)}(v0)")
        case tree.Definition(name):
            define = writer.bind(partial(UserFunction, function_body(compiler, node)))
            writer.add(f"frame[{writer.bind(compiler.scope.slot(name.name))}] = {define}(frame)")
        case tree.Return(None):
            writer.add(f"return {writer.bind((NO_VALUE,))}")
        case tree.Return(value) if value:
            compiler.write_action(value, writer)
            writer.add("return (v0,)")
        case tree.For(variable, source, body):
            values = writer.bind(sequences.iteration(compiler, source))
            with (
                compiler.scope.loop_variable(variable.name) as slot,
                writer.inside(f"for frame[{writer.bind(slot)}] in {values}(frame):"),
            ):
                _write_block(compiler, body, writer)
        case tree.If([first, *others], otherwise):
            with writer.inside(f"if {operators.write_condition(compiler, first.condition, writer)}:"):
                _write_block(compiler, first.body, writer)
            with writer.inside("else:"):
                _write_block(compiler, [node._replace(branches=others)] if others else otherwise, writer)
        case tree.Assert():
            from fuzzylang.runtime.assertion import assertion

            writer.add(f"{writer.bind(assertion(compiler, node))}(frame)")
        case tree.SetTNorm(tnorm):
            from fuzzylang.values.tnorms import TNORM

            writer.add(f"{writer.bind(TNORM.set)}({writer.bind(choices.tnorm(compiler, tnorm))}(frame))")


def _show(value: Any) -> None:
    if value is not NO_VALUE:
        checkpoint()
        current_host().show(value)


def function_body(compiler: Compiler, node: tree.Definition) -> Body:
    parameters = [each.name.name for each in node.parameters]
    assigned = assigned_names(node.body)
    inner = compiler.inside(Scope([*parameters, *assigned], compiler.scope))
    inner.scope.roles = dict.fromkeys(parameters, "parameter")
    defaults = [inner.expression(each.default) if each.default else None for each in node.parameters]
    run = block(inner, node.body)
    node_types = set(map(type, tree.walk([node.parameters, node.body])))
    if tree.SetTNorm in node_types:
        run = _restoring_tnorm(run)
    # A function defined inside may outlive the call, and it sees all the parameters.
    owned = [
        inner.scope.slot(each) for each in parameters if each in assigned or tree.Definition in node_types
    ]
    may_be_long = tree.Call in node_types or len(node.span.text) > _LONG_FUNCTION
    return Body(node, inner.scope, owned, defaults, run, may_be_long, compiler.registry)


def _restoring_tnorm(code: Code) -> Code:
    from fuzzylang.values.tnorms import TNORM

    def run(frame: Frame) -> Any:
        with setting(TNORM, TNORM.get()):
            return code(frame)

    return run
