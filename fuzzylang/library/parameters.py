"""Checks an argument against the annotation of its parameter, and converts it."""

from collections.abc import Callable
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, Union, get_args, get_origin

import numpy as np

from fuzzylang.errors import Error, did_you_mean, listing
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue, Floats, Objects
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import Value, describe, singular

REFUSED: Any = object()


class Rule(NamedTuple):
    """What a parameter takes. Put one in `Annotated` to override what the type alone says."""

    expected: str
    convert: Callable[[Any], Any]  # gives REFUSED for a value that does not fit
    words: tuple[str, ...] = ()  # the texts that it takes, if they are few

    def checker(self, parameter: str, owner: str) -> Callable[[Any], Any]:
        """Like `convert`, but a value that does not fit is an error."""
        expected, convert, words = self

        def check(value: Any) -> Any:
            converted = convert(value)
            if converted is REFUSED:
                hint = did_you_mean(value, words) if isinstance(value, str) else None
                raise Error(f"`{parameter}` of `{owner}` must be {expected}, not {_mention(value)}", hint)
            return converted

        return check


def _mention(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return f'"{value}"' if isinstance(value, str) and len(value) <= 40 else describe(value)


def _numbers(value: Any) -> Any:
    numbers = lists.as_numbers(value) if isinstance(value, np.ndarray) else None
    return REFUSED if numbers is None else numbers


def _crisp(value: Any) -> Any:
    if value is None:
        return None
    return float(value) if isinstance(value, float | bool) else _numbers(value)


def _numeric(value: Any) -> Any:
    if type(value) is float:
        return value
    return value if isinstance(value, ArrayValue) and value.kind != "degree" else _crisp(value)


def _texts(value: Any) -> Any:
    fits = isinstance(value, np.ndarray) and lists.element_types(value) <= {str}
    return value.astype(object, copy=False) if fits else REFUSED


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else REFUSED


def _when(test: Callable[[Any], bool]) -> Callable[[Any], Any]:
    return lambda value: value if test(value) else REFUSED


# Both take `missing` and lists too, and read truth values as 0 and 1.
Crisp: TypeAlias = Annotated[float | Floats | None, Rule("a number or a list of numbers", _crisp)]
Numeric: TypeAlias = Annotated[float | Floats | ArrayValue | None, Rule("numeric", _numeric)]
Count: TypeAlias = Annotated[int, Bounds(at_least=0)]

_RULES: dict[Any, Rule] = {
    Any: Rule("a value", lambda value: value),
    Value: Rule("a value", lambda value: value),
    lists.List: Rule("a list", _when(lists.is_list)),
    Floats: Rule("a list of numbers", _numbers),
    Objects: Rule("a list of text", _texts),
    int: Rule("a whole number", _whole),
    float: Rule("a number", _when(lambda value: isinstance(value, float))),
    bool: Rule("true or false", _when(lambda value: isinstance(value, bool))),
    str: Rule("text", _when(lambda value: isinstance(value, str))),
}


def rule_for(annotation: Any) -> Rule:
    """The rule that an annotation states. None in a union marks a default, and does not admit `missing`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        note = arguments[-1]
        return note if isinstance(note, Rule) else _bounded(rule_for(arguments[0]), note)
    if annotation in _RULES:
        return _RULES[annotation]
    if origin is Literal:
        expected = listing((f'"{word}"' for word in arguments), "or")
        return Rule(expected, _when(lambda value: isinstance(value, str) and value in arguments), arguments)
    if origin in (Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        if set(get_args(lists.List)) <= set(members):
            members = [lists.List, *(each for each in members if each not in get_args(lists.List))]
        return _any_of([rule_for(member) for member in members])
    expected = singular(getattr(annotation, "kind", "model or a forecast"))
    return Rule(expected, _when(lambda value: isinstance(value, annotation)))


def _bounded(rule: Rule, bounds: Bounds) -> Rule:
    def convert(value: Any) -> Any:
        number = rule.convert(value)
        return number if number is not REFUSED and bounds.admit(number) else REFUSED

    return Rule(f"{rule.expected} that is {bounds}", convert)


def _any_of(rules: list[Rule]) -> Rule:
    def convert(value: Any) -> Any:
        for rule in rules:
            if (converted := rule.convert(value)) is not REFUSED:
                return converted
        return REFUSED

    words = tuple(word for rule in rules for word in rule.words)
    return Rule(listing((rule.expected for rule in rules), "or"), convert, words)
