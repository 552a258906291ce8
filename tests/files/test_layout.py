import pytest

from fuzzylang.errors import Error
from tests.files.reading_helpers import plain, read

ROWS = "2019,1.5\n2020,2.5\n2021,4\n"
CLEAN = "year,y\n" + ROWS
TABLE = {"year": [2019, 2020, 2021], "y": [1.5, 2.5, 4]}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.rstrip(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\r\n"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "\t").replace(".", ","),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", "，"),
        CLEAN.replace(",", "   "),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\n"),
        "\n\n" + CLEAN.replace("2020", "\n ,\n  \n2020") + ",\n,\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "# " + CLEAN,
        "# " + CLEAN.replace(",", " "),
        ",year,y\n,2019,1.5\n,2020,2.5\n,2021,4\n",
        '"year" , "y"\n"2019" ,"1.5" \n2020, "2.5"\n2021,4',
        "year,y,\n" + ROWS,
    ],
)
def test_what_is_only_untidy_needs_no_mention(text):
    table, warnings = read(text)
    assert (plain(table), warnings) == (TABLE, "")


@pytest.mark.parametrize(
    ("text", "mentioned"),
    [
        ("Yearly output\n" + CLEAN, "Yearly output"),
        ("Yearly output,\n,\n" + CLEAN, "Yearly output"),
        ("表1 历年产量,\n,单位：万吨\n" + CLEAN, "单位：万吨"),
        ("Output, 2019 to 2021\n" + CLEAN, "Output"),
        ("Output of coal, by year\n" + CLEAN, "Output"),
        ("Output, by year\n\n" + CLEAN, "Output"),
        ("Output, by year, in tonnes\n" + CLEAN, "Output"),
        ("Table 2. Output, by year\n" + CLEAN, "Table 2"),
        ("Output; all mines\n" + CLEAN, "Output"),
        ("Output, 2019\n" + CLEAN.replace(",", ";").replace(".", ","), "Output"),
        ("Station,12\nExported:,2020-06-02\n" + CLEAN, "Station"),
        ("Author,Office\nStation,12\n\n" + CLEAN, "Station"),
        ("Details,Values\n" + CLEAN, "Details"),
        ("year,y\nyr,tonnes\n" + ROWS, "tonnes"),
        ("2021\n" + CLEAN, "row 1"),
        ('"Coal" output\n' + CLEAN, "Coal"),
        ("# made by a logger, version 2\n" + CLEAN, "logger"),
        ('# A logger, "version" 2\n# year y\n' + ROWS.replace(",", "  "), "logger"),
        ("# 2018 0.5\n# year y\n" + ROWS.replace(",", " "), "2018 0.5"),
        ("# one two\n" + CLEAN.replace(",", " ") + "# the end", "the end"),
        ("year,y\n频率,年度\n单位,吨\n指标ID,M0001\n出处,统计局\n" + ROWS, "指标ID"),
        ("```csv\n" + CLEAN + "```\n", "```"),
        ("| year | y |\n|---|---|\n| 2019 | 1.5 |\n| 2020 | 2.5 |\n| 2021 | 4 |\n", "---"),
        ("year,y\n,(t)\n" + ROWS, "(t)"),
        ("year,y\n年,万吨\n" + ROWS, "万吨"),
        ("year,y\n年份,产量\n没有单位,吨\n" + ROWS, "产量"),
        (CLEAN + "Source: the yearbook\n", "Source"),
        (CLEAN + "Source: Yearbook, 2022\n", "Source"),
        (CLEAN + "\n注：2021年为初步数据,\n国家统计局,\n", "国家统计局"),
        (CLEAN + "* provisional,\n", "provisional"),
        (CLEAN + "Provisional\n", "Provisional"),
        (CLEAN + "Figures are rounded, and may not add up\n", "rounded"),
        (CLEAN + "Total,8\n", "Total"),
        (CLEAN + "合计,8\n平均,2.67\n资料来源：年鉴\n", "平均"),
        ("year,y\n总计,8\n" + ROWS, "总计"),
    ],
)
def test_rows_that_are_not_data_are_skipped_and_mentioned(text, mentioned):
    table, warnings = read(text)
    assert plain(table) == TABLE
    assert mentioned in warnings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name,y\nAl,1\nBo,\n", {"name": ["Al", "Bo"], "y": [1, None]}),
        ("name,y\nAl,\nBo,2\n", {"name": ["Al", "Bo"], "y": [None, 2]}),
        ("name,y\nAl,1\nBank of New York,\n", {"name": ["Al", "Bank of New York"], "y": [1, None]}),
        ("name,y\nAl,1\n\nBo,\n", {"name": ["Al", "Bo"], "y": [1, None]}),
        ("name,y\n#1,1\n*ST,2\n# 3,3\n", {"name": ["#1", "*ST", "# 3"], "y": [1, 2, 3]}),
        ("x,y\nNA,NA\n1,2\n3,\n", {"x": [None, 1, 3], "y": [None, 2, None]}),
        ("x,y\n1,\n2,\n3,\n4,5\n", {"x": [1, 2, 3, 4], "y": [None, None, None, 5]}),
        ("a,b\nx,y\n\nz,w\n", {"a": ["x", "z"], "b": ["y", "w"]}),
        ("x\n1\n\n3\n\n", {"x": [1, None, 3]}),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("x\nAl\nBo Li\n", {"x": ["Al", "Bo Li"]}),
        ("x,y\n", {"x": [], "y": []}),
        ("#,y\n1,2\n", {"#": [1], "y": [2]}),
        ("area,2019,2020\nN,1,2\nS,3,4\n", {"area": ["N", "S"], "2019": [1, 3], "2020": [2, 4]}),
        ("dose,0.1,0.5\n1,2,3\n", {"dose": [1], "0.1": [2], "0.5": [3]}),
        ("mass (kg, net);y\n1,5;2\n2,5;3\n", {"mass (kg, net)": [1.5, 2.5], "y": [2, 3]}),
        ("tags,y\na;b;c,1\nd;e;f,2\n", {"tags": ["a;b;c", "d;e;f"], "y": [1, 2]}),
        ("name;y\nLi, A;1\nWu, B;2\n", {"name": ["Li, A", "Wu, B"], "y": [1, 2]}),
        (
            '"产量\n(t)",note\n1,"two\nlines"\n2,5" pipe\n',
            {"产量 (t)": [1, 2], "note": ["two\nlines", '5" pipe']},
        ),
        ("e\u0301,y\ne\u0301,1\n", {"é": ["é"], "y": [1]}),
        (
            "id,pulse,,load,\n,lo,hi,lo,hi\n1,2,3,4,5\n",
            {"id": [1], "pulse_lo": [2], "pulse_hi": [3], "load_lo": [4], "load_hi": [5]},
        ),
        ("id,pulse,\n,lo,hi\n1,2,3\n2,4,5\n", {"id": [1, 2], "pulse_lo": [2, 4], "pulse_hi": [3, 5]}),
    ],
)
def test_every_row_of_data_is_kept(text, expected):
    table, warnings = read(text)
    assert (plain(table), warnings) == (expected, "")


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("x,y\n1,oops\n2,3\n3,4\n", 2),
        ("name,y\nAl,absent\nBo,3\nCy,4\n", 2),
        ("name,y,z\nAl,absent,absent\nBo,3,1\nCy,4,1\n", 2),
        ("name,y,z\nAl,low,high\nBo,3,1\nCy,4,1\n", 2),
        ("name,y,z,w\nAl,low,high,low\nBo,3,1,1\nCy,4,1,1\n", 2),
        ("name,y\nAl,1\nBo,3\nCy,absent\n", 4),
        ("name,y\nAl,1\nBo,3\n\nCy,absent\n", 5),
        ("name,y\nAl,1\n\nBo,absent\nCy,3\n", 4),
        ("name,y\nAl,\n\nBo,absent\nCy,3\nDi,4\n", 4),
        ("name,2019,y\nAl,1,2\n\nBo,absent,absent\nCy,3,4\n", 4),
        ("y\noops\n1\n2\n", 2),
        ("y\n1\n2\noops\n", 4),
        ("Title\n\nx,y\n1,2\n\n2,-\n3,4\n", 6),
        ("x,y\n1,2\n2,3\n\nu,v\n4,5\n", 5),
    ],
)
def test_a_stray_word_is_never_taken_for_a_title_or_a_footnote(text, row):
    table, _ = read(text)
    with pytest.raises(Error, match=f"row {row} of column `y`"):
        table["y"]


