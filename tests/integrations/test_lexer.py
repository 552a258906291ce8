from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String

from fuzzylang.integrations.lexer import FuzzylangLexer


def test_it_is_registered_for_scripts():
    tokens = get_lexer_for_filename("study.fz").get_tokens('forecast f.end ± 2 with gm # 注\nload("a')
    assert [token for token in tokens if token[1].strip()] == [
        (Keyword, "forecast"),
        (Name, "f"),
        (Punctuation, "."),
        (Name, "end"),
        (Operator, "±"),
        (Number, "2"),
        (Keyword, "with"),
        (Name.Builtin, "gm"),
        (Comment.Single, "# 注"),
        (Name.Function, "load"),
        (Punctuation, "("),
        (String.Double, '"'),
        (String.Double, "a"),
    ]


@given(st.text())
def test_no_character_is_lost(text):
    assert "".join(each for _, _, each in FuzzylangLexer().get_tokens_unprocessed(text)) == text
