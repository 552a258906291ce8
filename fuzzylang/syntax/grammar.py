"""The grammar, and the tables that lark makes of it.

Making them would take half of a short run, so `grammar/tables.json` keeps them for the grammar as it stands.
"""

import json
import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the grammar inside the package, and a checkout beside it.
FOLDER = _PACKAGE / "grammar" if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent / "grammar"


def grammar_text() -> str:
    return (FOLDER / "fuzzylang.lark").read_text(encoding="utf-8")


def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


@cache
def tables() -> dict[str, Any]:
    """What `tabulation.tabulate` gives for the grammar. An edit to the grammar counts at once."""
    text = grammar_text()
    kept: dict[str, Any] = json.loads((FOLDER / "tables.json").read_text(encoding="utf-8"))
    if kept["checksum"] == checksum(text):
        return kept
    from fuzzylang.syntax.tabulation import tabulate

    return {**tabulate(text), "checksum": checksum(text)}


@cache
def keywords() -> dict[str, str]:
    """Each keyword, with the name of its terminal."""
    return {pattern: name for name, pattern in tables()["terminals"] if pattern.isalpha()}


@cache
def token_pattern() -> re.Pattern[str]:
    """One pattern for all terminals. Keywords match as names, so that a keyword is always a whole word."""
    groups = [f"(?P<{name}>{pattern})" for name, pattern in tables()["terminals"] if not pattern.isalpha()]
    return re.compile("|".join([*groups, "(?P<STRAY>.)"]))
