"""Functions that a program defines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fuzzylang.control import BUDGET, checkpoint
from fuzzylang.errors import Error, Source, choices_hint, counted
from fuzzylang.runtime.guard import sealed
from fuzzylang.runtime.registry import Registry
from fuzzylang.runtime.scope import Code, Frame, Scope
from fuzzylang.syntax import tree
from fuzzylang.syntax.scanner import quoted
from fuzzylang.values.function import NO_VALUE, Function


class Body(NamedTuple):
    """A compiled definition. Its parameters have the first slots of its scope."""

    definition: tree.Definition
    scope: Scope
    defaults: list[Code | None]
    run: Code  # gives None, or the returned value in a tuple
    registry: Registry


class UserFunction(Function):
    __slots__ = ("body", "frame", "name")

    def __init__(self, body: Body, frame: Frame) -> None:
        self.body = body
        self.frame = frame
        self.name = body.definition.name.name

    @property
    def signature(self) -> str:
        return f"{quoted(self.name)}({', '.join(each.span.text for each in self.body.definition.parameters)})"

    @property
    def parameter_names(self) -> list[str]:
        return [each.name.name for each in self.body.definition.parameters]

    def check_name(self, name: str) -> None:
        if name not in self.parameter_names:
            hint = choices_hint(name, self.parameter_names, "arguments")
            raise Error(f"`{self.name}` has no argument `{name}`", hint)

    def prepare(
        self, texts: tuple[str, ...], names: tuple[str, ...], source: Source | None = None
    ) -> Callable[[list[Any]], Any]:
        slots, defaults = self._match(len(texts), names)
        blank, run = self.body.scope.frame(self.frame), self.body.run
        in_order, end = slots == list(range(1, len(slots) + 1)), len(slots) + 1

        def call(values: list[Any]) -> Any:
            frame = blank.copy()
            if in_order:
                frame[1:end] = values
            else:
                for slot, value in zip(slots, values, strict=True):
                    frame[slot] = value
            budget = BUDGET.get()
            assert budget is not None
            if budget.limits.depth is not None and budget.call_depth >= budget.limits.depth:
                message = f"calls of `{self.name}` are nested more than {budget.call_depth} deep"
                raise Error(message, "give the recursion a case that ends it, or write a loop")
            budget.call_depth += 1
            try:
                for slot, default in defaults:
                    frame[slot] = default(frame)
                returned = run(frame)
            finally:
                budget.call_depth -= 1
            return returned[0] if returned else NO_VALUE

        return call

    def _match(self, count: int, names: tuple[str, ...]) -> tuple[list[int], list[tuple[int, Code]]]:
        """The slot of each argument, and the defaults of the other parameters."""
        parameters, usage = self.parameter_names, f"write `{self.signature}`"
        if count > len(parameters):
            raise Error(f"`{self.name}` takes {counted(len(parameters), 'argument')}, but got {count}", usage)
        slots = list(range(1, count + 1))
        for name in names:
            self.check_name(name)
            if name in parameters[:count]:
                raise Error(f"`{self.name}` got `{name}` twice", usage)
            slots.append(parameters.index(name) + 1)
        defaults = []
        for slot, default in enumerate(self.body.defaults[count:], start=count + 1):
            if slot not in slots:
                if default is None:
                    raise Error(f"`{self.name}` needs `{parameters[slot - 1]}`", usage)
                defaults.append((slot, default))
        return slots, defaults

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        values = [*arguments, *named.values()]
        call = self.prepare(("",) * len(arguments), tuple(named))
        if BUDGET.get() is None:
            from fuzzylang.values.conversion import from_python

            result = sealed(lambda: call([from_python(value) for value in values]))
            return None if result is NO_VALUE else result
        checkpoint()
        result = call(values)
        if result is NO_VALUE:
            raise Error(f"`{self.name}` gives no value", "a function gives one with `return`")
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        from fuzzylang.runtime.snapshot import restore_function, stored_function

        return restore_function, (stored_function(self), self.body.registry)
