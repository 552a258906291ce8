"""Statements. Each compiles to a closure that gives None to go on, or a returned value in a tuple."""

from typing import Any

from fuzzylang.control import setting
from fuzzylang.errors import Error
from fuzzylang.runtime import choices, collections, operators
from fuzzylang.runtime.calls import NO_VALUE
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.host import current_host
from fuzzylang.runtime.scope import Code, Frame, Scope
from fuzzylang.runtime.user_function import Body, UserFunction
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import assigned_names
from fuzzylang.values import indexing


def block(compiler: Compiler, nodes: list[tree.Statement]) -> Code:
    steps = [statement(compiler, node) for node in nodes]
    if len(steps) == 1:
        return steps[0]

    def run(frame: Frame) -> Any:
        for step in steps:
            if returned := step(frame):
                return returned
        return None

    return run


def statement(compiler: Compiler, node: tree.Statement) -> Code:
    match node:
        case tree.Assignment():
            return _assignment(compiler, node)
        case tree.Show():
            return _show(compiler, node)
        case tree.Definition():
            return _definition(compiler, node)
        case tree.Return(value):
            code = compiler.action(value) if value else lambda _: NO_VALUE
            return lambda frame: (code(frame),)
        case tree.For():
            return _for(compiler, node)
        case tree.If():
            return _if(compiler, node)
        case tree.Assert():
            from fuzzylang.runtime.assertion import assertion

            return assertion(compiler, node)
        case tree.SetTNorm():
            return _set_tnorm(compiler, node)
    raise AssertionError("`use` stands only at the top level, where the interpreter runs it")


def _assignment(compiler: Compiler, node: tree.Assignment) -> Code:
    value, slot = compiler.expression(node.value), compiler.scope.slot(node.name.name)

    def assign(frame: Frame) -> None:
        frame[slot] = value(frame)

    if not node.path:
        return assign
    owner, keys = compiler.expression(node.name), [compiler.expression(key) for key in node.path]

    def assign_part(frame: Frame) -> None:
        parts = owner(frame), [key(frame) for key in keys], value(frame)
        try:
            frame[slot] = indexing.with_part(*parts)
        except Error as error:
            raise error.at(node.span) from None

    return assign_part


def _show(compiler: Compiler, node: tree.Show) -> Code:
    code = compiler.action(node.value)

    def run(frame: Frame) -> None:
        if (value := code(frame)) is not NO_VALUE:
            current_host().show(value)

    return run


def function_body(compiler: Compiler, node: tree.Definition) -> Body:
    parameters = [each.name.name for each in node.parameters]
    inner = compiler.inside(Scope([*parameters, *assigned_names(node.body)], compiler.scope))
    inner.scope.roles = dict.fromkeys(parameters, "parameter")
    defaults = [inner.expression(each.default) if each.default else None for each in node.parameters]
    run = block(inner, node.body)
    if any(isinstance(each, tree.SetTNorm) for each in tree.walk(node.body)):
        run = _keeping_tnorm(run)
    return Body(node, inner.scope, defaults, run, compiler.registry)


def _definition(compiler: Compiler, node: tree.Definition) -> Code:
    body, slot = function_body(compiler, node), compiler.scope.slot(node.name.name)

    def run(frame: Frame) -> None:
        frame[slot] = UserFunction(body, frame)

    return run


def _keeping_tnorm(code: Code) -> Code:
    from fuzzylang.values.tnorms import TNORM

    def run(frame: Frame) -> Any:
        with setting(TNORM, TNORM.get()):
            return code(frame)

    return run


def _set_tnorm(compiler: Compiler, node: tree.SetTNorm) -> Code:
    from fuzzylang.values.tnorms import TNORM

    chosen = choices.tnorm(compiler, node.tnorm)

    def run(frame: Frame) -> None:
        TNORM.set(chosen(frame))

    return run


def _for(compiler: Compiler, node: tree.For) -> Code:
    source = collections.iteration(compiler, node.source)
    with compiler.scope.loop_variable(node.variable.name) as slot:
        steps = [statement(compiler, each) for each in node.body]

    def run(frame: Frame) -> Any:
        for value in source(frame):
            frame[slot] = value
            for step in steps:
                if returned := step(frame):
                    return returned
        return None

    return run


def _if(compiler: Compiler, node: tree.If) -> Code:
    branches = [
        (compiler.expression(condition), block(compiler, body), condition.span)
        for condition, body, _ in node.branches
    ]
    otherwise = block(compiler, node.otherwise) if node.otherwise else None

    def run(frame: Frame) -> Any:
        for condition, body, span in branches:
            truth = condition(frame)
            if truth is True or (truth is not False and operators.apply("condition", span, truth)):
                return body(frame)
        return otherwise(frame) if otherwise else None

    return run
