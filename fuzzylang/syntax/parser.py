"""From text to statements."""

from collections import deque
from typing import Any

from lark import UnexpectedToken

from fuzzylang.control import limits
from fuzzylang.errors import Error, Source, Span
from fuzzylang.syntax import mistakes
from fuzzylang.syntax.grammar import grammar
from fuzzylang.syntax.layout import Layout
from fuzzylang.syntax.placement import check_placement
from fuzzylang.syntax.token import Token
from fuzzylang.syntax.tree import Expression, Show, Statement


def parse(source: Source) -> list[Statement]:
    _check_size(source)
    parser: Any = grammar().parse_interactive()
    feed = parser.parser_state.feed_token  # lark reads only the `type` of a token, so ours serve
    layout = Layout()
    before: deque[Token] = deque(maxlen=2)
    try:
        for token in layout.significant(source):
            feed(token)
            before.append(token)
        if layout.brackets or layout.blocks:
            raise mistakes.unclosed((layout.brackets or layout.blocks)[-1])
        end = before[-1].span.end if before else 0
        token = Token("$END", "", Span(source, end, end))
        statements: list[Statement] = feed(token, is_end=True)
    except UnexpectedToken:
        from fuzzylang.syntax.unexpected import unexpected

        raise unexpected(token, before, parser.accepts(), layout.brackets) from None
    check_placement(statements)
    return statements


def parse_expression(source: Source) -> Expression:
    statements = parse(source)
    if len(statements) != 1 or not isinstance(statements[0], Show):
        span = statements[-1].span if statements else Span(source, 0, 0)
        raise Error(
            "expected one expression", "write a formula such as `a * b + c`, with no statements", span
        )
    return statements[0].value


def next_terminals(text: str) -> set[str]:
    """The terminals that may follow `text`; none if it already has a mistake."""
    parser: Any = grammar().parse_interactive()
    feed = parser.parser_state.feed_token
    try:
        # The placeholder keeps a last newline that ends a statement.
        for token in list(Layout().significant(Source(text + " _")))[:-1]:
            feed(token)
    except (Error, UnexpectedToken):
        return set()
    return set(parser.accepts())


def is_unfinished(text: str) -> bool:
    """Whether `text` ends inside brackets or a block, or after an operator."""
    return _layout_after(text).unfinished


def open_blocks(text: str) -> int:
    return len(_layout_after(text).blocks)


def _layout_after(text: str) -> Layout:
    layout = Layout()
    try:
        deque(layout.significant(Source(text)), maxlen=0)
    except Error:
        return Layout()
    return layout


def _check_size(source: Source) -> None:
    most = limits().source_size
    if most is not None and len(source.text) > most:
        raise Error(
            f"the program has {len(source.text):,} characters, and the limit is {most:,}",
            "keep data in a file, and read it with `load`",
        )
