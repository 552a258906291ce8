import re
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fuzzylang.display.text import render
from fuzzylang.values.report import Equation, Fact, Facts, Name, Note, Symbol, TitledTable
from tests.display.showing import emitted, reporting, value

TEXTS = st.text(alphabet="a产\x00\x07\x1b\x9b\r\n\t\u202e", min_size=1)
NUMBER = r"\d[\d.]*(?:e-?\d+)?"


def columns_taken(text):
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def test_a_table_lines_up_on_points_and_with_chinese():
    table = value('table(城市 = {"北京", "Xi an", missing}, y = {1.5, 100, missing}, z = {[1, 2], 3, 4})')
    assert render(table, 6).splitlines() == [
        "城市           y  z",
        "-------  -------  ------",
        "北京         1.5  [1, 2]",
        "Xi an      100    [3, 3]",
        "missing  missing  [4, 4]",
    ]


def test_long_lists_and_tables_show_their_ends_and_size():
    assert render(value("1:1000000"), 6).endswith(", 999999, 1000000}  # 1,000,000 elements")
    lines = render(value("table(x = 1:1000)"), 6).splitlines()
    assert [line.strip() for line in lines[11:14]] == ["10", "...", "991"]
    assert lines[-1] == "(1,000 rows, 1 column)"


def test_an_empty_table_says_so():
    assert render(value("table(x = {})"), 6).splitlines() == ["x", "-", "(0 rows, 1 column)"]


def test_a_wide_table_goes_on_in_blocks_that_repeat_the_first_column():
    table = value('table(name = {"a"}, first = {123456}, second = {234567})')
    assert render(table, 6, 15).split("\n\n") == [
        "name   first\n----  ------\na     123456",
        "name  second\n----  ------\na     234567",
    ]


def test_a_report():
    equals, plus = Symbol(" = ", " = "), Symbol(" + ", " + ")
    sections = (
        Equation((Name("产量"), equals, 1.23456789, plus, value("[1, 2]"), plus, Name("a_long_name"))),
        TitledTable("Terms", value("table(x = {1})")),
        Facts("Fit", (Fact("行数", 12.0), Fact("error", 0.5, "lower is better, as with every error"))),
        Note("A note."),
    )
    assert render(reporting("Title", sections, ("take care",)), 3, 32).splitlines() == [
        "Title",
        "",
        "  产量 = 1.23 + [1, 2]",
        "      + a_long_name",
        "",
        "Terms",
        "  x",
        "  -",
        "  1",
        "",
        "Fit",
        "  行数   12",
        "  error  0.5  lower is better,",
        "              as with every",
        "              error",
        "",
        "A note.",
        "",
        "Warnings",
        "  - take care",
    ]


@pytest.mark.parametrize(
    "source",
    [
        'regress [pulse_lo, pulse_hi] ~ [systolic_lo, systolic_hi] from load("data/patients.csv")',
        'forecast grey(lower, upper) from load("data/cargo.csv") along year ahead 2 with ngm',
        "{k / 7 for k in 1:25}",
        "record(a = 1 / 3, b = {1 / 7, 2 / 7}, c = [1 / 9, 1])",
    ],
)
@pytest.mark.parametrize("width", [1, 20, 55])
def test_a_narrow_terminal_loses_no_digit(source, width):
    shown = value(source)
    narrow = render(shown, 6, width)
    assert set(re.findall(NUMBER, narrow)) == set(re.findall(NUMBER, render(shown, 6)))
    assert width < 55 or max(map(columns_taken, narrow.splitlines())) <= width


@settings(max_examples=40)
@given(TEXTS, TEXTS)
def test_no_text_sends_a_command_to_the_terminal(text, name):
    table = value("table(x = {t, t})", t=text)
    table = type(table)({name: table["x"]})
    assert len(render(table, 6).split("\n")) == 4
    for shown in (table, text, emitted("print(t)", t=text), value("record(a = {t})", t=text)):
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", render(shown, 6))


def test_print_drops_quotes_and_gives_a_table_its_own_lines():
    assert render(emitted('print("a", 1 / 3, {"b"}, table(x = {1}), "c")'), 2) == 'a 0.33 {"b"}\nx\n-\n1\nc'


def test_a_picture_is_described():
    assert render(emitted("x = 1:2\nplot(x, x^2)"), 6) == "<plot: x^2 against x>"


def test_printing_a_number_imports_nothing_heavy():
    program = (
        "import sys; from fuzzylang.display.text import render; render(2.0, 6); "
        "print([name for name in ('rich', 'matplotlib', 'scipy', 'html') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
