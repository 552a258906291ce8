import pytest

import fuzzylang as fz
from fuzzylang.display.sketch import sketch
from tests.display.showing import value


def test_a_triangle_rises_to_its_center():
    lines = sketch(value("tri(10, 20, 50)"), 6, 44).splitlines()
    rows = [line[3:] for line in lines[:11]]  # 41 columns, one for each unit
    for level, row in zip(range(10, -1, -1), rows, strict=True):
        assert row[level] == "*" and row[40 - 3 * level] == "*"
        assert row.index("*") >= level - 1 and len(row) <= 40 - 3 * level + 3
    assert lines[12].split() == ["10", "50"]


def test_an_ifn_has_both_curves():
    lines = sketch(value("ifn(6; 1; 2)"), 6, 60).splitlines()
    assert set(lines[0].removeprefix("1 |").split()[0]) == {"."} and "*" in lines[0]
    assert lines[-2].split() == ["4", "8"]
    assert lines[-1].strip() == "* membership   . non-membership"


def test_a_forecast_has_its_points_times_and_band():
    source = 'forecast students from load("data/enrolments.csv") along year ahead 3 with drift'
    *rows, _, times, key = sketch(value(source), 6, 70).splitlines()
    drawn = "".join(rows)
    assert (drawn.count("o"), drawn.count("*")) == (22, 3) and ":" in drawn
    assert times.split() == ["1971", "1995"]
    assert key.strip() == "o observed   * forecast   : 90% band"


def test_many_groups_show_the_first_few():
    text = sketch(value("x = 0:49\nforecast x by floor(x / 5) with naive"), 6, 60)
    assert text.count("observed") == 3 and text.endswith("(the first 3 of 10 groups)")


@pytest.mark.parametrize(
    "source",
    [
        "fuzzy(5; 0)",
        "fuzzy(1e9; 1e-3)",
        "exp(ifn(1; 1; 2))",
        "forecast {3, 3} with naive",
        "forecast [1:5000, 2:5001] ahead 500 with drift",
    ],
)
def test_it_fits_any_terminal(source):
    text = sketch(value(source), 6, 40)
    assert text.isascii() and "*" in text
    assert max(map(len, text.splitlines())) <= 40


@pytest.mark.parametrize("source", ["3", "[1, 2]", "{tri(1, 2, 3)}", "table(x = {1})", "missing"])
def test_other_kinds_are_refused(source):
    with pytest.raises(fz.Error, match="a sketch cannot show"):
        sketch(value(source), 6, 80)
