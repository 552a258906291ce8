"""Runs the LALR table, and leaps over the rules that only pass a value on.

A lone number is a `postfix`, so a `signed`, so a `product`, and so on through ten rules that build nothing.
Lark's own loop takes each as a step, and those would be most of its work.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from fuzzylang.syntax.builder import Parts, TreeBuilder
from fuzzylang.syntax.grammar import tables
from fuzzylang.syntax.token import Token


class UnexpectedToken(Exception):
    """The grammar does not allow the token here."""


class Automaton:
    """One parse."""

    def __init__(self) -> None:
        self._states = [0, 0]  # The start is there twice, so that some state always lies under the top one.
        self._values: list[Any] = []

    def feed(self, token: Token) -> None:
        states, values, kind = self._states, self._values, token.type
        while True:
            states[-1], shifted, build, size, rule_name = _move(states[-2], states[-1], kind)
            if build is None:
                break
            start = len(values) - size
            values[start:] = (build(values[start:]),)
            states[start + 2 :] = (_after(states[start + 1], rule_name),)
        if shifted is None:
            raise UnexpectedToken
        states.append(shifted)
        values.append(token)

    def finish(self, end: Token) -> Any:
        """The tree, given the token `$END`."""
        self.feed(end)
        return self._values[0]

    def accepts(self) -> set[str]:
        """The terminals that may come next. An LALR state alone may list a few more."""
        listed = tables()["states"][self._states[-1]]
        return {kind for kind in listed if kind.isupper() and self._would_shift(kind)}

    def _would_shift(self, kind: str) -> bool:
        states = self._states.copy()
        while True:
            states[-1], shifted, build, size, rule_name = _move(states[-2], states[-1], kind)
            if build is None:
                return shifted is not None
            del states[len(states) - size :]
            states.append(_after(states[-1], rule_name))


@cache
def _after(state: int, rule_name: str) -> Any:
    return tables()["states"][state][rule_name]


@cache
def _move(under: int, top: int, kind: str) -> tuple[int, int | None, Any, int, str]:
    """The top state after the leap; then the state to shift to, or a rule's builder, size and name."""
    while (target := tables()["states"][top].get(kind)) is not None and target < 0:
        name, symbols, built, passes_on = tables()["rules"][~target]
        inlined = [place for place, symbol in enumerate(symbols) if symbol.startswith("_")]
        if not passes_on or len(symbols) != 1 or inlined:
            return top, None, _builder(built, inlined, passes_on), len(symbols), name
        top = _after(under, name)
    return top, target, None, 0, ""


def _builder(name: str, inlined: list[int], passes_on: bool) -> Callable[[Parts], Any]:
    """As in lark, the parts of a rule such as `_sign` take its place among those of the rule around it."""
    build: Callable[[Parts], Any] = list if name.startswith("_") else getattr(TreeBuilder(), name)

    def spliced(parts: Parts) -> Any:
        for place in reversed(inlined):
            parts[place : place + 1] = parts[place]
        return parts[0] if passes_on and len(parts) == 1 else build(parts)

    return spliced if inlined else build
