"""Embedded source stays inside its folder and its limits."""

import sys
import tracemalloc

import pytest

import fuzzylang as fz

FILE_USES = [
    'load("{}.csv")',
    'use "{}.fz"',
    'save(table(x = 1:2), "{}.csv")',
    'plot(tri(1, 2, 3), "{}.png")',
    'export((regress fuzzy({{1, 3, 2, 5}}; 1) ~ (1:4) using tanaka), "{}.lp")',
]


@pytest.fixture
def folder(tmp_path):
    for each in (tmp_path / "inside", tmp_path / "inside-not"):
        each.mkdir()
        (each / "a.csv").write_text("x\n1\n")
        (each / "a.fz").write_text("x = 1\n")
    return tmp_path / "inside"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("use", FILE_USES)
def test_files_stay_inside_the_folder(use, folder, monkeypatch):
    outside = folder.with_name("inside-not")
    before, paths = contents(outside), ["../inside-not/a", "..\\inside-not\\a", f"{outside}/a"]
    if sys.platform != "win32":  # where a link takes a privilege
        (folder / "link").symlink_to(outside)
        for suffix in ("csv", "fz", "png", "lp"):
            (folder / f"b.{suffix}").symlink_to(outside / f"a.{suffix}")
        paths += ["link/a", "b"]
    for path in paths:
        with pytest.raises(fz.Error, match="outside the folder"):
            fz.Session(files=folder).run(use.format(path))
    monkeypatch.chdir(outside)
    with pytest.raises(fz.Error, match="may not use files"):
        fz.evaluate(use.format("a"))
    assert contents(outside) == before
    fz.Session(files=folder).run(use.format("a"))


@pytest.mark.parametrize(
    "value", ["1", '"a"', "{1}", "[1, 2]", "record(a = 1)", "table(a = {1})", "sum", "f", "m"]
)
@pytest.mark.parametrize("name", ["__class__", "_fields", "kind", "columns", "stored", "frame"])
def test_no_python_attribute_is_reached(value, name):
    with pytest.raises(fz.Error, match=r"has no (field|column)"):
        fz.evaluate(f"f(x) = x; m = forecast 1:5 with naive; x = {value}; x.{name}")


@pytest.mark.parametrize(
    "source",
    [
        "for k in 1:1e7; for j in 1:1e7; end; end",
        "{sum({j for j in 1:1e6}) for k in 1:1e6}",
        "function f(n); if n == 0; return 1; end; return f(n - 1) + f(n - 1); end; f(100)",
        "x = 1:20000; regress fuzzy(x + sin(x); 1) ~ A * x^B fitting A, B using anneal(cooling = 0.9999)",
        "x = 1:400; regress fuzzy(x + 9 * sin(x); 2 + cos(x)) ~ fuzzy(x; 2 + sin(x)) "
        "using D2(exact = true, time_limit = 99)",
    ],
)
def test_the_time_limit_stops_loops_and_fits(source):
    with pytest.raises(fz.Error, match=r"limit of 0\.3 seconds") as caught:
        fz.Session(limits=fz.Limits(seconds=0.3)).run(source)
    assert caught.value.line == 1


@pytest.mark.parametrize(
    "source",
    [
        "1:2e7",
        "repeat([1, 2], 1e9)",
        "uniform(1e9, 0, 1)",
        "linspace(0, 1, 1e9)",
        "forecast 1:9 ahead 1e9 with drift",
        't = table(k = repeat(1, 1e4)); merge(t, t, "k")',
    ],
)
def test_sizes_are_checked_before_memory_is_taken(source):
    fz.evaluate("forecast join(1:8, 9) with drift")  # so that no import is counted
    tracemalloc.start()
    try:
        with pytest.raises(fz.Error, match="limit is 10,000,000"):
            fz.evaluate(source)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("limits", "source", "message"),
    [
        (fz.Limits(source_size=5), "1 + 1 + 1", "limit is 5"),
        (fz.Limits(depth=2), "(((1)))", "more than 2 deep"),
        (fz.Limits(elements=100), 'x = "ab"; for k in 1:9; x = text(x, x); end', "limit is 100"),
        (fz.Limits(elements=100), "x = 1:2; for k in 1:9; x = join(x, x); end", "limit is 100"),
        (fz.Limits(depth=None), "f(n) = f(n + 1); f(1)", "nested too deeply"),
    ],
)
def test_other_limits(limits, source, message):
    before = sys.getrecursionlimit()
    with pytest.raises(fz.Error, match=message):
        fz.Session(limits=limits).run(source)
    assert sys.getrecursionlimit() == before


def test_none_lifts_a_limit():
    source = "function f(n); if n == 0; return 0; end; return 1 + f(n - 1); end; f(5000)"
    assert fz.Session(limits=fz.Limits(depth=None)).run(source) == 5000
