import pytest

import fuzzylang as fz


def test_every_option_reaches_the_reader(tmp_path):
    (tmp_path / "d.txt").write_bytes("a:b:c\n產量:day:id\n1,234:03/04/2020:7\n".encode("big5"))
    options = 'encoding = "big5", delimiter = ":", decimal = ",", dates = "mdy", header = 2, text = {"id"}'
    with pytest.warns(fz.FuzzylangWarning, match="row 1"):
        row = fz.Session(files=tmp_path).run(f'load("d.txt", {options})[1]')
    assert dict(row) == {"產量": 1.234, "day": "2020-03-04", "id": "7"}


def test_a_faulty_column_works_without_its_faulty_row(tmp_path):
    (tmp_path / "d.csv").write_text("x,y\n1,2\n2,oops\n3,4\n")
    assert fz.Session(files=tmp_path).run('d = load("d.csv"); sum(d[d.x != 2].y)') == 6


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_script_as_notepad_saves_it(tmp_path, encoding):
    (tmp_path / "s.fz").write_text('产量 = 5 ± 1\n名称 = "货运量"', encoding, newline="\r\n")
    assert fz.Session(files=tmp_path).run('use "s.fz"; text(名称, 产量)') == "货运量[4, 6]"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('load("none.csv")', "there is no file"),
        ('load(".")', "is a folder"),
        ('load("../d.csv")', "outside"),
        ('load("m.json", sheet = 1)', "takes no options"),
        ('load("d.csv", decimal = ";")', "must be"),
    ],
)
def test_what_cannot_be_loaded(tmp_path, source, message):
    with pytest.raises(fz.Error, match=message):
        fz.Session(files=tmp_path).run(source)


def test_the_hint_for_a_stray_cell_counts_the_rows_of_the_table(tmp_path):
    (tmp_path / "d.csv").write_text("t,v\n1,0.4\n2,0.3\n3,<0.01\n4,0.2\n", encoding="utf-8")
    session = fz.Session(files=tmp_path)
    session.run('d = load("d.csv")[2:4]')
    for source in "d.v", "forecast v from d where t > 2":
        with pytest.raises(fz.Error, match="row 4 of column") as caught:
            session.run(source)
        assert "`d.v[2] = …`" in caught.value.hint and "`d[(1:len(d)) != 2]`" in caught.value.hint
    assert list(session.run("d[(1:len(d)) != 2].v")) == [0.3, 0.2]
    assert list(session.run("d.v[2] = 0.005\nd.v")) == [0.3, 0.005, 0.2]
