"""Functions as values."""

from abc import abstractmethod
from typing import Any

from fuzzylang.values.shown import Shown

NO_VALUE: Any = object()  # what a statement, or a call such as `print(x)`, gives


class Function(Shown):  # No ABC, whose `isinstance` is slow: every call of a function makes that test.
    """A built-in or a user's function. Python code calls it with the language's values."""

    __slots__ = ()
    kind = "function"
    name: str

    @property
    @abstractmethod
    def signature(self) -> str:
        """How it is called, as in `lag(x, k = 1)`."""

    @abstractmethod
    def __call__(self, /, *arguments: Any, **named: Any) -> Any: ...
