"""Built-in functions, and the decorator that declares one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from fuzzylang.library.declaration import Declaration
from fuzzylang.runtime.calls import NO_VALUE, BuiltIn
from fuzzylang.runtime.host import Caller

F = TypeVar("F", bound=Callable[..., Any])

DECLARED: dict[str, "DeclaredBuiltIn"] = {}


class DeclaredBuiltIn(Declaration, BuiltIn):
    def __init__(self, name: str, function: Callable[..., Any], group: str, example: str) -> None:
        annotations = function.__annotations__
        super().__init__(name, function, example, supplied=int(Caller in annotations.values()))
        self.group = group
        self._gives_value = annotations["return"] is not None

    def invoke(self, caller: Caller, arguments: Sequence[Any], named: Mapping[str, Any]) -> Any:
        given, given_by_name = self.bind(arguments, named)
        if self.supplied:
            given.insert(0, caller)
        result = self.function(*given, **given_by_name)
        return result if self._gives_value else NO_VALUE


def builtin(group: str, example: str, name: str | None = None) -> Callable[[F], F]:
    """Declare a built-in under the function's own name, less any trailing underscore.

    A function annotated `-> None` gives no value; from any other, None is `missing`.
    """

    def declare(function: F) -> F:
        declared = DeclaredBuiltIn(name or function.__name__.rstrip("_"), function, group, example)
        DECLARED[declared.name] = declared
        return function

    return declare
