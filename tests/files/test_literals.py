import pytest

import fuzzylang as fz
from tests.files.reading_helpers import column_of, read

LITERALS = [
    "[44, 68]",
    "[44,68]",
    "[-1e-3,+.5]",
    "5 ± 0.3",
    "-5+/-0.3",
    "−5±1",
    "interval(1, 2)",
    "grey(80，92)",
    "tri（1, 2, 3）",
    "trap( 1,2 , 3,5 )",
    "fuzzy(5; 1)",
    "fuzzy(5; 1, 2)",
    'fuzzy(5; 1, 2; shape = "quadratic")',
    "ifn(6; 3, 1; 4, 2)",
    "ifn([1, 2]; 1; 2)",
    'ifn(6; 1; 2; shape = {"linear", "cosine"})',
]


@pytest.mark.parametrize(
    "text", [*LITERALS, "3", " -2.5e-3 ", "true", "missing", '"a ""b"""', "{1, [2, 3]}", "{}"]
)
def test_a_literal_means_what_it_does_in_a_script(text):
    assert fz.to_json(fz.literal(text)) == fz.to_json(fz.evaluate(text))


def test_chinese_brackets_make_an_interval_and_a_numbered_reference_stays_text():
    assert fz.to_json(column_of("【3，5】")[0]["x"]) == fz.to_json(fz.evaluate("{[3, 5]}"))
    assert list(column_of("【2023】12号", "[1] Zadeh")[0]["x"]) == ["【2023】12号", "[1] Zadeh"]


@pytest.mark.parametrize("text", LITERALS)
def test_and_so_does_a_cell(text):
    table, _ = column_of(text, "", "7", text)
    assert fz.to_json(table["x"]) == fz.to_json(fz.evaluate(f"{{{text}, missing, 7, {text}}}"))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            "x",
            "pi",
            "1 + 1",
            "1-2",
            "1 2",
            "1,5",
            "1.2.3",
            "nan",
            "inf",
            "1e999",
            "1_0",
            "٣",
            "[1, 2, 3]",
        ],
        *[
            "[2, 1]",
            "[1, x]",
            "tri(1, 2)",
            "fuzzy(4, 5, 7)",
            "fuzzy(5; 1; 2)",
            "ifn(6; 2; 1)",
            "t ri(1, 2, 3)",
        ],
        *['fuzzy(5; 1; shape = "round")', 'load("d.csv")', "[#, #]", "{{1}}", "{1, , 2}", "1e308 ± 1e308"],
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(fz.Error) as caught:
        fz.literal(text)
    assert "internal" not in caught.value.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x,y\n[1, 2],3\n tri(1, 2, 4) ,5\n", "{[1, 2], tri(1, 2, 4)}"),
        ("x;y\nifn(6; 1; 2);3\nifn(7; 1, 2; 2, 3);4\n", "{ifn(6; 1; 2), ifn(7; 1, 2; 2, 3)}"),
        ("x\n[1, 2]\n[3, 4]\n", "[{1, 3}, {2, 4}]"),
        ("x;y\n5,2 ± 0,5;1\n7 ± 1;2\n", "{5.2 ± 0.5, 7 ± 1}"),
        ('x;y\n"[1,5; 2,5]";1,5\n[1,25, 2];2\n[44,68];3\n', "{[1.5, 2.5], [1.25, 2], [44, 68]}"),
    ],
)
def test_cells_as_people_type_them(text, expected):
    assert fz.to_json(read(text)[0]["x"]) == fz.to_json(fz.evaluate(expected))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("[68, 44]", "lower end 68 is above"),
        ("[1, 2, 3]", "not a constant"),
        ("[1,200, 1,500]", "not a constant"),
        ("[1, 1e999]", "too large"),
        ("tri(1, 2, 1 + 2)", "not a constant"),
        ('fuzzy(5; 1; shape = "round")', "round"),
        ("high", "not a number"),
    ],
)
def test_a_bad_cell_is_named(cell, cause):
    table, _ = column_of("[1, 2]", cell, "[3, 4]")
    with pytest.raises(fz.Error, match=f"row 3 of column `x`.*{cause}"):
        table["x"]
