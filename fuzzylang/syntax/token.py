"""A token: the unit that the parser reads."""

from typing import NamedTuple

from fuzzylang.errors import Span


class Token(NamedTuple):
    type: str  # a terminal of the grammar, or STRAY for a character that starts none
    text: str
    span: Span
