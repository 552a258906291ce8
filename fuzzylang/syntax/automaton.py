"""Runs lark's parse table, and leaps over the rules that only pass a value on.

A lone number is a `postfix`, so a `signed`, so a `product`, and so on through ten rules that build nothing.
Lark's own loop takes each as a step, and those would be most of its work.
"""

from functools import cache
from typing import Any

from lark import UnexpectedToken
from lark.grammar import Rule

from fuzzylang.syntax.grammar import grammar
from fuzzylang.syntax.token import Token


class Automaton:
    """One parse. It works on lark's own stacks, so that lark can say what it would accept."""

    def __init__(self) -> None:
        self._lark: Any = grammar().parse_interactive()
        state = self._lark.parser_state
        self._states: list[int] = state.state_stack
        self._values: list[Any] = state.value_stack
        self._states *= 2  # so that some state always lies under the top one

    def feed(self, token: Token) -> None:
        """Take one more token, or raise lark's `UnexpectedToken`."""
        states, values, kind = self._states, self._values, token.type
        while True:
            states[-1], shifted, build, size, rule_name = _move(states[-2], states[-1], kind)
            if build is None:
                break
            start = len(values) - size
            values[start:] = (build(values[start:]),)
            states[start + 2 :] = (_after(states[start + 1], rule_name),)
        if shifted is None:
            raise UnexpectedToken(token, set())  # type: ignore[no-untyped-call]
        states.append(shifted)
        values.append(token)

    def finish(self, end: Token) -> Any:
        """The tree. Lark reads only the `type` of a token, so ours serve."""
        return self._lark.parser_state.feed_token(end, is_end=True)

    def accepts(self) -> set[str]:
        return set(self._lark.accepts())


@cache
def _table() -> Any:
    parser: Any = grammar().parse_interactive()
    return parser.parser_state.parse_conf


@cache
def _after(state: int, rule_name: str) -> Any:
    return _table().states[state][rule_name][1]


@cache
def _move(under: int, top: int, kind: str) -> tuple[int, int | None, Any, int, str]:
    """The top state after the leap; then the state to shift to, or a rule's callback, size and name."""
    while isinstance(target := _table().states[top].get(kind, (None, None))[1], Rule):
        name, parts = str(target.origin.name), target.expansion
        if target.alias or not target.options.expand1 or len(parts) != 1 or parts[0].name.startswith("_"):
            return top, None, _table().callbacks[target], len(parts), name
        top = _after(under, name)
    return top, target, None, 0, ""
