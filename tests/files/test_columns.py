from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzzylang.errors import Error
from tests.files.reading_helpers import column_of, plain, read


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", "-2.", "+.5", "1E3", " 7\xa0"], [1, -2, 0.5, 1000, 7]),
        (["1", "", "NA", "n/a", "NaN", "NULL"], [1, None, None, None, None, None]),
        (["1,234.5", "2,000", "12"], [1234.5, 2000, 12]),
        (["1,234,567", "2,000"], [1234567, 2000]),
        (["1.234,5", "2.000", "1,5e2"], [1234.5, 2000, 150]),
        (["1\u202f234,5", "12 000"], [1234.5, 12000]),
        (["1'234.5"], [1234.5]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1234,567", "1,250"], [1234.567, 1.25]),
        (["0.7%", "-12 %", "5‰", "1e2%"], [0.007, -0.12, 0.005, 1]),
        (["5%", "0"], [0.05, 0]),
        (["−3", "6-", "１２．５", "- 2"], [-3, -6, 12.5, -2]),
        (["2023年", "2024年"], [2023, 2024]),
        (["01", "12"], [1, 12]),
        (["000001", "600519"], ["000001", "600519"]),
        (["110101199003070011", "110101199003070012"], ["110101199003070011", "110101199003070012"]),
        (["TRUE", "false", ""], [True, False, None]),
        (["a", " b ", "NA", "null", "3", "c"], ["a", "b", None, "null", "3", "c"]),
        (["'s-Hertogenbosch", "'=1+1", "'007"], ["'s-Hertogenbosch", "=1+1", "007"]),
        (
            ["2013/5/2", "2013.5.3", "2013年5月4日", "2013-5-6"],
            ["2013-05-02", "2013-05-03", "2013-05-04", "2013-05-06"],
        ),
        (["2 May 2013", "3-May-13", "May 4, 2013", ""], ["2013-05-02", "2013-05-03", "2013-05-04", None]),
        (
            ["2013年5月", "2013/6", "7/2013", "Aug 2013", "2013M09"],
            [f"2013-0{month}" for month in range(5, 10)],
        ),
        (["03/04/2020", "13/04/2020"], ["2020-04-03", "2020-04-13"]),
        (["3/4/2020", "3/13/2020"], ["2020-03-04", "2020-03-13"]),
        (["12/31/99", "1/3/00"], ["1999-12-31", "2000-01-03"]),
        (["03.04.2020"], ["2020-04-03"]),
        (["1/1/2019", "1/1/2020"], ["2019-01-01", "2020-01-01"]),
        (["2013/5/2 0:00", "2013-05-03 00:00:00"], ["2013-05-02", "2013-05-03"]),
        (
            ["5/13/2013 12:30 AM", "5/13/2013 1:05:09.25 PM"],
            ["2013-05-13 00:30:00", "2013-05-13 13:05:09.25"],
        ),
        (["2011/12", "2012/13"], ["2011/12", "2012/13"]),
        (["2010/11", "2011/12"], ["2010/11", "2011/12"]),
        (["1.2.3", "1.2.10"], ["1.2.3", "1.2.10"]),
    ],
)
def test_spellings(cells, expected):
    table, warnings = column_of(*cells)
    assert (plain(table)["x"], warnings) == (expected, "")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["1", "about 2", "3"], "`about 2`, which is not a number"),
        (["1", "-", "3"], "not a number"),
        (["1", "inf", "3"], "not a number"),
        (["1", "1_000", "3"], "not a number"),
        (["1", "10²", "3"], "not a number"),
        (["1", "1 2", "3"], "not a number"),
        (["1", "--2", "3"], "not a number"),
        (["1", "12,34,5", "3"], "not a number"),
        (["1", "2020-01-05", "3"], "not a number"),
        (["1", "1e999", "3"], "too large"),
        (["1.5", "2,5", "3.5"], "decimal mark is `.`"),
        (["1 kg", "500 g", "3 kg"], "another unit"),
        (["1", "5万", "3"], "another unit"),
        (["12%", "13", "14%"], "another unit"),
        (["12", "13%", "14"], "another unit"),
        (["1", "#DIV/0!", "3"], "a spreadsheet error"),
        (["1", "#N/A", "3"], "a spreadsheet error"),
        (["a", "#REF!", "b"], "a spreadsheet error"),
        (["2021-02-28", "2021-02-29", "2021-03-01"], "not a date"),
        (["2021-02-28", "soon", "2021-03-01"], "not a date"),
        (["true", "maybe", "false"], "not true or false"),
    ],
)
def test_a_faulty_cell_is_an_error_when_its_column_is_used(cells, cause):
    table, _ = column_of(*cells)
    assert list(table["row"]) == [1, 2, 3]
    with pytest.raises(Error, match=f"row 3 of column `x` of `d.csv` holds .*{cause}"):
        table["x"]
    assert len(table.take(slice(0, 3, 2))["x"]) == 2