@pytest.mark.parametrize(
    "rows",
    [
        "a,1\nb,3\n小计,4\nc,2\n合计,6",
        "a,1\nb,3\nNorth subtotal,4\nc,2\nSouth subtotal,2",
        "总计,6\n东部小计,4\na,1\nb,3\n西部小计,2\nc,2",
    ],
)
def test_subtotals_are_skipped_and_mentioned(rows):
    table, warnings = read("name,y\n" + rows)
    assert plain(table) == {"name": ["a", "b", "c"], "y": [1, 3, 2]}
    assert "sums up the rows beside it" in warnings
    assert "kept" not in warnings


@pytest.mark.parametrize(
    "foot",
    ["平均,5\n标准差,3.6", "Mean,5\nSD,2.944\nMax,9\nMin,2\nn,3", "Min,2\nMedian,4\nTotal,15\nCV,72.1"],
)
def test_statistics_under_the_data_are_skipped_and_mentioned(foot):
    table, warnings = read("name,y\na,2\nb,4\nc,9\n" + foot)
    assert plain(table)["y"] == [2, 4, 9]
    assert warnings.count("skipped row") == len(foot.split())


@pytest.mark.parametrize(
    ("foot", "kept", "mentioned"),
    [("Max,3\nTotal,9", [3], False), ("Max,4", [4], False), ("Mean,3\nSD,7", [7], True)],
)
def test_a_name_that_is_no_statistic_is_kept(foot, kept, mentioned):
    table, warnings = read("name,y\nAl,2\nBo,4\n" + foot)
    assert (plain(table)["y"], "kept row" in warnings) == ([2, 4, *kept], mentioned)


