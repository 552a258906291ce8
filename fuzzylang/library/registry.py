"""Every declared name. Each table is imported on first use, so that a short program starts quickly."""

from collections.abc import Mapping
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from fuzzylang.runtime.registry import Space

if TYPE_CHECKING:
    from fuzzylang.library.builtin import DeclaredBuiltIn
    from fuzzylang.library.declaration import Declaration
    from fuzzylang.runtime.requests import ForecastRequest, RegressionRequest


class Library:
    @cached_property
    def builtins(self) -> Mapping[str, "DeclaredBuiltIn"]:
        from pkgutil import iter_modules

        from fuzzylang.library import functions
        from fuzzylang.library.builtin import DECLARED

        for module in iter_modules(functions.__path__):
            import_module(f"{functions.__name__}.{module.name}")
        return DECLARED

    def choices(self, space: Space) -> Mapping[str, "Declaration"]:
        if space == "tnorm":
            from fuzzylang.library.tnorms import TNORMS

            return TNORMS
        if space == "regress":
            from fuzzylang.library.regression import methods

            return methods.METHODS
        from fuzzylang.library.forecasting.methods import METHODS

        return METHODS

    def literal(self, value: Any) -> str:
        from fuzzylang.display.literals import literal
        from fuzzylang.display.numbers import MOST_DIGITS

        return literal(value, MOST_DIGITS)

    def regress(self, request: "RegressionRequest") -> Any:
        from fuzzylang.library.regression.statement import regress

        return regress(request)

    def forecast(self, request: "ForecastRequest") -> Any:
        from fuzzylang.library.forecasting.statement import forecast

        return forecast(request)

    def __reduce__(self) -> str:
        return "REGISTRY"


REGISTRY = Library()