@pytest.mark.parametrize(("cells", "unit"), [(["$1,200.50", "-$3"], "$"), (["1200.5 kg", "-3kg"], "kg")])
def test_one_unit_is_dropped_and_mentioned(cells, unit):
    table, warnings = column_of(*cells)
    assert plain(table)["x"] == [1200.5, -3]
    assert f"unit `{unit}`" in warnings


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_comma_that_nothing_explains_is_refused(delimiter):
    with pytest.raises(Error, match=r"`1,234` may mark decimals or thousands.*decimal ="):
        column_of("1,234", "5", delimiter=delimiter)
    for mark, number in [(",", 1.234), (".", 1234)]:
        assert plain(column_of("1,234", "5", delimiter=delimiter, decimal=mark)[0])["x"] == [number, 5]


@pytest.mark.parametrize(
    ("cell", "delimiter", "number"),
    [("13,055", ",", 13055), ("13,055", ";", 13.055), ("13.055", ";", 13.055)],
)
def test_a_whole_column_of_them_follows_the_delimiter_and_says_so(cell, delimiter, number):
    table, warnings = column_of(*[cell] * 9, delimiter=delimiter)
    assert plain(table)["x"] == [number] * 9
    assert f"`{cell}`" in warnings


def test_points_that_look_like_thousands_are_refused_between_semicolons():
    with pytest.raises(Error, match=r"`15\.460` may mark decimals or thousands"):
        column_of("13.055", "15.460", delimiter=";")
    with pytest.raises(Error, match=r"`1\.234` may mark decimals or thousands"):
        column_of("1.234", "980", delimiter=";")
    assert plain(column_of("13.055", "15.460")[0])["x"] == [13.055, 15.46]


def test_brackets_are_an_accountants_minus_and_are_mentioned():
    table, warnings = column_of("3", "(4.5)")
    assert plain(table)["x"] == [3, -4.5]
    assert "`(4.5)`, as negative" in warnings


@pytest.mark.parametrize(
    ("cells", "delimiter"),
    [(["(44,68)", "(60,72)"], ";"), (["(100,200)"] * 6, ","), (["(44,68)", "50"], ",")],
)
def test_a_pair_in_brackets_is_not_taken_for_a_negative_number(cells, delimiter):
    with pytest.raises(Error, match="may be two numbers or one negative number"):
        column_of(*cells, delimiter=delimiter)
    assert plain(column_of(*cells, delimiter=delimiter, text=["x"])[0])["x"] == cells


def test_brackets_with_a_comma_that_are_negative_numbers():
    assert plain(column_of("(4,5)", decimal=",")[0])["x"] == [-4.5]
    assert plain(column_of("(4,5)", "3", delimiter=";")[0])["x"] == [-4.5, 3]
    assert plain(column_of("(1,200)", "3.5")[0])["x"] == [-1200, 3.5]


