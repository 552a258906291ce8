"""Finds the unknown names, methods and options of a whole program, without running any of it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error
from fuzzylang.runtime import choices, names
from fuzzylang.runtime.call_sites import check_arguments, check_names
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.registry import Registry, Space
from fuzzylang.runtime.scope import Scope
from fuzzylang.runtime.scripts import used_script
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import Reference, assigned_names, references
from fuzzylang.syntax.parser import parse

_MOST_ERRORS = 20
_CHOOSING_NODES = (tree.Under, tree.SetTNorm, tree.Regress, tree.Forecast)
_TELLING_NODES = {tree.Definition, tree.Call, tree.SpreadLiteral, *_CHOOSING_NODES}
_CONSTANT_NODES = tree.ChoiceNode | tree.Argument | tree.Name | tree.Constant | tree.Unary | tree.ListLiteral


def check(statements: list[tree.Statement], defined: Iterable[str], registry: Registry) -> list[Error]:
    """The mistakes in order, with each unknown name given once."""
    program = list(_with_used_files(statements, (), set()))
    checker = _Checker(registry, set(defined), {*defined, *assigned_names(program)})
    for statement in program:
        checker.check(statement)
    return checker.errors[:_MOST_ERRORS]


def _with_used_files(
    statements: list[tree.Statement], using: tuple[Path, ...], seen: set[Path]
) -> Iterator[tree.Statement]:
    for statement in statements:
        if not isinstance(statement, tree.Use):
            yield statement
            continue
        path, source = used_script(statement, using)
        if path not in seen:
            seen.add(path)
            yield from _with_used_files(parse(source), (*using, path), seen)


class _Checker:
    def __init__(self, registry: Registry, so_far: set[str], anywhere: set[str]) -> None:
        self.registry = registry
        self.so_far = so_far
        self.anywhere = anywhere
        self.errors: list[Error] = []
        self.reported: set[str] = set()

    def check(self, statement: tree.Statement) -> None:
        checkpoint()
        nodes = [each for each in tree.walk(statement) if type(each) in _TELLING_NODES]
        # A loop may read on its next round what it assigns later, and a function may run at any time.
        if isinstance(statement, tree.For | tree.If):
            self.so_far.update(assigned_names([statement]))
        known = self.anywhere if any(isinstance(each, tree.Definition) for each in nodes) else self.so_far
        topics = {id(each.arguments[0]) for each in nodes if names.asks_for_help(each)}
        errors: list[Error] = []
        for part in [*(each for each in references(statement) if id(each.parent) not in topics), *nodes]:
            if len(self.errors) + len(errors) >= _MOST_ERRORS:
                break
            try:
                self._check_part(part, known, outside_functions=known is self.so_far)
            except Error as error:
                errors.append(error.at(statement.span))
        self.errors += sorted(errors, key=lambda error: error.span.start if error.span else 0)
        self.so_far.update(assigned_names([statement]))

    def _check_part(self, part: Any, known: set[str], outside_functions: bool) -> None:
        if isinstance(part, Reference):
            self._check_reference(part, known)
        elif isinstance(part, tree.SpreadLiteral):
            check_names(self.registry.builtins[part.kind], part.options)
        elif isinstance(part, _CHOOSING_NODES):
            self._check_choice(part.tnorm, "tnorm")
            if isinstance(part, tree.Regress | tree.Forecast):
                self._check_choice(part.method, "regress" if isinstance(part, tree.Regress) else "forecast")
            if isinstance(part, tree.Under):
                callees = choices.idle_callees(part, self.registry)
                # Inside a function, a parameter may stand for any of the callees.
                if callees is not None and (not callees or (outside_functions and known.isdisjoint(callees))):
                    raise choices.idle_under(part)

    def _check_reference(self, reference: Reference, known: set[str]) -> None:
        name, call = reference.name.name, reference.call
        if name in known or name in self.reported or reference.maybe_local:
            return
        if (reference.maybe_column and not call) or name in names.CONSTANTS:
            return
        builtin = self.registry.builtins.get(name)
        if builtin is None:
            self.reported.add(name)
            if name in self.anywhere:
                hint = "move the statement that defines it above this one"
                raise Error(f"`{name}` is used before it has a value", hint, reference.name.span)
            advice = ""
            if call and reference.maybe_column:
                advice = f"if it is a column, write its name in backticks: `{call.span.text}`"
            noun = "function" if call else "variable"
            raise names.unknown_name(reference.name, noun, known, self.registry, advice)
        if call:
            check_arguments(builtin, call)

    def _check_choice(self, node: tree.ChoiceNode | None, space: Space) -> None:
        if isinstance(node, tree.NamedChoice):
            choices.declared(node, space, self.registry)
        if not node or references(node) or not all(isinstance(x, _CONSTANT_NODES) for x in tree.walk(node)):
            return
        # Its options are constants, so their values can be checked too.
        compiler = Compiler(Scope(), self.registry)
        code = choices.tnorm(compiler, node) if space == "tnorm" else choices.choice(compiler, node, space)
        code(compiler.scope.frame())
