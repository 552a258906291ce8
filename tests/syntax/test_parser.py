import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lark import Lark
from lark.parsers.lalr_analysis import LALR_Analyzer

import fuzzylang as fz
from fuzzylang.syntax.parser import is_unfinished
from tests.running import ROOT


def test_grammar_has_no_conflict():
    text = (ROOT / "grammar" / "fuzzylang.lark").read_text(encoding="utf-8")
    configuration = Lark(text, parser="lalr", lexer="basic", start="block").parser.parser_conf
    LALR_Analyzer(configuration, strict=True).compute_lalr()  # raises on a conflict
    assert len(configuration.rules) > 50


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("-3^2", -9),
        ("2^2^3", 256),
        ("4^-1", 0.25),
        ("10 - 4 - 3", 3),
        ("24 / 4 / 2", 3),
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("sum(1:2 + 2)", 10),
        ("hi(7 ± 0.25 * 2)", 7.5),
        ("lo(3 + 4 +/- 1)", 6),
        ("not 1 > 2 and true", True),
        ("true or false and false", True),
        (".5 + 2.5e-1 + 1E1", 10.75),
        ("9 − 3 × 4 ÷ 6", 7),
        ("1 ≤ 1 and 2 ≥ 1 and 1 ≠ 2", True),
        ("max（1，\u00a02）", 2),
        ('"C:\\new\\table.csv"', "C:\\new\\table.csv"),
        ('"a ""b"" − ，# c"', 'a "b" − ，# c'),
        ("x\u00e8 = 2; xe\u0300", 2),
        ("`GDP (bn)` = 2; `end` = 3; `GDP (bn)` * `end`", 6),
        ("orb = 1; android = 2; orb + android", 3),
        ("record(end = 4, from = 1).end", 4),
        ("x = 1 +  # a comment\n\n  2", 3),
        ("x =\n  5", 5),
        ("sum({1,\n2,\n})", 3),
        ("x = 1\n-x", -1),
        ("x = 1 + 1\n  under product\nx", 2),
        ("\ufeffx = 1\r\ny = 2\rx + y", 3),
        ("if true; 1; end; 2", 2),
        ("pi", math.pi),
        ("", None),
    ],
)
def test_reading(source, value):
    assert fz.evaluate(source) == value


@pytest.mark.parametrize("text", ["1 +", "f(1,", "x =", "for k in 1:3", "if x\n1\nelse", "regress y ~", "{1"])
def test_unfinished(text):
    assert is_unfinished(text)


@pytest.mark.parametrize(
    "text", ["", "1 + 2", "1)", '"a', "if x\n1\nend", "f.end", "{k for k in x}", "1 # +"]
)
def test_finished(text):
    assert not is_unfinished(text)


def operation(parts):
    return st.tuples(parts, st.sampled_from([" + ", " - ", " * ", " * -"]), parts).map("".join)


@given(
    st.recursive(
        st.integers(0, 9).map(str), lambda parts: operation(parts) | parts.map("({})".format), max_leaves=12
    )
)
def test_precedence_is_that_of_python(source):
    assert fz.evaluate(source) == eval(source)


def test_a_long_sum_takes_no_stack():
    assert fz.evaluate(" + ".join(map(str, range(10_000)))) == 49_995_000


@pytest.mark.parametrize(
    "source",
    [
        "(" * 100_000 + "1" + ")" * 100_000,
        "-" * 20_000 + "1",
        "1^" * 20_000 + "1",
        "x = 1:2; x" + "[1:2]" * 5_000,
    ],
    ids=["brackets", "signs", "powers", "indices"],
)
def test_deep_nesting_is_refused(source):
    with pytest.raises(fz.Error, match="nested"):
        fz.evaluate(source)


def test_nesting_up_to_the_limit_works():
    assert fz.evaluate("1 + 1 * -(" * 200 + "1" + ")" * 200) == 1


@pytest.mark.parametrize("source", ["2 {}", "if {} = 1; end", "print(1 {})"])
def test_the_word_name_is_not_taken_for_a_keyword(source):
    def hint(word):
        with pytest.raises(fz.Error) as caught:
            fz.evaluate(source.format(word))
        return caught.value.hint

    assert hint("name") == hint("title").replace("title", "name")
