import gzip
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuzzylang.errors import Error
from tests.files.reading_helpers import plain, read
from tests.running import ROOT

CHINESE = ["北京", "上海", "玉米", "年份", "货运量", "收缩压", "备注", "浓度", "產量", "王喆"]
WESTERN = ["Größe", "Länge", "température", "coût", "año", "produção", "ações", "määrä", "størrelse"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("产量", each) for each in ["utf-8", "utf-8-sig", "utf-16", "gbk"]),
        ("𠮷田产量", "gb18030"),
        ("Größe", "cp1252"),
        ("température", "cp1252"),
    ],
)
def test_encodings(name, encoding):
    assert plain(read(f"year,{name}\r\n2019,1.5\r\n".encode(encoding))[0]) == {"year": [2019], name: [1.5]}


@pytest.mark.parametrize(("words", "encoding"), [(CHINESE, "gbk"), (WESTERN, "cp1252")])
@given(data=st.data(), repeats=st.integers(1, 200))
def test_a_few_words_among_english_are_read(words, encoding, data, repeats):
    labels = data.draw(st.lists(st.sampled_from(words), min_size=1, max_size=3)) * repeats
    text = "\r\n".join(["category,total sales for the year", *(f"{label},1" for label in labels)])
    assert plain(read(text.encode(encoding))[0])["category"] == labels


@pytest.mark.parametrize("places", [["北京", "上海"], ["男", "女"], ["玉米"], ["广州", "深圳", "杭州"]])
@pytest.mark.parametrize("repeats", [1, 10])
@pytest.mark.parametrize("encoding", [None, "gbk"])
def test_a_little_chinese_in_gbk_is_read(places, repeats, encoding):
    data = "\n".join(["category,total sales", *(f"{place},1" for place in places * repeats)]).encode("gbk")
    assert plain(read(data, encoding=encoding)[0])["category"] == places * repeats


def test_chinese_that_comes_only_at_the_end_is_read():
    data = ("region,sales\n" + "north,1.5\n" * 40_000 + "黑龙江,2\n").encode("gbk")
    assert plain(read(data)[0])["region"][-1] == "黑龙江"


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_a_plus_minus_sign_alone_is_read(encoding):
    table, _ = read("n,x\n1,5 ± 1\n2,7±2\n".encode(encoding))
    assert [list(ends) for ends in table["x"].support] == [[4, 5], [6, 9]]


def test_the_euro_sign_of_chinese_windows_is_read():
    data = "年份,价格".encode("gbk") + b"\x80\n2019,1.5\n"
    assert list(read(data)[0].columns) == ["年份", "价格€"]


def test_a_doubtful_guess_is_mentioned_until_it_is_settled():
    data = "year,dose in µg\n2019,1.5\n".encode("cp1252")  # `µg` is also a Chinese character in GBK
    assert "does not say its encoding, and was read as" in read(data)[1]
    table, warnings = read(data, encoding="cp1252")
    assert (list(table.columns), warnings) == (["year", "dose in µg"], "")


@pytest.mark.parametrize(
    ("names", "encoding"), [("year,y", "ascii"), ("year,température", "cp1252"), ("年份,产量", "gbk")]
)
def test_a_sure_guess_is_not_mentioned(names, encoding):
    assert not read(f"{names}\n2019,1.5\n".encode(encoding))[1]


def test_utf_16_with_no_mark_is_refused_with_the_option_that_reads_it():
    data = "地区,y\n1,2\n".encode("utf-16-le")  # all of these bytes are ASCII
    with pytest.raises(Error, match='encoding = "utf-16-le"'):
        read(data)
    assert plain(read(data, encoding="utf-16-le")[0]) == {"地区": [1], "y": [2]}


@pytest.mark.parametrize(
    "data",
    [
        bytes(99),
        gzip.compress(b"x,y\n1,2\n", mtime=0),
        pickle.dumps({"x": [1, 2.5]}, protocol=4),
        (ROOT / "docs/images/products.png").read_bytes(),
    ],
    ids=["zeros", "gzip", "pickle", "png"],
)
def test_binary_files_are_refused(data):
    with pytest.raises(Error, match="binary"):
        read(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_marked_file_cut_inside_a_character_is_refused(encoding):
    with pytest.raises(Error, match="cut short"):
        read("y,地区\n1,北京".encode(encoding)[:-1])
