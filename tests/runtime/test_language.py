import numpy as np
import pytest

import fuzzylang as fz

TABLE = 'd = table(x = {1, 2, 3}, name = {"a", "b", "c"})\n'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("x = {5, 6, 7}; x[2]", "6"),
        ("x = {5, 6, 7}; x[{3, 1, 1}]", "{7, 5, 5}"),
        ("x = {5, 6, 7}; x[x > 5]", "{6, 7}"),
        ("x = {5, 6, 7}; x[1:0]", "{}"),
        ("x = {5, 6, 7}; y = x; x[2] = 0; join(x, y)", "{5, 0, 7, 5, 6, 7}"),
        ("x = {5, 6, 7}; x[x > 5] = {[1, 2], [3, 4]}; x", "{[5, 5], [1, 2], [3, 4]}"),
        ("x = {5, 6, 7}; x[1] = missing; x", "{missing, 6, 7}"),
        ("0.5:2.5", "{0.5, 1.5, 2.5}"),
        ("len(1:0.3 / 0.1)", "3"),
        ("{k * k for k in 1:5 if k != 2}", "{1, 9, 16, 25}"),
        ("k = 9; x = {k for k in 1:2}; k", "9"),
        ("{sum({j * k for j in 1:k}) for k in 1:3}", "{1, 6, 18}"),
        ("{record(a = 1), record(a = 2)}.a", "{1, 2}"),
        (TABLE + "d[2]", 'record(x = 2, name = "b")'),
        (TABLE + 'd[d.name != "b"]["x"]', "{1, 3}"),
        (TABLE + 'columns(d[{"name"}])', '{"name"}'),
        (TABLE + "e = d; d.y = 2 * d.x; d.x[1] = 9; join(d.x, d.y, e.x)", "{9, 2, 3, 2, 4, 6, 1, 2, 3}"),
        (TABLE + "s = 0; for row in d; s = s + row.x; end; s", "6"),
        ("r = record(a = 1); r.b = 2; r", "record(a = 1, b = 2)"),
        ("f(x, y = 2 * x) = x + y; {f(1), f(1, 1), f(y = 5, x = 2)}", "{3, 2, 7}"),
        ("x = 1; function f(); x = x + 1; return x; end; {f(), f(), x}", "{2, 2, 1}"),
        ("f() = later; later = 4; f()", "4"),
        ("function adder(k); add(x) = x + k; return add; end; a = adder(1); b = adder(5); a(b(0))", "6"),
        ("twice(f, x) = f(f(x)); twice(sqrt, 16)", "2"),
        ("function first(x); for v in x; if v > 1; return v; end; end; return 0; end; first(1:9)", "2"),
        ("function depth(n); if n == 1; return 1; end; return 1 + depth(n - 1); end; depth(200)", "200"),
        ("if false; x = 1; else if true; x = 2; else; x = 3; end; x", "2"),
        ("len = 3; len({1, 2}) + len", "5"),
        ("len(x) = 7; len({1})", "7"),
        ("false and 1 / 0 > 1", "false"),
        ("true or 1 / 0 > 1", "true"),
        ("{true, false} or false", "{true, false}"),
        ("1 + 2 + 3 + 4 + 0 + [1, 2] - 1", "[10, 11]"),
        ("true + true", "2"),
        ('{hi(fuzzy(0; 3) + fuzzy(0; 4) under (t)) for t in {"min", "drastic", "yager(2)"}}', "{7, 4, 5}"),
        ("tnorm drastic; a = fuzzy(0; 1) + fuzzy(0; 1); tnorm min; a + fuzzy(0; 1)", "fuzzy(0; 2)"),
        ("if true; tnorm drastic; end; fuzzy(0; 1) + fuzzy(0; 1)", "fuzzy(0; 1)"),
        ("function f(); tnorm drastic; return 0; end; f() + fuzzy(0; 1) + fuzzy(0; 1)", "fuzzy(0; 2)"),
    ],
)
def test_value(source, expected):
    assert fz.to_json(fz.evaluate(source)) == fz.to_json(fz.evaluate(expected))


@pytest.mark.parametrize(
    "source",
    ["1e308 * 10", "1e308 + 1e308 + 1 + 1 + 1 + 1", "0 / 0", "1 / 1 / 1 / 1 / 1 / 0", "(-8)^0.5", "0^-1"],
)
def test_no_result_is_infinite_or_undefined(source):
    with pytest.raises(fz.Error) as caught:
        fz.evaluate(source)
    assert "internal" not in caught.value.message


