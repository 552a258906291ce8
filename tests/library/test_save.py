import csv
import os

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.files import writing
from fuzzylang.values import lists
from fuzzylang.values.table import Table

SUFFIXES = ["csv", "tsv", "xlsx", "json"]
pytestmark = pytest.mark.filterwarnings("error::fuzzylang.FuzzylangWarning")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("saved")


def round_trip(folder, table, suffix):
    session = fz.Session(files=folder)
    session["t"] = session.run(table) if isinstance(table, str) else table
    loaded = session.run(f'save(t, "t.{suffix}"); load("t.{suffix}")')
    assert fz.to_json(loaded) == fz.to_json(session["t"])
    return session["t"], loaded


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "source",
    [
        "table(产量 = {0.1 + 0.2, 1/3, -1e-300, 1.7976931348623157e308, 2^53, 123456789012345678})",
        "table(x = {1.234, 2.345})",
        "table(x = {missing, 1, missing, missing}, y = {missing, missing, true, missing})",
        "table(x = {missing, missing})",
        "table(x = 1:0)",
        "table(a = [{1/3, missing}, 2], b = grey({-1, 0}, 1e-7))",
        "table(x = {[1, 2]})",
        "table(a = tri({0.1, 4}, {0.7, 5}, 7.3), b = trap({0.1, -1}, 0.7, 0.9, 3.3))",
        "table(a = fuzzy({0.1, 5}; 0.7, 1/3))",
        'table(a = ifn({6, 0.1}; 3, 1/3; 4, 2), b = ifn(6; 1; {2, 3}; shape = {"linear", "cosine"}))',
        'table(a = {fuzzy(5; 1; shape = "quadratic"), missing, tri(1, 2, 4), trap(1, 2, 3, 4)})',
        "table(a = {ifn(6; 1; 2) + [0, 1]})",
        'table(name = {"n", "method", "range"}, value = {3, "D2", [1, 2]})',
        'table(name = {"a", "b", "Total"}, y = {1, 2, 3})',
        'table(name = {"a", "Note: b"}, y = {1, 2})',
        'table(name = {"a", "It ends, as a sentence does: here."}, y = {1, missing})',
        'table(name = {"a", "b", "c"}, note = {"x", "y", "z"})',
        "table(`2019` = {1, 2}, `=b` = {3, 4}, ` c` = 5, `NA` = 6, `# d` = 7, `a,b;c` = 8)",
        'table(day = {"2013-05-02", "2013-05-03"}, other = {"2013/5/2", "03/04/2020"}, code = {"007", "1"})',
    ],
)
def test_a_table_comes_back_exactly(folder, source, suffix):
    round_trip(folder, source, suffix)


AWKWARD = [
    "",
    " a",
    "NA",
    "1",
    "1,234",
    "5%",
    "[1, 2]",
    "true",
    "'",
    "'x",
    "'1",
    "#N/A",
    "#DIV/0!",
    "=1+1",
    "-",
    "@a",
]
AWKWARD += [
    "a\nb",
    '"',
    "e\u0301",
    "a\xa0b",
    "Total",
    "Source: x",
    "sep=;",
    "(t)",
    "2020-01-01",
    "_x000D_",
    "<r>a</r>",
]
AWKWARD += ["<html", "PK\x03\x04", "Table 1", "a:", "# a", "x y", "产量", "１", "\0", "3 kg", "a", "b"]
TEXTS = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\r"), max_size=4)
FLOATS = st.floats(allow_nan=False, allow_infinity=False).map(lambda number: number + 0.0)


@st.composite
def tables(draw):
    count = draw(st.integers(0, 4))
    names = draw(st.lists(TEXTS.filter(bool), min_size=1, max_size=3, unique=True))
    kinds = st.sampled_from([TEXTS, FLOATS, st.booleans()])
    cells = {name: draw(st.lists(draw(kinds) | st.none(), min_size=count, max_size=count)) for name in names}
    return Table({name: lists.make_list(items) for name, items in cells.items()})


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json"])
@settings(max_examples=int(os.environ.get("EXAMPLES", 100)))
@given(table=tables())
def test_any_names_text_and_numbers_come_back(folder, table, suffix):
    round_trip(folder, table, suffix)


