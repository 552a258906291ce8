"""Decides which newlines end a statement, and keeps count of open brackets and blocks."""

from collections.abc import Iterator

from fuzzylang.control import checkpoint, limits
from fuzzylang.errors import Source
from fuzzylang.syntax import mistakes
from fuzzylang.syntax.clauses import CLAUSE_WORDS
from fuzzylang.syntax.scanner import scan
from fuzzylang.syntax.token import Token

_CLOSER_OF = {"LPAR": "RPAR", "LSQB": "RSQB", "LBRACE": "RBRACE"}
_CLOSERS = frozenset(_CLOSER_OF.values())
_BLOCK_WORDS = frozenset(["IF", "FOR", "FUNCTION"])
_WATCHED = mistakes.OPERATORS | _BLOCK_WORDS | _CLOSERS | {*_CLOSER_OF, "END", "STRAY"}
_CONTINUERS = mistakes.OPERATORS | CLAUSE_WORDS | {"EQUALS", "COMMA"}


class Layout:
    """Filters tokens for the parser. Afterwards, it tells what they left open."""

    def __init__(self) -> None:
        self.brackets: list[Token] = []
        self.blocks: list[Token] = []
        self.last: Token | None = None

    @property
    def unfinished(self) -> bool:
        return bool(self.brackets or self.blocks or (self.last and self.last.type in _CONTINUERS))

    def significant(self, source: Source) -> Iterator[Token]:
        line_end = None
        for count, token in enumerate(scan(source, with_blanks=False)):
            if not count % 4096:
                checkpoint()
            kind = token.type
            if kind == "NEWLINE":
                if self.last and not self.brackets and self.last.type not in _CONTINUERS:
                    line_end = line_end or token
                continue
            if line_end and kind not in CLAUSE_WORDS:
                yield line_end
                self.last = line_end
            line_end = None
            if kind in _WATCHED:
                self._admit(token)
            yield token
            self.last = token

    def _admit(self, token: Token) -> None:
        kind = token.type
        if kind == "STRAY":
            raise mistakes.stray_character(token)
        if kind in _CLOSER_OF:
            self._open(self.brackets, token)
        elif kind in _CLOSERS:
            opener = self.brackets.pop() if self.brackets else None
            if opener is None or _CLOSER_OF[opener.type] != kind:
                raise mistakes.unmatched_bracket(token, opener)
        elif not self.brackets and (self.last is None or self.last.type in ("NEWLINE", "SEMICOLON")):
            self._start_statement(token)
        elif kind == "END" and self.blocks and not self.brackets:
            self.blocks.pop()

    def _start_statement(self, token: Token) -> None:
        source, _, end = token.span
        negates = token.type == "MINUS" and not source.text[end : end + 1].isspace()
        if token.type in _BLOCK_WORDS:
            self._open(self.blocks, token)
        elif token.type == "END" and self.blocks:
            self.blocks.pop()
        elif token.type in mistakes.OPERATORS and not negates:
            raise mistakes.leading_operator(token)

    def _open(self, stack: list[Token], token: Token) -> None:
        stack.append(token)
        most = limits().depth
        if most is not None and len(self.brackets) + len(self.blocks) > most:
            raise mistakes.too_deep(token, most)