def test_large_and_deep_blocks():
    long_body = "for k in 1:3\n" + "s = s + k\n" * 500 + "if k == 2; return s; end\nend"
    nested = "for k in 1:1\nif true\n" * 90 + "return 7\n" + "end\n" * 180
    choices = (
        "if s == 0; return 0" + "".join(f"\nelse if s == {n}; return -s" for n in range(1, 400)) + "\nend"
    )
    conjunction = "return " + " and ".join(["true"] * 100 + ["false", "1 / 0"])
    many_arguments = f"return sum(join({', '.join(['s'] * 100)}))"
    for body, expected in [
        (long_body, 1899),
        (nested, 7),
        (choices, -399),
        (conjunction, False),
        (many_arguments, 39900),
    ]:
        assert fz.evaluate(f"function f(s)\n{body}\nend\nf(399)") == expected


def test_a_function_defined_later_hides_the_builtin():
    assert fz.evaluate("f(x) = sqrt(x); a = f(4); sqrt(x) = 10; a + f(4)") == 12


def test_a_filter_drops_missing_rows_and_says_so():
    with pytest.warns(fz.FuzzylangWarning, match="drops row 2") as caught:
        assert fz.evaluate("x = {1, missing, 3}\nfor k in 1:5\n y = x[x > 0]\nend\ny").tolist() == [1, 3]
    assert [each.message.line for each in caught] == [3]


def test_a_symmetric_spread_is_drawn_once():
    spreads = fz.evaluate("spreads(fuzzy(0; uniform(3, 1, 2)))")
    assert np.array_equal(spreads.left, spreads.right)


def test_a_failed_statement_changes_nothing():
    session = fz.Session()
    session.run("x = 1")
    with pytest.raises(fz.Error):
        session.run("y = 2\nfor k in 1:3\n x = 5; z = uniform(9, 0, 1); digits(2); tnorm drastic; 1 / 0\nend")
    assert dict(session.variables) == {"x": 1, "y": 2}
    probe = "text(pi, uniform(1, 0, 1), fuzzy(0; 1) + fuzzy(0; 1))"
    assert session.run(probe) == fz.evaluate(probe)


def test_use_runs_a_file_once_with_its_own_paths(tmp_path, capsys):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "d.csv").write_text("x\n4\n5\n")
    (tmp_path / "lib" / "tools.fz").write_text(
        'print("ran")\ntnorm drastic\ndata() = load("d.csv")\nbad() = 1 / 0'
    )
    session = fz.Session(files=tmp_path)
    assert session.run('use "lib/tools.fz"\nuse "lib\\tools.fz"\nsum(data().x)') == 9
    assert capsys.readouterr().out == "ran\n"
    assert session.tnorm == "min"
    with pytest.raises(fz.Error) as caught:
        session.run("bad()")
    assert (caught.value.span.source.name, caught.value.line) == ("lib/tools.fz", 4)


def test_a_failed_use_defines_nothing_and_can_be_repeated(tmp_path):
    (tmp_path / "tools.fz").write_text("a = 1\nb = 2\n1 / 0")
    session = fz.Session(files=tmp_path)
    session["a"] = 7
    with pytest.raises(fz.Error):
        session.run('use "tools.fz"')
    assert dict(session.variables) == {"a": 7}
    (tmp_path / "tools.fz").write_text("a = 1\nb = 2")
    assert session.run('use "tools.fz"; a + b') == 3


def test_a_stray_cell_can_be_replaced(tmp_path):
    (tmp_path / "d.csv").write_text("k,v\n1,<0.01\n2,3\n3,?\n4,4\n5,5\n")
    session = fz.Session(files=tmp_path)
    with pytest.raises(fz.Error, match=r"\?"):
        session.run('d = load("d.csv"); d.v[1] = 0.5; d.v')
    assert session.run("d.v[d.k == 3] = missing; sum(d.v, skip = true)") == 12.5


def test_options_may_be_given_in_order():
    assert fz.evaluate("(regress fuzzy({1, 3, 4}; 1) ~ (1:3) using tanaka(0.5)).method") == "tanaka(h = 0.5)"