def test_a_subtotal_that_is_none_or_is_marked_is_kept():
    table, warnings = read("name,y\na,1\nb,3\n小计,9\nc,2\n'小计,2\n")
    assert plain(table)["y"] == [1, 3, 9, 2, 2]
    assert "kept row 4 of" in warnings


@pytest.mark.parametrize("delimiter", " ,;\t")
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"x"|"y"\n"1"|1|2\n"2"|3|NA\n', {"column1": [1, 2], "x": [1, 3], "y": [2, None]}),
        ('"x"|"y"\n"a"|1|"p q"\n"b"|3|"r"\n', {"column1": ["a", "b"], "x": [1, 3], "y": ["p q", "r"]}),
        ('"x"\n"1"|5\n"2"|6\n', {"column1": [1, 2], "x": [5, 6]}),
        ('"x"|"y"\n1|"a"\n3|"b"\n', {"x": [1, 3], "y": ["a", "b"]}),
    ],
)
def test_what_r_writes(text, expected, delimiter):
    assert plain(read(text.replace("|", delimiter))[0]) == expected


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("年份,总值,,\n,,农业,工业\n", "年份 总值 总值_农业 总值_工业"),
        ("年份,总值,,\n,,产业,\n,,,工业\n", "年份 总值 总值_产业 总值_产业_工业"),
        ("year,trade,,rate\n,in,out,\n", "year trade_in trade_out rate"),
    ],
)
def test_a_yearbooks_header_in_tiers(header, names):
    table, warnings = read(f"3-1 产值,,,\n按当年价格计算。,,,单位：亿元\n{header}1978,9,4,5\n1979,8,2,6\n")
    assert plain(table) == dict(zip(names.split(), [[1978, 1979], [9, 8], [4, 2], [5, 6]], strict=True))
    assert "rows 1 (" in warnings


@pytest.mark.parametrize("title", [",,Yield", "Table 1,,final", "Yield,,final\n"])
def test_a_title_is_no_tier_of_a_header_with_a_blank_name(title):
    assert list(read(f"{title}\nx,y,\n1,2,3\n2,3,4\n")[0].columns) == ["x", "y", "column3"]


def test_a_row_that_is_commented_out_is_never_data():
    table, warnings = read("# 0 9\n1 2\n3 4\n")
    assert plain(table) == {"column1": [1, 3], "column2": [2, 4]}
    assert "# 0 9" in warnings


def test_a_quoted_title_is_not_a_header_that_lacks_its_corner():
    assert plain(read('"Yield"\n"x","y"\n1,2\n3,4\n')[0]) == {"x": [1, 3], "y": [2, 4]}
    assert list(read('"Yield"\n"x",2018,2019\n"a",1,2\n"b",3,4\n')[0].columns) == ["x", "2018", "2019"]
    assert "Yield" not in read('"Yield"\n"x",2018\n"a",1\n"b",3\n')[0].columns


