"""What models and forecasts have in common."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Self

from fuzzylang.errors import Error, choices_hint
from fuzzylang.values.arrays import frozen
from fuzzylang.values.record import Record
from fuzzylang.values.report import Report
from fuzzylang.values.shown import ShownAsHtml


class Result(ShownAsHtml, ABC):
    """A model or a forecast. Each of `field_names` is an attribute, which may be computed on first use."""

    kind: ClassVar[str]

    @property
    @abstractmethod
    def field_names(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def labels(self) -> Record:
        """Text for a plot's axes: `value`, what is modelled, and for a forecast `time`."""

    @abstractmethod
    def report(self) -> Report: ...

    @abstractmethod
    def stored(self) -> Record:
        """All that `restore` needs, as plain values of the language. JSON files and pickles hold this."""

    @classmethod
    @abstractmethod
    def restore(cls, stored: Record) -> Self: ...

    def field(self, name: str) -> Any:
        if name not in self.field_names:
            hint = choices_hint(name, self.field_names, "fields")
            raise Error(f"this {self.kind} has no field `{name}`", hint)
        return getattr(self, name)

    if not TYPE_CHECKING:  # which would take any name for an attribute

        def __getattribute__(self, name):
            return frozen(super().__getattribute__(name))

    def __reduce__(self) -> tuple[Any, ...]:
        return self.restore, (self.stored(),)
