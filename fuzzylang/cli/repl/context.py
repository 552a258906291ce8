"""What half-typed input says about the place of the cursor."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fuzzylang.errors import Source
from fuzzylang.library.manual import usage
from fuzzylang.library.registry import REGISTRY
from fuzzylang.runtime.registry import Space
from fuzzylang.syntax.scanner import BLANKS, scan
from fuzzylang.syntax.token import Token
from fuzzylang.values.function import Function

SPACE_AFTER: dict[str, Space] = {"USING": "regress", "WITH": "forecast", "UNDER": "tnorm", "TNORM": "tnorm"}


class OpenCall(NamedTuple):
    callee: Any  # a function, a method or a t-norm
    is_choice: bool

    @property
    def description(self) -> str:
        summary = getattr(self.callee, "summary", "")
        return f"{usage(self.callee, self.is_choice)}  {summary}".strip()


def significant_tokens(text: str) -> list[Token]:
    return [token for token in scan(Source(text)) if token.type not in BLANKS]


def name_of(token: Token) -> str | None:
    return token.text.strip("`") if token.type in ("NAME", "QUOTED_NAME") else None


def open_call(tokens: list[Token], variables: Mapping[str, Any]) -> OpenCall | None:
    """The innermost known call whose bracket these tokens leave open."""
    opened: list[int] = []
    for place, token in enumerate(tokens):
        if token.type == "LPAR":
            opened.append(place)
        elif token.type == "RPAR" and opened:
            opened.pop()
    for place in reversed(opened):
        name = name_of(tokens[place - 1]) if place else None
        space = SPACE_AFTER.get(tokens[place - 2].type) if place > 1 else None
        if name is None:
            continue
        known: Mapping[str, Any] = REGISTRY.choices(space) if space else REGISTRY.builtins
        own = variables.get(name)
        callee = own if isinstance(own, Function) and not space else known.get(name)
        if callee:
            return OpenCall(callee, space is not None)
    return None
