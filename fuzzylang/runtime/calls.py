"""Calls of built-in functions."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from fuzzylang.runtime.host import Caller
from fuzzylang.values.function import Function

NO_VALUE: Any = object()  # what a statement, or a call such as `print(x)`, gives


class BuiltIn(Function):
    """What the runtime needs of a function that the library declares."""

    @abstractmethod
    def check_name(self, name: str) -> None: ...

    @abstractmethod
    def check_call(self, count: int, names: Collection[str]) -> None: ...

    @abstractmethod
    def invoke(self, caller: Caller, arguments: Sequence[Any], named: Mapping[str, Any]) -> Any: ...

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        return self.invoke(Caller(), arguments, named)
