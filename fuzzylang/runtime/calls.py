"""What the runtime needs of a built-in function."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from typing import Any

from fuzzylang.errors import Source
from fuzzylang.values.function import Function

NO_VALUE: Any = object()  # what a statement, or a call such as `print(x)`, gives


class BuiltIn(Function):
    does_arithmetic: bool  # whether `under` may matter to it
    summarises: bool  # whether it makes one value of one list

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

    @abstractmethod
    def on_numbers(self, count: int) -> Callable[..., Any] | None:
        """The bare function, if it is quick and needs no checks when it is given this many numbers."""

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        return self.prepare(("",) * len(arguments), tuple(named))([*arguments, *named.values()])
