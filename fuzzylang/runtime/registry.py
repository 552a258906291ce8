"""What the runtime needs of the library, which lies above it."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from fuzzylang.errors import Source
from fuzzylang.values.function import Function

if TYPE_CHECKING:
    from fuzzylang.runtime.requests import ForecastRequest, RegressionRequest

# Each has names of its own, apart from those of variables and functions.
Space: TypeAlias = Literal["tnorm", "regress", "forecast"]


class Shortcut:
    """A built-in's quick way with arguments of these types. A set stands for any of its types.

    It declines by giving None or by raising one of `DECLINES`, and then the call is made in full.
    """

    DECLINES = (ArithmeticError, ValueError)

    def __init__(self, function: Callable[..., Any], *types: type | frozenset[type]) -> None:
        self.function = function
        self.types = types


class BuiltIn(Function):
    does_arithmetic: bool  # whether `under` may matter to it
    summarises: bool  # whether it makes one value of one list
    shortcuts: Sequence[Shortcut]  # at most one for each number of arguments

    @abstractmethod
    def check_name(self, name: str) -> None: ...

    @abstractmethod
    def check_call(self, count: int, names: Collection[str]) -> None: ...

    @abstractmethod
    def prepare(
        self, texts: tuple[str, ...], names: tuple[str, ...], source: Source | None = None
    ) -> Callable[[list[Any]], Any]:
        """One call of it, checked once: from the arguments' values, positional and then named, to the result.

        `texts` are the positional arguments as they are written in `source`.
        """

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        return self.prepare(("",) * len(arguments), tuple(named))([*arguments, *named.values()])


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
