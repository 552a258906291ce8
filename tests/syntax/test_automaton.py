"""Our loop over the parse table, against lark's own."""

from hypothesis import given, settings
from hypothesis import strategies as st
from lark import UnexpectedToken

from fuzzylang import Error, evaluate
from fuzzylang.errors import Source, Span
from fuzzylang.syntax.automaton import Automaton
from fuzzylang.syntax.grammar import grammar
from fuzzylang.syntax.scanner import scan
from fuzzylang.syntax.token import Token
from tests.test_fuzzed_programs import Generator


def outcome(text, feed, finish, accepts):
    source, token = Source(text), None
    try:
        for token in scan(source, with_blanks=False):
            feed(token)
        return repr(finish(Token("$END", "", Span(source, 0, 0))))
    except UnexpectedToken:
        return token, set(accepts())
    except Error as error:
        return error.message, error.span


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(1, 6), st.lists(st.integers(0, 100), max_size=1))
def test_it_builds_and_refuses_as_lark_does(seed, room, dropped):
    words = Generator(seed).words("_statement", room)
    for place in dropped:
        del words[place % len(words)]
    text, ours, lark = " ".join(words), Automaton(), grammar().parse_interactive()
    feed = lark.parser_state.feed_token
    expected = outcome(text, feed, lambda end: feed(end, is_end=True), lark.accepts)
    assert outcome(text, ours.feed, ours.finish, ours.accepts) == expected


def test_it_survives_a_second_build_of_the_table():
    """As when two threads start at once. Each build numbers its states in another way."""
    first = evaluate("sum({1, 2}) * 3")
    grammar.cache_clear()
    assert first == evaluate("sum({1, 2}) * 3") == 9
