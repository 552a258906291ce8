import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.cli.repl.completion import complete
from fuzzylang.cli.repl.context import open_call, significant_tokens


@pytest.fixture(scope="module")
def variables():
    session = fz.Session()
    session.run("soil = table(sand = {1, 2, 4}, `GDP (bn)` = {3, 5, 6}); other = table(salt = {1})")
    session.run("产量 = 1; widen(x, factor = 2) = x; m = regress sand ~ `GDP (bn)` from soil")
    return session.variables


def offered(text, variables):
    before, _, after = text.partition("|")
    return [each.text for each in complete(before, after, variables).choices]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("regr", ["regress"]),
        ("1 + cum", ["cumsum"]),
        ("产", ["产量"]),
        ("soil.", ["sand", "`GDP (bn)`"]),
        ("soil.g", ["`GDP (bn)`"]),
        ("soil.`GDP (", ["`GDP (bn)`"]),
        ('soil["s', ["sand"]),
        ("m.fi", ["fitted"]),
        ("m.metrics.rm", ["rmse"]),
        ("regress y ~ sa", ["sand", "salt", "save"]),
        ("regress y ~ sa| from soil", ["sand", "save"]),
        ("regress y ~ x from so", ["soil", "sort"]),
        ("regress y ~ x from soil w", ["where"]),
        ("forecast x w", ["where", "with"]),
        ("regress y ~ x using ov", ["overlap"]),
        ("regress y ~ x using overlap(", ["coverage = "]),
        ("forecast x with ng", ["ngm", "ngbm"]),
        ("a * b under dr", ["drastic"]),
        ("tnorm y", ["yager"]),
        ("widen(1, fac", ["factor = "]),
        ('ttest(a, b, alternative = "t', ["two-sided"]),
        ("for k i", ["in"]),
        (":s", [":save"]),
        (":help verh", ["verhulst"]),
        ("1 # regr", []),
        ('print("regr', []),
    ],
)
def test_suggestions(text, expected, variables):
    assert offered(text, variables) == expected


def test_paths(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "yield 2020.csv").touch()
    monkeypatch.chdir(tmp_path)
    assert offered('use "d', {}) == offered(":save d", {}) == ["data/"]
    assert offered('d = load("data/', {}) == offered('load("data\\y', {}) == ["yield 2020.csv"]


@pytest.mark.parametrize(
    ("text", "start"),
    [("lag(sum(x), (1", "lag(x, k = 1)"), ("widen(", "widen(x, factor = 2)"), ("1 under yager(", "yager(p)")],
)
def test_signature_of_the_open_call(text, start, variables):
    assert open_call(significant_tokens(text), variables).description.startswith(start)


PIECES = st.sampled_from(
    [*'()[]{}.,="`:# \n', "soil", "m", "load", "using", "from", "regress", "1", "\0", ":save"]
)


@given(st.lists(PIECES, max_size=8).map("".join))
def test_any_text_can_be_completed(variables, text):
    assert text.endswith(complete(text, "", variables).typed)
