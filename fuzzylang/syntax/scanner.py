"""Cuts text into tokens. It never fails, so highlighting and completion can use it on half-typed input."""

from collections.abc import Iterator

from fuzzylang.errors import Source, Span
from fuzzylang.syntax.grammar import keywords, token_pattern
from fuzzylang.syntax.token import Token

BLANKS = frozenset(["SPACE", "COMMENT"])


def scan(source: Source, with_blanks: bool = True) -> Iterator[Token]:
    """Every token. Spaces and comments are the blanks."""
    words, new = keywords(), tuple.__new__  # A named tuple's own constructor takes twice as long.
    text = source.text
    previous = ""
    for match in token_pattern().finditer(text):
        kind = match.lastgroup or "STRAY"
        if kind in BLANKS and not with_blanks:
            continue
        spelling, (start, end) = match[0], match.span()
        if kind == "NAME":
            if spelling in words:
                names_argument = previous in ("LPAR", "COMMA", "SEMICOLON") and before_equals(text, end)
                is_topic = text.endswith("help(", 0, start) and text.startswith(")", end)
                if previous != "DOT" and not names_argument and not is_topic:
                    kind = words[spelling]
            elif not spelling.isidentifier():
                kind = "STRAY"
        if kind not in BLANKS and kind != "NEWLINE":
            previous = kind
        yield new(Token, (kind, spelling, new(Span, (source, start, end))))


def before_equals(text: str, position: int) -> bool:
    following = (match.lastgroup for match in token_pattern().finditer(text, position))
    return next((kind for kind in following if kind != "SPACE"), None) == "EQUALS"


def quoted(name: str) -> str:
    """A name as it must be written: in backticks, unless it is a plain one."""
    return name if name.isidentifier() and name not in keywords() else f"`{name}`"
