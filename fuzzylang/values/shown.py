"""How Python and notebooks show a value."""

from collections.abc import Callable
from typing import Any, Literal

# Values lie below `display` and cannot import it, so `embedding` supplies these.
RENDERERS: dict[Literal["text", "html"], Callable[[Any], str]] = {}


class Shown:
    __slots__ = ()

    def __repr__(self) -> str:
        return RENDERERS["text"](self)


class ShownAsHtml(Shown):
    __slots__ = ()

    def _repr_html_(self) -> str:
        return RENDERERS["html"](self)
