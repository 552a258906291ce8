"""Runs lark's parse table, and leaps over the rules that only pass a value on.

A lone number is a `postfix`, so a `signed`, so a `product`, and so on through ten rules that build nothing.
Lark's own loop takes each as a step, and those would be most of its work.
"""

from functools import cache
from typing import Any

from lark import Lark, UnexpectedToken
from lark.grammar import Rule

from fuzzylang.syntax.grammar import grammar
from fuzzylang.syntax.token import Token


class Automaton:
    """One parse. It works on lark's own stacks, so that lark can say what it would accept."""

    def __init__(self) -> None:
        table = _table(grammar())
        self._move, self._after = table.move, table.after
        self._lark: Any = table.lark.parse_interactive()
        self._states: list[int] = self._lark.parser_state.state_stack
        self._values: list[Any] = self._lark.parser_state.value_stack
        self._states *= 2  # so that some state always lies under the top one

    def feed(self, token: Token) -> None:
        """Take one more token, or raise lark's `UnexpectedToken`."""
        states, values, kind = self._states, self._values, token.type
        while True:
            states[-1], shifted, build, size, rule_name = self._move(states[-2], states[-1], kind)
            if build is None:
                break
            start = len(values) - size
            values[start:] = (build(values[start:]),)
            states[start + 2 :] = (self._after(states[start + 1], rule_name),)
        if shifted is None:
            raise UnexpectedToken(token, set())  # type: ignore[no-untyped-call]
        states.append(shifted)
        values.append(token)

    def finish(self, end: Token) -> Any:
        """The tree. Lark reads only the `type` of a token, so ours serve."""
        return self._lark.parser_state.feed_token(end, is_end=True)

    def accepts(self) -> set[str]:
        return set(self._lark.accepts())


class _Table:
    """The moves of one `Lark`. Threads that start at once may each build one, with other state numbers."""

    def __init__(self, lark: Lark) -> None:
        self.lark = lark
        self._configuration: Any = lark.parse_interactive().parser_state.parse_conf
        self.move, self.after = cache(self._move), cache(self._after)

    def _after(self, state: int, rule_name: str) -> Any:
        return self._configuration.states[state][rule_name][1]

    def _move(self, under: int, top: int, kind: str) -> tuple[int, int | None, Any, int, str]:
        """The top state after the leap; then the state to shift to, or a rule's callback, size and name."""
        while isinstance(target := self._configuration.states[top].get(kind, (None, None))[1], Rule):
            name, parts = str(target.origin.name), target.expansion
            if target.alias or not target.options.expand1 or len(parts) != 1 or parts[0].name.startswith("_"):
                return top, None, self._configuration.callbacks[target], len(parts), name
            top = self._after(under, name)
        return top, target, None, 0, ""


_table = cache(_Table)
