from datetime import date, datetime, time
from io import BytesIO
from itertools import product
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from fuzzylang.control import BUDGET, Budget, Limits, setting
from fuzzylang.errors import Error
from tests.files.reading_helpers import plain, read

FIXTURES = Path(__file__).parent / "fixtures"
ROWS = [["x", "y"], [1, 2.5], [2, 3.5]]
TABLE = {"x": [1, 2], "y": [2.5, 3.5]}


def workbook(*, merged=(), hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(buffer := BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_what_libreoffice_saves(suffix):
    table, warnings = read((FIXTURES / f"survey.{suffix}").read_bytes(), f"survey.{suffix}")
    with pytest.raises(Error, match=r"row 5 of column `比率`.*#DIV/0!"):
        table["比率"]
    assert plain(table.take(slice(0, 3, 2))) == {
        "日期": ["2013-05-02", "2013-05-06"],
        "产量": [1234.5, 0.1],
        "份额": [0.25, 0.5],
        "合格": [True, False],
        "比率": [4938, 0.2],
    }
    assert "表1" in warnings
    assert "资料来源" in warnings


def test_stored_numbers_ignore_the_decimal_mark_of_typed_ones():
    table, _ = read(workbook(a=[["x", "name"], [1.234, "a"], ["2,5", 7], [" 3 ", "b"], [1e-20, "c"]]))
    assert plain(table) == {"x": [1.234, 2.5, 3, 1e-20], "name": ["a", "7", "b", "c"]}


def test_numbers_as_names_and_codes_are_written_as_the_sheet_shows_them():
    table, _ = read(workbook(a=[["代码", 2018, 2019], ["000001", 1.5, 2], [600519, 3, 4]]))
    assert plain(table) == {"代码": ["000001", "600519"], "2018": [1.5, 3], "2019": [2, 4]}


def test_a_typed_percentage_beside_stored_numbers():
    table, _ = read(workbook(a=[["share", "points"], [0.12, 12], ["13%", "13%"], [0.14, 14]]))
    assert list(table["share"]) == [0.12, 0.13, 0.14]
    with pytest.raises(Error, match=r"`13%`.*another unit"):
        table["points"]


def test_dates_and_times():
    rows = [["day", "when", "at"], [date(2013, 5, 2), datetime(2013, 5, 2, 9, 30), time(9, 30)]]
    table, _ = read(workbook(a=[*rows, ["2013年5月3日", None, None]]))
    assert plain(table) == {
        "day": ["2013-05-02", "2013-05-03"],
        "when": ["2013-05-02 09:30:00", None],
        "at": ["09:30:00", None],
    }


def test_merged_cells():
    rows = [
        ["area", "pulse", None, "load"],
        [None, "lo", "hi", "lo", "hi"],
        ["N", 1, 2, 3, 4],
        [None, 5, 6, 7, 8],
    ]
    table, _ = read(workbook(a=rows, merged=["A1:A2", "B1:C1", "D1:E1", "A3:A4"]))
    assert list(table.columns) == ["area", "pulse_lo", "pulse_hi", "load_lo", "load_hi"]
    assert plain(table)["area"] == ["N", "N"]


@pytest.mark.parametrize("count", [1, 5])
def test_groups_of_groups(count):
    rows = [
        ["id", "before", None, None, None, "after"],
        [None, "pulse", None, "load", None, "pulse", None, "load"],
        [None, *["lo", "hi"] * 4],
        *[list(range(9))] * count,
    ]
    table, _ = read(workbook(a=rows, merged=["A1:A3", "B1:E1", "F1:I1", "B2:C2", "D2:E2", "F2:G2", "H2:I2"]))
    names = ["id", *map("_".join, product(["before", "after"], ["pulse", "load"], ["lo", "hi"]))]
    assert plain(table) == {name: [place] * count for place, name in enumerate(names)}


def test_merged_cells_in_ods():
    """The table starts at C3 of the second sheet, and the first sheet has a merged cell too."""
    table, _ = read((FIXTURES / "merged.ods").read_bytes(), "merged.ods", sheet="data")
    assert plain(table) == {
        "year": [2020, 2020, 2020, 2021, 2021, 2021, 2022],
        "area": ["N", "N", "S", "S", "N", "N", None],
        "pulse": [1, 2, 3, 4, 5, 5, 6],
    }


def test_choosing_a_sheet():
    other = [["z"], [1], [2]]
    data = workbook(old=other, empty=[], notes=[["Read me"]], data=ROWS, more=other, hidden=["old"])
    table, warnings = read(data)
    assert plain(table) == TABLE
    assert "no table is on `notes`" in warnings
    assert plain(read(data, sheet="More")[0]) == plain(read(data, sheet=5)[0]) == {"z": [1, 2]}
    with pytest.raises(Error, match=r"no sheet `dta`.*did you mean `data`"):
        read(data, sheet="dta")
    with pytest.raises(Error, match=r"sheet `empty` of `d.csv` is empty"):
        read(data, sheet="empty")


def test_a_formula_with_no_result_is_mentioned():
    _, warnings = read(workbook(a=[*ROWS, [3, "=B2+B3"]]))
    assert "B4 were never calculated" in warnings


def test_text_with_a_workbooks_name():
    assert plain(read("x\ty\n1\t2.5\n2\t3.5\n", "export.xls")[0]) == TABLE


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_that_is_cut_short(suffix):
    data = (FIXTURES / f"survey.{suffix}").read_bytes()
    for length in range(8, len(data) - 600, 499):
        with pytest.raises(Error, match="damaged"):
            read(data[:length], f"survey.{suffix}")


def test_sizes_are_checked_before_memory_is_taken():
    with ZipFile(swollen := BytesIO(workbook(a=ROWS)), "a", ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(2**21))
    with setting(BUDGET, Budget(Limits(elements=1000))):
        for data in [swollen.getvalue(), workbook(a=[*ROWS, *[[]] * 100, [None] * 100 + [1]])]:
            with pytest.raises(Error, match="limit"):
                read(data)
