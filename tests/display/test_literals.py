import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.display.literals import literal
from tests.display.showing import value

CENTERS = st.floats(-1e9, 1e9)
SPREADS = st.floats(0, 1e6)


@pytest.mark.parametrize(
    "source",
    [
        "[1, 2]",
        "grey(80, 92)",
        "fuzzy(5; 1, 2)",
        "fuzzy(5; 1)",
        "trap(1, 2, 3, 5)",
        "ifn(10; 3, 2; 4, 3)",
        "ifn(6; 1; 2)",
        'fuzzy(5; 1, 2; shape = "quadratic")',
        'ifn(6; 1; 2; shape = {"linear", "cosine"})',
        "ifn([1, 2]; 1, 2; 3, 4)",
        '"say ""a"" in C:\\new"',
        "{1, missing, 2.5}",
        "{[1, 2], missing}",
        '{fuzzy(1; 1), missing, fuzzy(2; 1; shape = "cosine")}',
        "{true, missing, false}",
        "{}",
        'record(a = 1, `b c` = "x", end = {1, 2})',
        'table(产量 = {1, 2}, y = {"a", "b"})',
    ],
)
def test_a_literal_prints_as_itself(source):
    assert literal(value(source), 6) == source


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("tri(4, 5, 7)", "fuzzy(5; 1, 2)"),
        ("5 ± 0.3", "[4.7, 5.3]"),
        ("[1, 1.0000001]", "[1, 1.0000001]"),
        ("[1234567.1, 1234567.4]", "[1234567.1, 1234567.4]"),
        ("[1 / 3, 1 / 3]", "[0.333333, 0.333333]"),
        ("tri(1, 2, 3) * tri(1, 2, 3)", "≈ fuzzy(4; 3, 5)"),
        ("ifn(6; 3, 1; 4, 2) / ifn(4; 1, 2; 2, 3) under drastic", "≈ ifn(1.5; 0.75, 0.5; 1, 1.5)"),
        ("tri(0, 1, 2) < tri(0, 2, 4)", "degree(possibility = 1, necessity = 0.333333)"),
        ("{tri(1, 2, 3)^2, tri(1, 2, 3)}", "{≈ fuzzy(4; 3, 5), fuzzy(2; 1)}"),
        ("sqrt", "<function sqrt(x)>"),
    ],
)
def test_other_values(source, text):
    assert literal(value(source), 6) == text


def test_a_nearly_certain_degree_does_not_look_certain():
    assert "necessity = 0.99999" in literal(value("tri(0, 1, 2) <= 1.99999"), 3)


def test_only_a_printed_list_is_shortened():
    ends = [*range(1, 11), "...", *range(91, 101)]
    assert literal(value("1:100"), 6) == "{" + ", ".join(map(str, ends)) + "}"
    assert literal(value("1:100")) == "{" + ", ".join(map(str, range(1, 101))) + "}"


@given(CENTERS, SPREADS, SPREADS, SPREADS, st.sampled_from([None, 1, 6]))
def test_every_kind_pastes_back(c, a, b, more, digits):
    for source in (
        "[c, c + a]",
        "fuzzy(c; a, b)",
        "tri(c - a, c, c + b)",
        "fuzzy([c, c + more]; a, b)",
        "trap(c - a, c, c + more, c + more + b)",
        "ifn(c; a, b; a + more, b + more)",
    ):
        original = value(source, c=c, a=a, b=b, more=more)
        pasted = fz.evaluate(literal(original, digits))
        assert pasted.kind == original.kind
        assert digits or fz.evaluate("x == y and support(x) == support(y)", x=pasted, y=original)
