"""A long file takes a faster way, which must not change what it means."""

import pytest

from fuzzylang.control import BUDGET, Budget, Limits, setting
from fuzzylang.errors import Error
from fuzzylang.files.shortcut import clean_body
from tests.files.reading_helpers import plain, read

COUNT = 3000
ROWS = "".join(f"n{row},{row}.125,2020/1/{row % 28 + 1}\n" for row in range(COUNT))
CLEAN = "name,x,day\n" + ROWS
TABLE = {
    "name": [f"n{row}" for row in range(COUNT)],
    "x": [row + 0.125 for row in range(COUNT)],
    "day": [f"2020-01-{row % 28 + 1:02}" for row in range(COUNT)],
}


def test_a_clean_file_takes_it():
    assert clean_body("Title\n\n" + CLEAN, ",", "d", None, ()) is not None


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Title\n\n" + CLEAN + "\n\n",
        '"A title\nof two lines"\n' + CLEAN,
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("n2900,", "\n,,\nn2900,"),
        CLEAN.replace("n2900,", '"n2900",'),
        CLEAN.replace("n2900,", ' "n2900" ,'),
        CLEAN.replace("2900.125", '"2,900.125"'),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN + "Source: Yearbook,2020,p. 3\n",
        CLEAN + f"Total,{sum(TABLE['x'])},\n",
    ],
    ids=range(11),
)
def test_the_table_is_the_same(text):
    assert plain(read(text)[0]) == TABLE


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("oops", "row 2904 of column `x`"),
        ("inf", "row 2904 of column `x`"),
        ("1e999", "row 2904 of column `x`"),
        ("1,2", "row 2904 of `d.csv` has 4 cells"),
        ('"1', "row 2904 of `d.csv` opens a quote"),
    ],
)
def test_a_late_fault_is_found(cell, message):
    with pytest.raises(Error, match=message):
        read("Title\n\n" + CLEAN.replace("2900.125", cell))[0]["x"]


def test_a_late_decimal_comma_applies_to_every_column():
    table, _ = read("x\ty\n" + "1.250\t\n" * COUNT + "1.250\t2,5\n")
    assert set(table["x"]) == {1250}


@pytest.mark.parametrize("text", [CLEAN, CLEAN + "Source: none\n"], ids=["clean", "untidy"])
def test_the_limit_on_elements_holds(text):
    with setting(BUDGET, Budget(Limits(elements=8000))), pytest.raises(Error, match="limit is 8,000"):
        read(text)
