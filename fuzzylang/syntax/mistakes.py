"""The message for each way in which tokens can fail to make a program."""

import unicodedata
from collections.abc import Collection, Sequence

from fuzzylang.errors import Error, Span, did_you_mean, listing
from fuzzylang.syntax.scanner import before_equals
from fuzzylang.syntax.token import Token

OPERATORS = frozenset(
    ["PLUS", "MINUS", "TIMES", "DIVIDE", "CARET", "PLUS_MINUS", "COLON", "COMPARISON", "AND", "OR", "TILDE"]
)
_VALUE_STARTS = frozenset(["NAME", "QUOTED_NAME", "NUMBER", "STRING", "LSQB", "LBRACE", "TRUE", "FALSE"])
_CLOSING = {"LPAR": ")", "LSQB": "]", "LBRACE": "}"}
_WANTED = {
    "TILDE": "`~`",
    "IN": "`in`",
    "RPAR": "`)`",
    "RSQB": "`]`",
    "RBRACE": "`}`",
    "STRING": "a path in quotes",
}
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
_FOREIGN_WORDS = {
    "elif": "write `else if`",
    "elseif": "write `else if`",
    "def": "a function is `f(x) = ...`, or `function f(x)` down to `end`",
    "while": "loops are written `for k in 1:n`; leave one early with `return` in a function",
    "import": 'write `use "file.fz"`',
    "print": "write `print(...)`",
    "help": "write `help(name)`",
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
    hint = f"write `{_CLOSING[opener.type]}`"
    return Error(f"this `{closer.text}` does not match the `{opener.text}` at {place}", hint, closer.span)


def unclosed(opener: Token) -> Error:
    if opener.type in _CLOSING:
        return Error(f"this `{opener.text}` is never closed", f"add `{_CLOSING[opener.type]}`", opener.span)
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


def unexpected(
    token: Token, before: Sequence[Token], accepted: Collection[str], brackets: Sequence[Token]
) -> Error:
    """`before` holds the tokens just before this one, and `brackets` those that are open."""
    previous = before[-1] if before else None
    if previous and brackets and token.span.line > previous.span.line and "COMMA" in accepted:
        opener = next((each for each in reversed(brackets) if each is not token), token)
        hint = f"add a comma, or close the `{opener.text}` of line {opener.span.line}"
        return Error(
            f"expected `,` or `{_CLOSING[opener.type]}` after `{_short(previous)}`", hint, previous.span
        )
    found = "the end of the line" if token.type in ("NEWLINE", "$END") else f"`{_short(token)}`"
    wanted = _wanted(accepted)
    message = f"expected {wanted}, found {found}" if wanted else f"{found} cannot stand here"
    return Error(message, _hint(token, before, accepted), token.span)


def _short(token: Token) -> str:
    return token.text if len(token.text) <= 30 else token.text[:27] + "..."


def _wanted(accepted: Collection[str]) -> str:
    if "ASSERT" in accepted:
        return ""
    if "NUMBER" in accepted:
        return "a value"
    if "NAME" in accepted:
        return "a name"
    wanted = [words for kind, words in _WANTED.items() if kind in accepted]
    if "NEWLINE" in accepted:
        return "the end of the statement"
    return listing(
        ["`,`", *wanted] if "COMMA" in accepted else wanted or ["`(`"] * ("LPAR" in accepted), "or"
    )


def _hint(token: Token, before: Sequence[Token], accepted: Collection[str]) -> str:
    kind, text = token.type, token.text
    previous = before[-1] if before else token._replace(type="NEWLINE", text="")
    words = [each.lower() for each in accepted if each not in ("NAME", "NUMBER")]
    if kind in ("REGRESS", "FORECAST") and "NUMBER" in accepted:
        return f"put the whole `{text} ...` in parentheses of its own; as a name, write it in backticks"
    if kind == "EQUALS" and previous.text.upper() == previous.type:
        return _reserved(previous)
    if kind == "EQUALS" and previous.type in OPERATORS:
        return "write `<=` or `>=`" if previous.type == "COMPARISON" else f"write `x = x {previous.text} ...`"
    if "TILDE" in accepted:
        return "write `regress RESPONSE ~ TERMS`"
    if "IN" in accepted:
        return "write `for k in 1:n`"
    if "NAME" in accepted and (previous.type, kind) == ("FOR", "LPAR"):
        return "write `for k in 1:n`, with no parentheses"
    if kind == "TILDE":
        return "a model is written `regress y ~ x from d`"
    if kind == "IN" and "OR" in accepted:
        return 'to test for several values, write `x == "a" or x == "b"`'
    if previous.type == "NAME" and previous.text in _FOREIGN_WORDS:
        return _FOREIGN_WORDS[previous.text]
    if (kind, previous.text) == ("EQUALS", "rm"):
        return "to leave out missing values, write `skip = true`"
    if kind == "EQUALS":
        return "to compare, write `==`"
    if kind == previous.type == "TIMES":
        return "a power is written `a^b`"
    if kind == previous.type == "DIVIDE":
        return "a comment starts with `#`"
    if kind == "NEWLINE" and previous.type == "COLON":
        return "a block needs no colon"
    if text.upper() == kind and before_equals(token.span.source.text, token.span.end):
        return _reserved(token)
    if kind in ("END", "ELSE") and ("ASSERT" in accepted or previous.type in ("NEWLINE", "SEMICOLON")):
        return "no `if`, `for` or `function` is open here" if kind == "END" else "it belongs inside an `if`"
    if kind == "END" and previous.type in ("LSQB", "COLON"):
        return "the last element is `x[len(x)]`"
    if text.upper() == kind and "NAME" in accepted:
        return _reserved(token)
    if text.upper() == kind:
        return "`regress` and `forecast` take the clause words; elsewhere, start a new line"
    if previous.type == "NAME" and (len(before) < 2 or before[-2].type in ("NEWLINE", "SEMICOLON")):
        starters = ("regress", "forecast", "function", "assert", "return", "tnorm")
        if hint := did_you_mean(previous.text, starters):
            return hint
    if kind == "NAME" and (hint := _clause_hint(text, words)):
        return hint
    if kind in _VALUE_STARTS and previous.type == "NUMBER" and kind == "NAME":
        return f"to multiply, write `{previous.text} * {_short(token)}`"
    if kind in _VALUE_STARTS and "TIMES" in accepted:
        return "an operator or a comma may be missing; a name with spaces goes in backticks"
    if kind == "COMMA" and len(before) > 1 and before[-2].type == "BY":
        return "`by` takes one list: join the columns, as in `{text(r.a, r.b) for r in d}`"
    if kind == "COMMA" and "NEWLINE" in accepted:
        return "a list goes in braces, a number has no thousands separator, and terms are joined by `+`"
    if "NAME" in accepted or kind in ("NEWLINE", "$END"):
        return f"something is missing after `{_short(previous)}`" if previous.text.strip() else "remove it"
    return "remove it, or add what is missing before it"


def _clause_hint(text: str, words: list[str]) -> str | None:
    clauses = [
        word
        for word in words
        if word in ("from", "where", "using", "fitting", "along", "ahead", "with", "under")
    ]
    fused = next((word for word in clauses if text.startswith(word) and len(text) > len(word) + 1), None)
    return f"write `{fused} {text[len(fused) :]}`" if fused else did_you_mean(text, clauses)


def _reserved(token: Token) -> str:
    return f"`{token.text}` is a keyword; to use it as a name, write it in backticks"