@given(st.lists(st.lists(st.floats(-1e9, 1e9), min_size=4, max_size=4).map(sorted), min_size=1, max_size=3))
def test_corners_come_back_to_the_last_bit(folder, corners):
    a, b, c, d = np.array(corners).T + 0.0
    saved, loaded = round_trip(folder, Table({"tri": fz.tri(a, b, d), "trap": fz.trap(a, b, c, d)}), "csv")
    for name in saved.columns:
        assert np.array_equal(loaded[name].support, [a, d])


FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "{=1}", "https://example.org"]


def test_csv_is_for_excel(folder):
    round_trip(folder, Table({"=名称": lists.objects(FORMULAS), "y": -np.arange(1.0, 7)}), "csv")
    assert (folder / "t.csv").read_bytes().startswith("\ufeff'=名称,y\r\n".encode())
    with (folder / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert not any(text.startswith(tuple("=+-@")) for text, _ in rows)
    assert rows[1][1] == "-1"


def test_xlsx_holds_text_as_text_and_numbers_as_numbers(folder):
    numbers = np.random.default_rng(0).random(6)
    round_trip(folder, Table({"=a": lists.objects(FORMULAS), "y": numbers}), "xlsx")
    texts, cells = openpyxl.load_workbook(folder / "t.xlsx").active.columns
    assert [(cell.value, cell.data_type) for cell in texts] == [(text, "s") for text in ["=a", *FORMULAS]]
    assert [cell.value for cell in cells[1:]] == numbers.tolist()


def test_a_faulty_cell_is_saved_as_it_was(tmp_path):
    (tmp_path / "d.csv").write_text("x,y\n1,2\n2,oops\n3,4\n")
    fz.Session(files=tmp_path).run('save(load("d.csv"), "e.csv")')
    assert (tmp_path / "e.csv").read_text("utf-8-sig") == "x,y\n1,2\n2,oops\n3,4\n"


def test_latex_follows_digits(tmp_path):
    fz.Session(files=tmp_path).run('digits(3); save(table(`a_b` = {1/3}), "new/t.TEX")')
    written = (tmp_path / "new" / "t.TEX").read_text()
    assert all(part in written for part in [r"\toprule", r"a\_b", "0.333$"])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('save(table(x = {tri(1, 2, 3) * tri(1, 2, 3)}), "old.csv")', "curved.*json"),
        ('save(table(x = {tri(1, 2, 3) * tri(1, 2, 3)}), "old.xlsx")', "curved.*json"),
        ('save(table(x = {[1, 3] < [2, 4]}), "old.csv")', "degree"),
        ('save(table(x = {record(a = 1)}), "old.csv")', "record"),
        ('save({1, 2}, "old.csv")', "holds a table, not a list"),
        ('save(table(x = 1:2^20), "old.xlsx")', "at most 1,048,575 rows"),
        ('save(table(x = {long}), "old.xlsx")', "32,767 characters"),
        ('save(table(x = {broken}), "old.csv")', "half a character"),
        ('save(1, "old.xls")', "cannot write `old.xls`"),
        ('save(1, "old.csv/a.json")', "cannot write"),
        ('save(1, "../a.json")', "outside"),
    ],
)
def test_a_refused_save_leaves_the_folder_as_it_was(tmp_path, source, message):
    for name in ["old.csv", "old.xlsx"]:
        (tmp_path / name).write_text("old")
    session = fz.Session(files=tmp_path)
    session["long"], session["broken"] = "a" * 40_000, "\ud800"
    with pytest.raises(fz.Error, match=message):
        session.run(source)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "old.csv": "old",
        "old.xlsx": "old",
    }


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def write_half(path, *_):
        path.write_text("x\n")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(writing, "write_csv", write_half)
    (tmp_path / "old.csv").write_text("old")
    with pytest.raises(fz.Error, match="no space left"):
        fz.Session(files=tmp_path).run('save(table(x = {1}), "old.csv")')
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
