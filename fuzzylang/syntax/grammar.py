"""Loads the grammar, once."""

import re
from functools import cache
from pathlib import Path

from lark import Lark

from fuzzylang.syntax.builder import TreeBuilder


@cache
def grammar() -> Lark:
    package = Path(__file__).parent.parent
    # A wheel holds the grammar inside the package, and a checkout beside it.
    folder = package / "grammar" if (package / "grammar").is_dir() else package.parent / "grammar"
    # Never `cache=True`: lark would unpickle a predictably named file in the shared temporary folder.
    return Lark(
        (folder / "fuzzylang.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start="block",
        transformer=TreeBuilder(),
    )


@cache
def keywords() -> dict[str, str]:
    """Each keyword, with the name of its terminal."""
    return {each.pattern.value: each.name for each in grammar().terminals if each.pattern.value.isalpha()}


@cache
def token_pattern() -> re.Pattern[str]:
    """One pattern for all terminals. Keywords match as names, so that a keyword is always a whole word."""
    terminals = sorted(grammar().terminals, key=lambda terminal: -terminal.priority)
    groups = [
        f"(?P<{each.name}>{each.pattern.to_regexp()})"
        for each in terminals
        if each.pattern.value not in keywords()
    ]
    return re.compile("|".join([*groups, "(?P<STRAY>.)"]))
