"""The message for a token that the grammar does not allow, with a guess at what was meant."""

from collections.abc import Collection, Sequence

from fuzzylang.errors import Error, did_you_mean, listing
from fuzzylang.syntax.clauses import CLAUSE_WORDS
from fuzzylang.syntax.grammar import keywords
from fuzzylang.syntax.mistakes import CLOSING, OPERATORS
from fuzzylang.syntax.scanner import before_equals
from fuzzylang.syntax.token import Token

_VALUE_STARTS = frozenset(["NAME", "QUOTED_NAME", "NUMBER", "STRING", "LSQB", "LBRACE", "TRUE", "FALSE"])
_WANTED = {
    "COMMA": "`,`",
    "TILDE": "`~`",
    "IN": "`in`",
    "RPAR": "`)`",
    "RSQB": "`]`",
    "RBRACE": "`}`",
    "STRING": "a path in quotes",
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


def unexpected(
    token: Token, before: Sequence[Token], accepted: Collection[str], brackets: Sequence[Token]
) -> Error:
    """`before` holds the tokens just before this one, and `brackets` those that are open."""
    previous = before[-1] if before else None
    if previous and brackets and token.span.line > previous.span.line and "COMMA" in accepted:
        opener = next((each for each in reversed(brackets) if each is not token), token)
        hint = f"add a comma, or close the `{opener.text}` of line {opener.span.line}"
        return Error(
            f"expected `,` or `{CLOSING[opener.type]}` after `{_short(previous)}`", hint, previous.span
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
    if "NEWLINE" in accepted:
        return "the end of the statement"
    wanted = [words for kind, words in _WANTED.items() if kind in accepted]
    if not wanted and "LPAR" in accepted:
        return "`(`"
    return listing(wanted, "or")


def _hint(token: Token, before: Sequence[Token], accepted: Collection[str]) -> str:
    kind, text = token.type, token.text
    previous = before[-1] if before else token._replace(type="NEWLINE", text="")
    if kind in ("REGRESS", "FORECAST") and "NUMBER" in accepted:
        return f"put the whole `{text} ...` in parentheses of its own; as a name, write it in backticks"
    if kind == "EQUALS" and _is_keyword(previous):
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
    if _is_keyword(token) and before_equals(token.span.source.text, token.span.end):
        return _reserved(token)
    if kind in ("END", "ELSE") and ("ASSERT" in accepted or previous.type in ("NEWLINE", "SEMICOLON")):
        return "no `if`, `for` or `function` is open here" if kind == "END" else "it belongs inside an `if`"
    if kind == "END" and previous.type in ("LSQB", "COLON"):
        return "the last element is `x[len(x)]`"
    if kind in CLAUSE_WORDS and "ASSERT" in accepted:
        return "a clause follows its statement; at the prompt, put it on the same line, or press Alt-Enter"
    if _is_keyword(token) and "NAME" in accepted:
        return _reserved(token)
    if _is_keyword(token):
        return "`regress` and `forecast` take the clause words; elsewhere, start a new line"
    if previous.type == "NAME" and (len(before) < 2 or before[-2].type in ("NEWLINE", "SEMICOLON")):
        starters = ("regress", "forecast", "function", "assert", "return", "tnorm")
        if hint := did_you_mean(previous.text, starters):
            return hint
    if kind == "NAME" and (hint := _clause_hint(text, accepted)):
        return hint
    if (previous.type, kind) == ("NUMBER", "NAME"):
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


def _is_keyword(token: Token) -> bool:
    return keywords().get(token.text) == token.type


def _clause_hint(text: str, accepted: Collection[str]) -> str | None:
    # Too many names start with `by`, or are near it.
    clauses = [each.lower() for each in accepted if each in CLAUSE_WORDS and each != "BY"]
    fused = next((word for word in clauses if text.startswith(word) and len(text) > len(word) + 1), None)
    return f"write `{fused} {text[len(fused) :]}`" if fused else did_you_mean(text, clauses)


def _reserved(token: Token) -> str:
    return f"`{token.text}` is a keyword; to use it as a name, write it in backticks"
