"""A Pygments lexer, on the language's own scanner. The REPL highlights with it too."""

from collections.abc import Iterator
from typing import Any

from pygments.lexer import Lexer
from pygments.token import Comment, Error, Keyword, Name, Number, Operator, Punctuation, String, Whitespace

from fuzzylang.errors import Source
from fuzzylang.syntax.grammar import keywords
from fuzzylang.syntax.scanner import scan

_KINDS = {
    "COMMENT": Comment.Single,
    "NUMBER": Number,
    "STRING": String.Double,
    "STRAY": Error,
    **dict.fromkeys(["NAME", "QUOTED_NAME"], Name),
    **dict.fromkeys(["SPACE", "NEWLINE"], Whitespace),
    **dict.fromkeys(["TRUE", "FALSE", "MISSING"], Keyword.Constant),
    **dict.fromkeys(["AND", "OR", "NOT"], Operator.Word),
    **dict.fromkeys(
        ["LPAR", "RPAR", "LSQB", "RSQB", "LBRACE", "RBRACE", "COMMA", "SEMICOLON", "DOT"], Punctuation
    ),
}


class FuzzylangLexer(Lexer):
    name = "fuzzylang"
    aliases = ("fuzzylang", "fz")
    filenames = ("*.fz",)
    mimetypes = ("text/x-fuzzylang",)

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, Any, str]]:
        previous, open_string = "", False
        for kind, spelling, (_, start, end) in scan(Source(text)):
            style = _KINDS.get(kind, Keyword if spelling in keywords() else Operator)
            if kind == "NAME" and previous in ("USING", "WITH", "UNDER", "TNORM"):
                style = Name.Builtin
            elif kind == "NAME" and text[end : end + 1] in ("(", "（"):
                style = Name.Function
            # Text that is still being typed has no closing quote.
            open_string = kind != "NEWLINE" and (open_string or spelling == '"')
            yield start, String.Double if open_string else style, spelling
            previous = previous if kind == "SPACE" else kind
