"""Built-in functions, and the decorator that declares one."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from fuzzylang.errors import Source
from fuzzylang.library.declaration import Declaration
from fuzzylang.runtime.host import Caller
from fuzzylang.runtime.registry import BuiltIn, Shortcut
from fuzzylang.values.function import NO_VALUE

F = TypeVar("F", bound=Callable[..., Any])

DECLARED: dict[str, "DeclaredBuiltIn"] = {}


class DeclaredBuiltIn(Declaration, BuiltIn):
    takes_options = False

    def __init__(
        self,
        name: str,
        function: Callable[..., Any],
        group: str,
        example: str,
        does_arithmetic: bool,
        summarises: bool,
        shortcuts: Sequence[Shortcut],
    ) -> None:
        annotations = function.__annotations__
        super().__init__(name, function, example, supplied=int(Caller in annotations.values()))
        self.group = group
        self.does_arithmetic = does_arithmetic or group in ("mathematics", "models")
        self.summarises = summarises
        self.shortcuts = shortcuts
        self._gives_value = annotations["return"] is not None

    def prepare(
        self, texts: tuple[str, ...], names: tuple[str, ...], source: Source | None = None
    ) -> Callable[[list[Any]], Any]:
        count, function, convert = len(texts), self.function, self.converter(len(texts), names)
        if not names and not self.supplied and self._gives_value:
            return lambda values: function(*convert(values))

        def call(values: list[Any]) -> Any:
            given = convert(values)
            supplied = [Caller(source, texts)] if self.supplied else []
            result = function(*supplied, *given[:count], **dict(zip(names, given[count:], strict=True)))
            return result if self._gives_value else NO_VALUE

        return call

    def __reduce__(self) -> tuple[Any, ...]:
        return _declared, (self.name,)


def _declared(name: str) -> DeclaredBuiltIn:
    from fuzzylang.library.registry import REGISTRY

    return REGISTRY.builtins[name]


def builtin(
    group: str,
    example: str,
    *,
    name: str | None = None,
    does_arithmetic: bool = False,
    summarises: bool = False,
    shortcuts: Sequence[Shortcut] = (),
) -> Callable[[F], F]:
    """Declare a built-in under the function's own name, less any trailing underscore.

    A function annotated `-> None` gives no value; from any other, None is `missing`. One that
    `does_arithmetic` may stand before `under`, as all of "mathematics" and "models" may. One that
    `summarises` makes one value of a list, so that in a model's term it keeps its fitted value. Its
    `shortcuts` spare a loop over numbers the checks of its arguments.
    """

    def declare(function: F) -> F:
        known_as = name or function.__name__.rstrip("_")
        DECLARED[known_as] = DeclaredBuiltIn(
            known_as, function, group, example, does_arithmetic, summarises, shortcuts
        )
        return function

    return declare
