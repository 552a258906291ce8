"""The message for each mistake in characters, brackets and blocks, which shows before parsing."""

import unicodedata

from fuzzylang.errors import Error, Span
from fuzzylang.syntax.token import Token

OPERATORS = frozenset(
    ["PLUS", "MINUS", "TIMES", "DIVIDE", "CARET", "PLUS_MINUS", "COLON", "COMPARISON", "AND", "OR", "TILDE"]
)
CLOSING = {"LPAR": ")", "LSQB": "]", "LBRACE": "}"}
_CHARACTER_HINTS = {
    "'‘’“”": 'text goes in straight double quotes, as in "abc"',
    "–—‐‑": "for a minus, write `-`",
    "·⋅∗": "to multiply, write `*`",
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not`, or `!=` for unequal",
    "%": "write 5% as `0.05`, a remainder as `mod(a, b)`, and a comment after `#`",
    "$": "a column is written `d.x`",
    "²³": "write a power with `^`, as in `x^2`",
    "【】": "write `[` and `]`",
    "、": "write `,`",
    "。": "write `.`",
    "\\": 'a line continues after an operator or in brackets; a path goes in quotes, as in "C:\\data.csv"',
}


def stray_character(token: Token) -> Error:
    source, start, _ = token.span
    offset = next(place for place in range(len(token.text)) if not _continues_name(token.text, place))
    character = token.text[offset]
    span = Span(source, start + offset, start + offset + 1)
    if character in '"`':
        what = "text" if character == '"' else "quoted name"
        return Error(f"this {what} is not closed", f"end it with another {character} on the same line", span)
    plain = unicodedata.normalize("NFKC", character)
    hint = next((hint for characters, hint in _CHARACTER_HINTS.items() if character in characters), None)
    if hint is None:
        hint = f"write `{plain}`" if plain != character and plain.isascii() else "remove it"
        hint += ", or put the whole name in backticks" if offset else ""
    shown = f"`{character}`" if character.isprintable() else f"U+{ord(character):04X}, which is invisible"
    return Error(f"unexpected character {shown}", hint, span)


def _continues_name(text: str, place: int) -> bool:
    return (("x" if place else "") + text[place]).isidentifier()


def unmatched_bracket(closer: Token, opener: Token | None) -> Error:
    if opener is None:
        return Error(f"this `{closer.text}` closes nothing", "remove it, or open it earlier", closer.span)
    place = f"line {opener.span.line}, column {opener.span.column}"
    hint = f"write `{CLOSING[opener.type]}`"
    return Error(f"this `{closer.text}` does not match the `{opener.text}` at {place}", hint, closer.span)


def unclosed(opener: Token) -> Error:
    if opener.type in CLOSING:
        return Error(f"this `{opener.text}` is never closed", f"add `{CLOSING[opener.type]}`", opener.span)
    return Error(
        f"this `{opener.text}` has no `end`", "add a line `end` after its last statement", opener.span
    )


def leading_operator(token: Token) -> Error:
    hint = (
        f"to continue the line above, put the `{token.text}` at its end, as in `a {token.text}` and then `b`"
    )
    hint += "; to negate, leave out the space" if token.type == "MINUS" else ""
    return Error(f"a statement cannot start with `{token.text}`", hint, token.span)


def too_deep(token: Token, most: int) -> Error:
    hint = "give the inner parts names of their own"
    return Error(f"brackets and blocks are nested more than {most} deep", hint, token.span)
