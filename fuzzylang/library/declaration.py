"""The one declaration of a name. Checks, help, completion and the reference pages all read it."""

import inspect
import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.errors import Error, choices_hint, counted
from fuzzylang.library.parameters import Rule, rule_for

REQUIRED: Any = inspect.Parameter.empty


class Parameter(NamedTuple):
    name: str
    rule: Rule
    default: Any = REQUIRED

    def __str__(self) -> str:
        if self.default is REQUIRED:
            return self.name
        return f"{self.name} =" if self.default is None else f"{self.name} = {option_text(self.default)}"


class Parameters(NamedTuple):
    positional: tuple[Parameter, ...]
    by_name: Mapping[str, Parameter]
    more_positional: Parameter | None
    more_named: Parameter | None


class Declaration:
    """A typed Python function under its name in the language.

    The first paragraph of its docstring is the summary. Its first `supplied` parameters come from us,
    and the others from the user.
    """

    takes_options = True  # as a method or a t-norm does: each may be given by its place or by its name

    def __init__(self, name: str, function: Callable[..., Any], example: str, supplied: int = 0) -> None:
        self.name = name
        self.function = function
        self.example = inspect.cleandoc(example)
        self.supplied = supplied

    @property
    def description(self) -> str:
        return inspect.cleandoc(self.function.__doc__ or "")

    @property
    def summary(self) -> str:
        return " ".join(self.description.split("\n\n")[0].split())

    @cached_property
    def parameters(self) -> Parameters:
        found = list(inspect.signature(self.function, eval_str=True).parameters.values())[self.supplied :]
        ours = [(each.kind, Parameter(each.name, rule_for(each.annotation), each.default)) for each in found]

        def of_kind(*kinds: object) -> list[Parameter]:
            return [parameter for kind, parameter in ours if kind in kinds]

        kind = inspect.Parameter
        options = of_kind(kind.KEYWORD_ONLY) if self.takes_options else []
        return Parameters(
            (*of_kind(kind.POSITIONAL_ONLY, kind.POSITIONAL_OR_KEYWORD), *options),
            {each.name: each for each in of_kind(kind.POSITIONAL_OR_KEYWORD, kind.KEYWORD_ONLY)},
            next(iter(of_kind(kind.VAR_POSITIONAL)), None),
            next(iter(of_kind(kind.VAR_KEYWORD)), None),
        )

    @property
    def signature(self) -> str:
        positional, by_name, more_positional, more_named = self.parameters
        parts = [
            *map(str, positional),
            *([f"{more_positional.name}..."] if more_positional else []),
            *(str(each) for each in by_name.values() if each not in positional),
            *(["name = value, ..."] if more_named else []),
        ]
        return f"{self.name}({', '.join(parts)})"

    def check_name(self, name: str) -> None:
        """Refuse the name of an argument that this does not take."""
        _, by_name, _, more_named = self.parameters
        if name not in by_name and not more_named:
            noun = "option" if self.takes_options else "argument"
            raise Error(f"`{self.name}` has no {noun} `{name}`", choices_hint(name, by_name, f"{noun}s"))

    def check_call(self, count: int, names: Collection[str]) -> None:
        """Refuse a call with `count` positional arguments and these named ones, if no values could fit."""
        positional, by_name, more_positional, _ = self.parameters
        if count > len(positional) and not more_positional:
            if not by_name and self.takes_options:
                raise Error(f"`{self.name}` has no options", f"write `{self.name}`")
            takes = (
                f"at most {counted(len(positional), 'argument')}" if positional else "only named arguments"
            )
            raise Error(f"`{self.name}` takes {takes}, but got {count}", f"write `{self.signature}`")
        for name in names:
            self.check_name(name)
            if name in by_name and by_name[name] in positional[:count]:
                raise Error(f"`{self.name}` got `{name}` twice", f"write `{self.signature}`")
        for parameter in positional[count:]:
            if parameter.default is REQUIRED and not (parameter.name in names and parameter.name in by_name):
                raise Error(f"`{self.name}` needs `{parameter.name}`", f"write `{self.signature}`")

    def matched(self, count: int, names: Collection[str]) -> list[Parameter]:
        """The parameter for each of `count` positional arguments, and then for each of these named ones."""
        self.check_call(count, names)
        positional, by_name, more_positional, more_named = self.parameters
        parameters = [*positional[:count], *[more_positional] * (count - len(positional))]
        return list(filter(None, [*parameters, *(by_name.get(name, more_named) for name in names)]))

    def converter(self, count: int, names: Collection[str]) -> Callable[[list[Any]], list[Any]]:
        """What checks and converts the values of such arguments."""
        checks = [each.rule.checker(each.name, self.name) for each in self.matched(count, names)]
        return lambda values: list(map(operator.call, checks, values))

    def options(
        self, arguments: Sequence[Any] = (), named: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """Every option of a method or t-norm by name, with the defaults filled in."""
        named = named or {}
        given = self.converter(len(arguments), named)([*arguments, *named.values()])
        names = [*(each.name for each in self.parameters.positional[: len(arguments)]), *named]
        defaults = {name: parameter.default for name, parameter in self.parameters.by_name.items()}
        return defaults | dict(zip(names, given, strict=True))

    def with_options(self, options: Mapping[str, Any]) -> str:
        """The name and these options as a user would write them."""
        stated = [f"{name} = {option_text(value)}" for name, value in options.items() if value is not None]
        return f"{self.name}({', '.join(stated)})" if stated else self.name


def option_value(option: Any) -> Any:
    """A converted option as a value of the language again."""
    if isinstance(option, tuple):
        return np.array(option, dtype=float)
    return float(option) if type(option) is int else option


def option_text(option: Any) -> str:
    from fuzzylang.display.literals import literal

    return literal(option_value(option))
