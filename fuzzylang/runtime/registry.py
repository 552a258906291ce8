"""What the runtime needs of the library, which lies above it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from fuzzylang.runtime.calls import BuiltIn

if TYPE_CHECKING:
    from fuzzylang.runtime.requests import ForecastRequest, RegressionRequest

# Each has names of its own, apart from those of variables and functions.
Space: TypeAlias = Literal["tnorm", "regress", "forecast"]


class Choosable(Protocol):
    """A t-norm or a method."""

    function: Callable[..., Any]

    def check_name(self, name: str) -> None: ...

    def check_call(self, count: int, names: Collection[str]) -> None: ...

    def options(self, arguments: Sequence[Any], named: Mapping[str, Any]) -> dict[str, Any]: ...


class Registry(Protocol):
    @property
    def builtins(self) -> Mapping[str, BuiltIn]: ...

    def choices(self, space: Space) -> Mapping[str, Choosable]: ...

    def literal(self, value: Any) -> str:
        """A value as text for a message."""

    def regress(self, request: "RegressionRequest") -> Any: ...

    def forecast(self, request: "ForecastRequest") -> Any: ...