def test_many_placeholders_do_not_make_numbers_text():
    with pytest.raises(Error, match="row 2 of column `x`"):
        column_of("-", "-", "-", "5")[0]["x"]


def test_the_decimal_mark_is_one_for_the_file():
    assert plain(read("x;y\n1.234;2,5\n")[0]) == {"x": [1234], "y": [2.5]}
    assert plain(read("x;y\n1,234;2.5\n")[0]) == {"x": [1234], "y": [2.5]}


def test_a_date_that_nothing_explains_is_refused():
    with pytest.raises(Error, match='`dates = "dmy"` for 2020-04-03 or `dates = "mdy"` for 2020-03-04'):
        column_of("03/04/2020")
    for order, day in [("dmy", "2005-04-03"), ("mdy", "2005-03-04"), ("ymd", "2003-04-05")]:
        assert plain(column_of("03/04/05", dates=order)[0])["x"] == [day]


def test_dates_in_two_orders_are_refused():
    with pytest.raises(Error, match="`13/02/2020` and `02/13/2020` have day, month and year in different"):
        column_of("01/02/2020", "13/02/2020", "02/13/2020")


@pytest.mark.parametrize(
    ("cells", "months"),
    [
        ("Nov-23 Dec-23 Jan-24", "2023-11 2023-12 2024-01"),
        ("Mar-23 Feb-23 Jan-23 Mar-23", "2023-03 2023-02 2023-01 2023-03"),
        ("23-Sep 23-Dec 24-Mar", "2023-09 2023-12 2024-03"),
        ("Jan-98 Jan-99 Jan-00", "1998-01 1999-01 2000-01"),
    ],
)
def test_months_as_excel_writes_them(cells, months):
    assert plain(column_of(*cells.split())[0])["x"] == months.split()


@pytest.mark.parametrize(
    "cells",
    ["Jan-23", "Jan-21 Jan-22 Jan-23", "30-Jan 31-Jan 01-Feb", "15-Jan 15-Feb", "Jan-01 Feb-01 Mar-01"],
)
def test_what_may_be_days_without_a_year_stays_text(cells):
    assert plain(column_of(*cells.split())[0])["x"] == cells.split()


def test_excels_months_as_names():
    table, _ = read("area,Jan-23,Feb-23\nN,1,2\nS,3,4\n")
    assert plain(table) == {"area": ["N", "S"], "Jan-23": [1, 3], "Feb-23": [2, 4]}


def test_serial_numbers_under_a_name_for_dates_are_mentioned():
    table, warnings = read("日期,y\n41396,1\n41397,2\n")
    assert plain(table)["日期"] == [41396, 41397]
    assert "2013-05-02" in warnings


def test_text_keeps_a_column_as_written():
    assert plain(column_of("1,234", "03/04/2020", "7.0", text=["x"])[0])["x"] == [
        "1,234",
        "03/04/2020",
        "7.0",
    ]


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=6),
    st.sampled_from([(",", "."), (".", ","), (" ", ","), ("", ","), ("'", ".")]),
    st.sampled_from(",;\t"),
)
def test_any_grouping_gives_the_nearest_float(cents, marks, delimiter):
    amounts = [Decimal(each) / 100 for each in cents]
    cells = [f"{amount:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]}) for amount in amounts]
    assert plain(column_of(*cells, delimiter=delimiter)[0])["x"] == list(map(float, amounts))


@given(
    st.lists(st.dates(date(1000, 1, 1)), max_size=6),
    st.sampled_from(["{y}/{m}/{d}", "{d}/{m}/{y}", "{m:02}/{d:02}/{y}", "{y}年{m}月{d}日", "{d}.{m}.{y}"]),
)
def test_any_day_in_any_spelling(days, spelling):
    days = [*days, date(2024, 2, 29)]
    cells = [spelling.format(y=day.year, m=day.month, d=day.day) for day in days]
    assert plain(column_of(*cells)[0])["x"] == [day.isoformat() for day in days]
