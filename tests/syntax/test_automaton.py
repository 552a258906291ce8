"""Our loop over the kept parse table, against lark's own over the grammar."""

import json
import os

import lark
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzylang import Error
from fuzzylang.errors import Source, Span
from fuzzylang.syntax import grammar
from fuzzylang.syntax.automaton import Automaton, UnexpectedToken
from fuzzylang.syntax.builder import TreeBuilder
from fuzzylang.syntax.scanner import scan
from fuzzylang.syntax.tabulation import lark_of, tabulate
from fuzzylang.syntax.token import Token
from tests.test_fuzzed_programs import Generator

LARK = lark_of(grammar.grammar_text(), TreeBuilder())


def outcome(text, feed, finish, accepts):
    source, token = Source(text), None
    try:
        for token in scan(source, with_blanks=False):
            feed(token)
        return repr(finish(Token("$END", "", Span(source, 0, 0))))
    except (UnexpectedToken, lark.UnexpectedToken):
        return token, accepts() - {"$END"}  # which lark omits in its last state
    except Error as error:
        return error.message, error.span


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(1, 6), st.lists(st.integers(0, 100), max_size=1))
def test_it_builds_and_refuses_as_lark_does(seed, room, dropped):
    words = Generator(seed).words("_statement", room)
    for place in dropped:
        del words[place % len(words)]
    text, ours, theirs = " ".join(words), Automaton(), LARK.parse_interactive()
    feed = theirs.parser_state.feed_token
    expected = outcome(text, feed, lambda end: feed(end, is_end=True), theirs.accepts)
    assert outcome(text, ours.feed, ours.finish, ours.accepts) == expected


def test_the_kept_tables_are_those_of_the_grammar():
    text, path = grammar.grammar_text(), grammar.FOLDER / "tables.json"
    fresh = tabulate(text)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        rows = {
            name: ",\n".join(json.dumps(row, separators=(",", ":")) for row in fresh[name]) for name in fresh
        }
        sections = "".join(f',\n"{name}": [\n{lines}\n]' for name, lines in rows.items())
        path.write_text(
            f'{{"checksum": {grammar.checksum(text)}{sections}}}\n', encoding="utf-8", newline="\n"
        )
    assert json.loads(path.read_text(encoding="utf-8")) == {**fresh, "checksum": grammar.checksum(text)}


def test_an_edited_grammar_is_tabulated_again(monkeypatch):
    edited = grammar.grammar_text().replace('"missing"', '"unknown"')
    monkeypatch.setattr(grammar, "grammar_text", lambda: edited)
    assert ["MISSING", "unknown"] in grammar.tables.__wrapped__()["terminals"]