@pytest.mark.parametrize("text", ["x y\n1 1 2\n2 3 4\n", "x,y\n1,2,5\n3,4,5\n"])
def test_a_short_header_with_no_quotes_is_refused(text):
    with pytest.raises(Error, match="give that column a name too"):
        read(text)


def test_a_total_that_is_none_is_kept_and_mentioned():
    table, warnings = read("name,y\nAl,1\nBo,2\nTotal,50\n")
    assert plain(table)["y"] == [1, 2, 50]
    assert "kept row 4" in warnings


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (ROWS, ["column1", "column2"]),
        ("Title\n" + ROWS.replace(",", ";"), ["column1", "column2"]),
        ("1\n2\n3\n", ["column1"]),
        ("1990,2010\n2100,2200\n2300,2400\n", ["column1", "column2"]),
        ("Al,2001,2005\nBo,2002,2003\nCy,1999,2004\n", ["column1", "column2", "column3"]),
        (",y\n" + ROWS, ["column1", "y"]),
        ("a,,c\n1,2,3\n4,5,6\n7,8,9\n", ["a", "column2", "c"]),
        ("a,\n" + ROWS, ["column1", "column2"]),
    ],
)
def test_columns_without_names_get_some(text, names):
    table, warnings = read(text)
    assert (list(table.columns), len(table)) == (names, 3)
    assert "`column" in warnings


def test_header_says_where_the_names_are():
    assert plain(read("a,b\nc,d\n1,2\n", header=2)[0]) == {"c": [1], "d": [2]}
    assert plain(read("5,6\n1,2\n", header=1)[0]) == {"5": [1], "6": [2]}
    table, warnings = read("a,b\nc,d\n", header=0)
    assert (plain(table), warnings) == ({"column1": ["a", "c"], "column2": ["b", "d"]}, "")


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        (" \n,,\n", {}, "is empty"),
        (bytes(range(256)) * 4, {}, "binary"),
        ("x,y\n1,2\n3\n4,5\n", {}, "row 3 of `d.csv` has 1 cell, but row 1 has 2"),
        ("x,y\n1,2\n3,4,5\n6,7\n", {}, "row 3 of `d.csv` has 3 cells"),
        ("x,y\n1,2,3\n4,5\n6,7\n", {}, "row 2 of `d.csv` has 3 cells"),
        ("x,y\n1,2,3\n4,5,6\n7,8,9\n", {}, "row 2 of `d.csv` has 3 cells"),
        ("x,y,z\n1,2,3\n4,5", {}, "row 3 of `d.csv` has 2 cells"),
        ("name,y\nAl,2\nBo", {}, "row 3 of `d.csv` has 1 cell"),
        ('x,y\n1,"cut sho', {}, "row 2 of `d.csv` opens a quote"),
        ('x,y\n1,"a\n2,b\n3,"c"\n', {}, "row 2 of `d.csv` opens a quote"),
        ("x,y,x\n1,2,3\n", {}, "two columns named `x`: columns 1 and 3"),
        ("Title,,\nx,y,x \n1,2,3\n", {}, "two columns named `x`"),
        ("<html><table></table></html>", {}, "web page"),
        ("产量,y\n1,2\n".encode("utf-16")[:-1], {}, "`d.csv` is not"),
        (CLEAN, {"encoding": "utf-99"}, "no encoding"),
        (CLEAN, {"encoding": "base64"}, "no encoding"),
        (CLEAN, {"delimiter": ";;"}, "cannot be a delimiter"),
        (CLEAN, {"sheet": "a"}, "no sheets"),
        (CLEAN, {"header": 9}, "row 9 of `d.csv` is blank"),
        (CLEAN, {"text": ["yr"]}, "no column `yr`"),
    ],
)
def test_bad_files_are_refused(content, options, message):
    with pytest.raises(Error, match=message):
        read(content, **options)


def test_options_name_any_encoding_and_delimiter():
    table, _ = read("產量:y\n1:2\n".encode("big5"), encoding="big5", delimiter=":")
    assert plain(table) == {"產量": [1], "y": [2]}
