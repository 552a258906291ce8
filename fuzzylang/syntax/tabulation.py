"""Has lark build a grammar's LALR table, and gives it as plain data, numbered in the same way every time."""

from typing import Any

from lark import Lark
from lark.grammar import Rule


def lark_of(text: str, transformer: object = None) -> Lark:
    # Never `cache=True`: lark would unpickle a predictably named file in the shared temporary folder.
    return Lark(text, parser="lalr", lexer="basic", start="block", transformer=transformer)


def tabulate(text: str) -> dict[str, Any]:
    """The terminals with their patterns, in the order to try them; the rules; and the states, from the start.

    A state maps each symbol that may follow to the next state, or to ~k if rule k is then finished.
    """
    lark = lark_of(text)
    parser: Any = lark.parse_interactive().parser_state.parse_conf
    rules = sorted(lark.rules, key=_row)
    reached = [parser.start_state]
    states: list[dict[str, int]] = []
    for state in reached:  # It grows.
        moves = {}
        for symbol, (_, target) in sorted(parser.states[state].items()):
            if not isinstance(target, Rule) and target not in reached:
                reached.append(target)
            moves[str(symbol)] = ~rules.index(target) if isinstance(target, Rule) else reached.index(target)
        states.append(moves | ({"$END": len(states)} if state == parser.end_state else {}))
    terminals = sorted(lark.terminals, key=lambda terminal: -terminal.priority)
    return {
        "terminals": [[str(each.name), each.pattern.to_regexp()] for each in terminals],
        "rules": list(map(_row, rules)),
        "states": states,
    }


def _row(rule: Rule) -> list[Any]:
    """Its name and symbols, the name of what it builds, and whether a lone part is passed on instead."""
    name, symbols = str(rule.origin.name), [str(each.name) for each in rule.expansion]
    return [name, symbols, str(rule.alias or name), bool(rule.options.expand1 and not rule.alias)]
