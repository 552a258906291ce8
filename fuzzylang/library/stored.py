"""The stored fields of a model or a forecast. They may have been edited, so each is checked when read."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from fuzzylang.errors import Error
from fuzzylang.library.declaration import Declaration, option_value
from fuzzylang.library.parameters import rule_for
from fuzzylang.values import lists
from fuzzylang.values.arrays import Objects
from fuzzylang.values.record import Record

D = TypeVar("D", bound=Declaration)

_VERBS = {"model": ("fit", "fitted"), "forecast": ("make", "made")}


def stored_method(name: str, options: Mapping[str, Any]) -> dict[str, Any]:
    stated = {option: option_value(value) for option, value in options.items() if value is not None}
    return {"method": name, "options": Record(stated)}


class Stored(NamedTuple):
    fields: Record
    kind: str  # "model" or "forecast"

    def read(self, name: str, annotation: Any) -> Any:
        """A field, checked and converted as an argument with this annotation is."""
        if name not in self.fields:
            raise self.damaged(name)
        return rule_for(annotation).checker(name, self.kind)(self.fields[name])

    def texts(self, name: str) -> tuple[str, ...]:
        texts = self.read(name, Objects)
        if lists.missing_rows(texts).any():
            raise self.damaged(name)
        return tuple(texts)

    def method(self, methods: Mapping[str, D]) -> tuple[D, dict[str, Any]]:
        """The reverse of `stored_method`: the declaration, and all its options."""
        name, (_, made) = self.read("method", str), _VERBS[self.kind]
        if name not in methods:
            raise Error(
                f"this {self.kind} was {made} by `{name}`, which is no method here", "update fuzzylang"
            )
        return methods[name], methods[name].options((), self.read("options", Record))

    def damaged(self, name: str) -> Error:
        make, _ = _VERBS[self.kind]
        return Error(
            f"this saved {self.kind} is damaged: its `{name}` is absent or wrong", f"{make} and save it again"
        )
