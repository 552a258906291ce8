import json

import numpy as np
import pytest

from fuzzylang.display.json_output import to_json
from tests.display.showing import emitted, value

LINEAR = ["linear", "linear"]


def read(source):
    line = to_json(value(source))
    assert line.isascii() and "\n" not in line
    return json.loads(line)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.1 + 0.2", 0.30000000000000004),
        ('"产量"', "产量"),
        ("missing", None),
        ("{1, missing}", [1, None]),
        ("{true, missing}", [True, None]),
        ("record(a = {1}, b = record(c = false))", {"a": [1], "b": {"c": False}}),
        ("[1, 2]", {"type": "interval", "lo": 1, "hi": 2}),
        ("{grey(1, 2), missing}", [{"type": "grey", "lo": 1, "hi": 2}, None]),
        (
            "{tri(1, 2, 4), missing}",
            [{"type": "fuzzy", "core": [2, 2], "support": [1, 4], "shape": LINEAR}, None],
        ),
        ("trap(1, 2, 3, 5)", {"type": "fuzzy", "core": [2, 3], "support": [1, 5], "shape": LINEAR}),
        (
            'ifn(6; 3, 1; 4, 2; shape = {"linear", "cosine"})',
            {
                "type": "ifn",
                "core": [6, 6],
                "support": [3, 7],
                "shape": ["linear", "cosine"],
                "nu_support": [2, 8],
            },
        ),
        ("[1, 3] < 2", {"type": "degree", "possibility": 1, "necessity": 0}),
        ('table(x = {1}, y = {"a"})', {"type": "table", "columns": {"x": [1], "y": ["a"]}}),
    ],
)
def test_each_kind(source, expected):
    assert read(source) == expected


def test_a_curved_value_gives_its_cuts():
    square = read("ifn(3; 1; 2) * ifn(3; 1; 2)")
    assert square["shape"] is None
    for key, spread in (("cuts", 1), ("nu_cuts", 2)):
        levels, lo, hi = np.array(square[key]).T
        assert levels[0] == 0 and levels[-1] == 1
        assert lo == pytest.approx((3 - spread * (1 - levels)) ** 2)
        assert hi == pytest.approx((3 + spread * (1 - levels)) ** 2)


def test_each_row_of_a_list_has_its_own_shape():
    rows = read('{tri(1, 2, 3)^2, tri(1, 2, 3), fuzzy(2; 1; shape = "cosine")}')
    assert [row["shape"] for row in rows] == [None, LINEAR, ["cosine", "cosine"]]
    assert ["cuts" in row for row in rows] == [True, False, False]


def test_print_gives_an_array_only_for_several_arguments():
    assert to_json(emitted('print("a")')) == '"a"'
    assert to_json(emitted('print("a", 1)')) == '["a", 1.0]'


def test_results_give_their_fields():
    model = read("regress y ~ x from table(x = {1, 2, 3}, y = {3, 5, 7})")
    assert (model["type"], model["terms"]) == ("model", ["(intercept)", "x"])
    assert model["coef"] == pytest.approx([1, 2])
    forecast = read("forecast {1, 2, 4, 5} with naive")
    assert (forecast["type"], forecast["forecast"], forecast["fitted"]) == ("forecast", [5], [None, 1, 2, 4])
