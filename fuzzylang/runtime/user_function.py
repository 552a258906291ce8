"""Functions that a program defines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fuzzylang.control import BUDGET, checkpoint
from fuzzylang.errors import Error, Span, choices_hint, counted
from fuzzylang.runtime.guard import sealed
from fuzzylang.runtime.registry import Registry
from fuzzylang.runtime.scope import Code, Frame, Scope
from fuzzylang.syntax import tree
from fuzzylang.syntax.scanner import quoted
from fuzzylang.values.drafts import settled
from fuzzylang.values.function import NO_VALUE, Function


class Body(NamedTuple):
    """A compiled definition. Its parameters have the first slots of its scope."""

    definition: tree.Definition
    scope: Scope
    owned_slots: list[int]  # of the parameters that it may change or keep, and so cannot borrow as drafts
    defaults: list[Code | None]
    run: Code  # gives None, or the returned value in a tuple
    may_be_long: bool  # If not, a call needs no look at the clock, which takes as long as a short function.
    registry: Registry


class UserFunction(Function):
    __slots__ = ("_prepared", "body", "frame", "name")

    def __init__(self, body: Body, frame: Frame) -> None:
        self.body = body
        self.frame = frame
        self.name = body.definition.name.name
        self._prepared: dict[tuple[int, tuple[str, ...]], Callable[[list[Any]], Any]] = {}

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
        self, count: int, names: tuple[str, ...], span: Span | None = None
    ) -> Callable[[list[Any]], Any]:
        """One call of it, at `span`: from the arguments' values, which may be drafts, to the result."""
        slots, defaults = self._match(count, names)
        starts = [*((slot, _settling(slot)) for slot in self.body.owned_slots), *defaults]
        blank, run, may_be_long = self.body.scope.frame(self.frame), self.body.run, self.body.may_be_long
        in_order, outer, rest = slots == list(range(1, len(slots) + 1)), blank[:1], blank[len(slots) + 1 :]

        def call(values: list[Any]) -> Any:
            if in_order:
                frame = outer + values + rest if rest else outer + values
            else:
                frame = blank.copy()
                for slot, value in zip(slots, values, strict=True):
                    frame[slot] = value
            budget: Any = BUDGET.get()
            budget.place = span or budget.place
            depth, most = budget.call_depth, budget.limits.depth
            if most is not None and depth >= most:
                message = f"calls of `{self.name}` are nested more than {depth} deep"
                raise Error(message, "give the recursion a case that ends it, or write a loop")
            if may_be_long:
                checkpoint()
            budget.call_depth = depth + 1
            try:
                if starts:
                    for slot, start in starts:
                        frame[slot] = start(frame)
                returned = run(frame)
            finally:
                budget.call_depth = depth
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
        shape = len(arguments), tuple(named)
        if (call := self._prepared.get(shape)) is None:
            call = self._prepared[shape] = self.prepare(*shape)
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


def _settling(slot: int) -> Code:
    return lambda frame: settled(frame[slot])
