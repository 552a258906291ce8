"""A snapshot of the values and functions that some code reaches, which later assignments do not change.

Closures do not pickle, so a snapshot is held as plain values: a list of scopes. The first is that of the code
itself, and each of the others is one function's. A scope is a record of

- `source`, the function's definition (not in the first scope);
- `values` and `callees`, a binding for each name that it reads, and for each that it calls.

A binding is a record with one field: `value`; `input`, the name of a column that is given later; `scope`, the
place of a function in the list; `builtin`, a name; or `record` or `table`, with a binding for each field.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.errors import Error, Source
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.registry import BuiltIn, Registry
from fuzzylang.runtime.scope import UNSET, Frame, Scope, find, find_function
from fuzzylang.runtime.statements import function_body
from fuzzylang.runtime.user_function import UserFunction
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import Reference, references
from fuzzylang.syntax.parser import parse
from fuzzylang.values import indexing, lists
from fuzzylang.values.arrays import Objects
from fuzzylang.values.function import Function
from fuzzylang.values.record import Record
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table


class Surroundings(NamedTuple):
    """What the names around some code hold; UNSET for a name with no value."""

    value: Callable[[str], Any]
    callee: Callable[[str], Any]
    rows: int | None  # a list of this length is an input
    registry: Registry


class Capture:
    """Takes a snapshot. `inputs` gathers the lists of rows, which stay out of it."""

    def __init__(self, used: list[Reference], around: Surroundings) -> None:
        self.inputs: dict[str, lists.List] = {}
        self.definitions: list[tree.Definition] = []
        self._around = around
        self._functions: list[UserFunction] = []
        scopes = [self._scope(used, around)]
        for function in self._functions:  # It grows as the functions reach others.
            definition = function.body.definition
            self.definitions.append(definition)
            bindings = self._scope(references(definition), self._of(function))
            scopes.append({"source": definition.span.text, **bindings})
        self.scopes = lists.objects([Record(each) for each in scopes])

    def _of(self, function: UserFunction) -> Surroundings:
        scope, frame = function.body.scope.parent, function.frame
        assert scope is not None
        return self._around._replace(
            value=lambda name: find(frame, scope.places(name)),
            callee=lambda name: find_function(frame, scope.places(name)),
        )

    def _scope(self, used: list[Reference], around: Surroundings) -> dict[str, Any]:
        fields: dict[str, list[str | None]] = {}
        for reference in used:
            if not reference.call:
                fields.setdefault(reference.name.name, []).append(reference.field)
        values = {name: around.value(name) for name in fields}
        callees = {each.name.name: around.callee(each.name.name) for each in used if each.call}
        return {
            "values": Record({k: self._named(k, v, fields[k]) for k, v in values.items() if v is not UNSET}),
            "callees": Record({k: self._binding(k, v) for k, v in callees.items() if v is not UNSET}),
        }

    def _named(self, name: str, value: Any, fields: list[Any]) -> Record:
        """Of a value that is only ever read as `d.x`, only those fields are kept."""
        if isinstance(value, Table | Record | Result) and None not in fields:
            parts = {each: self._binding(each, indexing.part_of(value, each), name) for each in fields}
            return Record({"record": Record(parts)})
        return self._binding(name, value)

    def _binding(self, name: str, value: Any, owner: str = "") -> Record:
        if isinstance(value, BuiltIn):
            return Record({"builtin": value.name})
        if isinstance(value, UserFunction):
            if value not in self._functions:
                self._functions.append(value)
            return Record({"scope": self._functions.index(value) + 1.0})
        if _holds_function(value):
            message = f"`{name}` is a list of functions, which a model cannot keep"
            raise Error(message, "give each its own name")
        if lists.is_list(value) and lists.length(value) == self._around.rows:
            return Record({"input": self._input(name, value, owner)})
        if isinstance(value, Record) or (isinstance(value, Table) and len(value) == self._around.rows):
            return Record({value.kind: Record({key: self._binding(key, value[key], name) for key in value})})
        return Record({"value": value})

    def _input(self, name: str, values: lists.List, owner: str) -> str:
        # `a.x` and `b.x` cannot both be the column `x` of new rows.
        while self.inputs.setdefault(name, values) is not values:
            name = f"{owner or 'variable'}.{name}"
        return name


def _holds_function(value: Any) -> bool:
    types = lists.element_types(value) if isinstance(value, np.ndarray) and value.dtype == object else ()
    return any(issubclass(each, Function) for each in types)


class Snapshot:
    """A snapshot, compiled. `compiler` compiles the code that it was taken for."""

    def __init__(
        self, scopes: Objects, registry: Registry, definitions: list[tree.Definition] | None = None
    ) -> None:
        self.scopes = scopes
        self.registry = registry
        self.definitions = definitions or [_definition(each["source"]) for each in scopes[1:]]
        # Callees lie outside values, as a function lies outside a column of the same name.
        self._compilers = [
            Compiler(Scope(each["values"], Scope(each["callees"])), registry) for each in scopes
        ]
        self.compiler = self._compilers[0]
        self._bodies = list(map(function_body, self._compilers[1:], self.definitions))

    def sure_inputs(self, names: Iterable[str]) -> set[str]:
        """The inputs that these names of the code stand for, and those that its functions name.

        Which columns of a whole table are read shows only when the code runs.
        """
        own = self.scopes[0]["values"]
        bindings = [own[name] for name in names if name in own]
        bindings += [each for scope in self.scopes[1:] for each in scope["values"].values()]
        for binding in bindings:  # It grows by the fields of records.
            bindings += binding.get("record", {}).values()
        return {binding["input"] for binding in bindings if "input" in binding}

    def frame(self, inputs: Table) -> Frame:
        """A frame for `compiler`'s code. Each evaluation has its own, so that threads do not meet."""
        frames = [each.scope.new_frames() for each in self._compilers]
        functions = list(map(UserFunction, self._bodies, frames[1:]))

        def value_of(binding: Record) -> Any:
            ((kind, content),) = binding.items()
            if kind in ("record", "table"):
                parts = {key: value for key in content if (value := value_of(content[key])) is not UNSET}
                return Record(parts) if kind == "record" else Table(parts, len(inputs))
            if kind == "scope":
                return functions[int(content) - 1]
            if kind == "builtin":
                return self.registry.builtins[content]
            return inputs.columns.get(content, UNSET) if kind == "input" else content

        for frame, scope in zip(frames, self.scopes, strict=True):
            for filled, bindings in ((frame, scope["values"]), (frame[0], scope["callees"])):
                filled[1 : len(bindings) + 1] = map(value_of, bindings.values())
        return frames[0]


def _definition(text: str) -> tree.Definition:
    statements = parse(Source(text, "<stored function>"))
    if len(statements) != 1 or not isinstance(statements[0], tree.Definition):
        raise Error("a stored function is damaged", "fit the model again, and save it")
    return statements[0]


def stored_function(function: UserFunction) -> Objects:
    name = function.body.definition.name
    around = Surroundings(lambda _: function, lambda _: function, None, function.body.registry)
    return Capture(references(name), around).scopes


def restore_function(scopes: Objects, registry: Registry) -> Any:
    return Snapshot(scopes, registry).frame(Table({}))[1]
