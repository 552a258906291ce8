"""Records: named values that never change."""

from collections.abc import Iterator, KeysView, Mapping, ValuesView
from typing import Any

from fuzzylang.errors import Error, choices_hint
from fuzzylang.values.arrays import frozen
from fuzzylang.values.shown import Shown


class Record(Shown, Mapping[str, Any]):
    """A read-only mapping whose keys are also attributes."""

    __slots__ = ("_fields",)
    kind = "record"

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = {name: frozen(value) for name, value in fields.items()}

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __contains__(self, name: object) -> bool:
        return name in self._fields

    def keys(self) -> KeysView[str]:
        return self._fields.keys()

    def values(self) -> ValuesView[Any]:
        return self._fields.values()

    def __len__(self) -> int:
        return len(self._fields)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(name)
        return self._fields[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]


def field_of(fields: Mapping[str, Any], name: str, owner: str = "record") -> Any:
    try:
        return fields[name]
    except KeyError:
        raise Error(f"this {owner} has no field `{name}`", choices_hint(name, fields, "fields")) from None
