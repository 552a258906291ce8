"""Completion: a function from the text around the cursor to suggestions."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from fuzzylang.cli.repl.commands import COMMANDS
from fuzzylang.cli.repl.context import SPACE_AFTER, name_of, open_call, significant_tokens
from fuzzylang.control import Limits, collecting_warnings
from fuzzylang.errors import Error, Source
from fuzzylang.library import manual
from fuzzylang.library.declaration import Declaration
from fuzzylang.library.registry import REGISTRY
from fuzzylang.runtime.guard import guarded
from fuzzylang.runtime.host import Host
from fuzzylang.runtime.names import CONSTANTS
from fuzzylang.syntax.clauses import CLAUSE_WORDS, CLAUSES
from fuzzylang.syntax.grammar import keywords
from fuzzylang.syntax.parser import next_terminals
from fuzzylang.syntax.scanner import quoted, scan
from fuzzylang.syntax.token import Token
from fuzzylang.values.indexing import part_of
from fuzzylang.values.kinds import describe
from fuzzylang.values.record import Record
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

_MOST_PATHS = 500
# A field such as `metrics` is computed on first use, and typing must not wait for it.
_FIELD_LIMITS = Limits(seconds=0.1)


class Suggestion(NamedTuple):
    text: str
    note: str = ""


class Suggestions(NamedTuple):
    typed: str  # the end of the text before the cursor, which a suggestion replaces
    choices: list[Suggestion]


_Found: TypeAlias = tuple[str, Iterable[Suggestion]]  # what is typed, and all that could stand there


def complete(before: str, after: str, variables: Mapping[str, Any]) -> Suggestions:
    is_command = before.startswith(":")
    typed, found = _command(before, variables) if is_command else _program(before, after, variables)
    start = typed.lstrip("`").casefold()
    fitting: dict[str, Suggestion] = {}
    for each in found:
        if each.text.lstrip("`").casefold().startswith(start):
            fitting.setdefault(each.text, each)
    return Suggestions(typed, list(fitting.values()))


def _command(before: str, variables: Mapping[str, Any]) -> _Found:
    name, space, rest = before.partition(" ")
    if not space:
        return name, (Suggestion(f":{word}", command.summary) for word, command in COMMANDS.items())
    if name == ":help":
        return rest, map(Suggestion, manual.subjects())
    return _paths(rest) if name == ":save" else _program(rest, "", variables)


def _program(before: str, after: str, variables: Mapping[str, Any]) -> _Found:
    line = list(scan(Source(before[before.rfind("\n") + 1 :])))
    last = line[-1] if line else None
    typed = last.text if last and last.text.isidentifier() else ""
    # A quote that is not closed yet is a stray character.
    if quote := next((each for each in line if each.text in ('"', "`")), None):
        typed = quote.span.source.text[quote.span.start :]
    elif last and last.type in ("COMMENT", "NUMBER", "STRING", "QUOTED_NAME"):
        return "", ()
    before = before[: len(before) - len(typed)]
    tokens = significant_tokens(before)
    if typed.startswith('"'):
        return _in_string(typed[1:], tokens, variables)
    previous = tokens[-1].type if tokens else ""
    if previous == "DOT":
        return typed, (Suggestion(quoted(name), note) for name, note in _fields(tokens[:-1], variables))
    if previous in SPACE_AFTER:
        choices = REGISTRY.choices(SPACE_AFTER[previous])
        return typed, (Suggestion(name, each.summary) for name, each in choices.items())
    return typed, _words(before, tokens, significant_tokens(after), variables)


def _words(
    before: str, tokens: list[Token], later: list[Token], variables: Mapping[str, Any]
) -> Iterator[Suggestion]:
    accepted = next_terminals(before)
    statement = next((each.text for each in reversed(tokens) if each.type in ("REGRESS", "FORECAST")), None)
    call = open_call(tokens, variables)
    if call and tokens[-1].type in ("LPAR", "COMMA", "SEMICOLON"):
        callee = call.callee
        names = callee.parameters.by_name if isinstance(callee, Declaration) else callee.parameter_names
        yield from (Suggestion(f"{name} = ", "option" if call.is_choice else "argument") for name in names)
        if call.is_choice:
            return
    if "NAME" in accepted:
        wants_table = bool(tokens) and tokens[-1].type == "FROM"
        if statement and not wants_table:
            yield from _columns([*tokens, *later], variables)
        for name, value in variables.items():
            if isinstance(value, Table) or not wants_table:
                yield Suggestion(quoted(name), describe(value))
    clauses = CLAUSES[statement] if statement else ("under",)
    for word, terminal in keywords().items():
        if terminal in accepted and (terminal not in CLAUSE_WORDS or word in clauses):
            yield Suggestion(word, "keyword")
    if "NAME" in accepted:
        yield from (Suggestion(name, each.summary) for name, each in sorted(REGISTRY.builtins.items()))
        yield from map(Suggestion, CONSTANTS)


def _columns(tokens: list[Token], variables: Mapping[str, Any]) -> Iterator[Suggestion]:
    """Those of the table after `from` or, since that is typed later, of every table."""
    named = [name_of(token) for word, token in pairwise(tokens) if word.type == "FROM"]
    for name, table in variables.items():
        if isinstance(table, Table) and (not named or name == named[-1]):
            yield from (Suggestion(quoted(column), f"a column of {name}") for column in table.columns)


def _fields(tokens: list[Token], variables: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The fields of the `a.b.c` that ends the tokens."""
    start = len(tokens) - 1
    while start >= 2 and tokens[start - 1].type == "DOT":
        start -= 2
    first, *path = [name_of(token) or "" for token in tokens[start::2]] or [""]

    def owner() -> Any:
        value = variables.get(first)
        with collecting_warnings():
            for name in path:
                value = part_of(value, name)
        return value

    try:
        value = guarded(owner, _FIELD_LIMITS, Host())
    except Error:
        return []
    if isinstance(value, Table):
        return [(name, "column") for name in value.columns]
    names = value.field_names if isinstance(value, Result) else value if isinstance(value, Record) else ()
    return [(name, "field") for name in names]


def _in_string(typed: str, tokens: list[Token], variables: Mapping[str, Any]) -> _Found:
    call, previous = open_call(tokens, variables), tokens[-1].type if tokens else ""
    if previous == "LSQB":
        return typed, (Suggestion(*field) for field in _fields(tokens[:-1], variables))
    declaration = call.callee if call and isinstance(call.callee, Declaration) else None
    options = declaration.parameters.by_name if declaration else {}
    if options and previous == "EQUALS" and (option := options.get(tokens[-2].text)):
        return _paths(typed) if option.name == "path" else (typed, map(Suggestion, option.rule.words))
    if declaration and declaration.name == "help":
        return typed, map(Suggestion, manual.subjects())
    takes_path = declaration and declaration.name in ("load", "save", "plot", "export")
    return _paths(typed) if takes_path or previous == "USE" else (typed, ())


def _paths(typed: str) -> _Found:
    folder, _, name = typed.replace("\\", "/").rpartition("/")
    try:
        with os.scandir(Path(f"{folder}/" if name != typed else ".").expanduser()) as entries:
            fitting = (each for each in entries if each.name.casefold().startswith(name.casefold()))
            shown = (each for each in fitting if name or not each.name.startswith("."))
            return name, sorted(
                Suggestion(each.name + "/" * each.is_dir()) for each in islice(shown, _MOST_PATHS)
            )
    except (OSError, RuntimeError, ValueError):
        return name, ()
