import json
from pathlib import Path

import numpy as np
import pytest

import fuzzylang as fz

FIXTURES = Path(__file__).parent / "fixtures"
DATA = """
d = table(x = 1:8, y = {3.1, 4.9, 7.2, 9, 10.8, 13.1, 15, 17.2}, s = {1, 1.2, 1.1, 1.5, 1.4, 1.9, 1.8, 2.2})
d.g = {"a", "b", "a", "b", "b", "a", "a", "b"}
new = table(x = {2.5, 9}, g = {"b", "a"})
k = 2
bend(v) = sqrt(v + k)
"""


def saved_and_loaded(folder, source):
    saving, loading = fz.Session(files=folder), fz.Session(files=folder)
    saving.run(f'{DATA}\nvalue = {source}\nsave(value, "v.json")')
    loading.run(f'{DATA}\nk = 99\nvalue = load("v.json")')
    return saving, loading


@pytest.mark.parametrize(
    "source",
    [
        "0.1 + 0.2",
        "missing",
        '"产量 ""a"""',
        "{1, missing}",
        "1:0",
        "(1:0) > 0",
        "{true, missing}",
        '{"a", missing}',
        '{1, "a", true, [1, 2], record(a = 1)}',
        'record(type = "table", inner = record(a = {1, 2}, t = d))',
        "d[d.x > 99]",
        "[1, 3] < [2, 4]",
        "grey({1, missing}, 3)",
        "ifn(6; 3, 1; 4, 2) / ifn(4; 1, 2; 2, 3) under drastic",
        "exp(tri(1, 2, {3, 4}) * tri(-1, 1, 2))",
        "tri(1, 2, 3) * tri(2, 3, 5) under product",
        '{fuzzy(5; 1; shape = "quadratic"), missing, tri(1, 2, 4) * tri(1, 2, 4)}',
        "sqrt",
    ],
)
def test_a_value_comes_back_whole(tmp_path, source):
    saving, loading = saved_and_loaded(tmp_path, source)
    assert fz.to_json(loading["value"]) == fz.to_json(saving["value"])
    assert type(loading["value"]) is type(saving["value"])
    assert getattr(loading["value"], "dtype", None) == getattr(saving["value"], "dtype", None)


def test_a_curve_is_exact_at_any_level(tmp_path):
    _, loading = saved_and_loaded(tmp_path, "tri(1, 2, 3) * tri(1, 2, 3)")
    assert loading.run("lo(cut(value, 0.123))") == pytest.approx(1.123**2, abs=1e-12)


def test_a_function_keeps_the_values_that_it_read(tmp_path):
    _, loading = saved_and_loaded(tmp_path, "bend")
    assert loading.run("value(7)") == 3


@pytest.mark.filterwarnings("ignore::fuzzylang.FuzzylangWarning")
@pytest.mark.parametrize(
    "source",
    [
        "regress y ~ bend(x) + g from d where x > 1",
        *(f"regress ifn(y; s; 2 * s) ~ fuzzy(x; 0.2) from d using {name}" for name in ["D1", "D2", "cutls"]),
        "regress fuzzy(y; s) ~ fuzzy(x; 0.2) from d under drastic",
        *(f"regress fuzzy(y; s) ~ x from d using {name}" for name in ["tanaka", "flar", "diamond"]),
        *(f"regress y ± s ~ (x ± x / 9) from d using {name}" for name in ["ccrm", "minmax", "overlap", "cm"]),
        "regress fuzzy(y; s) ~ A * x^B fitting A = 2, B = 1 from d",
    ],
)
def test_a_model_predicts_the_same(tmp_path, source):
    saving, loading = saved_and_loaded(tmp_path, source)
    for question in ["value", "predict(value, new)", "latex(value); text(value)"]:
        assert fz.to_json(loading.run(question)) == fz.to_json(saving.run(question))


@pytest.mark.parametrize(
    "source",
    [
        "forecast y from d ahead 2",
        "forecast grey(y, y + s) from d along x ahead 3 with ngm",
        "forecast y from d by g with gm",
        "forecast y from d with fts",
    ],
)
@pytest.mark.filterwarnings("ignore::fuzzylang.FuzzylangWarning")
def test_a_forecast_comes_back_the_same(tmp_path, source):
    saving, loading = saved_and_loaded(tmp_path, source)
    assert fz.to_json(loading["value"]) == fz.to_json(saving["value"])


def test_plain_values_are_plain_json(tmp_path):
    saved_and_loaded(tmp_path, 'record(rmse = 0.5, names = {"a"}, t = table(x = {1, missing}))')
    assert json.loads((tmp_path / "v.json").read_bytes()) == {
        "format": "fuzzylang",
        "version": 1,
        "value": {"rmse": 0.5, "names": ["a"], "t": {"type": "table", "columns": {"x": [1, None]}}},
    }


def test_files_of_version_1_still_load():
    """fixtures/make.fz wrote them. Never write them again: users have such files."""
    session = fz.Session(files=FIXTURES)
    # y = 1 + 2 sqrt(x + 2), exactly, with spreads that do not vary.
    for name in ["ols", "interval", "ifn", "nonlinear"]:
        predicted = session.run(f'center(predict(load("{name}_model_1.json"), table(x = {{47, 98}})))')
        assert predicted == pytest.approx([15, 21], abs=1e-4)
    assert session.run('radius(predict(load("ifn_model_1.json"), table(x = {47})))') == pytest.approx([0.5])
    # Drift goes on along the line through the first and last values.
    forecast = session.run('load("forecast_1.json")')
    assert np.array(forecast.forecast.support) == pytest.approx(np.array([[16, 18], [17, 19]]))
    assert list(forecast.table["time"]) == [2024, 2025]
    session.run('v = load("values_1.json")')
    assert session.run("lo(cut(v.curved, 0.5))") == pytest.approx(2.25)
    assert session.run('v.f(7) == 3 and v.table.name[1] == "甲" and v.table.y[2] == ifn(6; 3, 1; 4, 2)')


def test_another_program_may_reformat_a_file(tmp_path):
    document = json.loads((FIXTURES / "ols_model_1.json").read_bytes())
    text = json.dumps(document, indent=2).replace(".0,", ",")
    (tmp_path / "m.json").write_text(text, encoding="utf-16", newline="\r\n")
    assert fz.Session(files=tmp_path).run('load("m.json").coef') == pytest.approx([1, 2])


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2, which is newer"),
        (lambda text: text.replace('"version": 1', '"version": "1"'), "damaged"),
        (lambda text: text.replace('"coef": [', '"coef": [7, '), "damaged, or was edited"),
        (lambda text: text.replace("sqrt", "exp"), "damaged, or was edited"),
        (lambda text: '{"x": [1, 2]}', "not written by `save`"),
        *(
            (
                lambda text, value=value: f'{{"format": "fuzzylang", "version": 1, "value": {value}}}',
                "damaged",
            )
            for value in ["NaN", "1e999", "[1e999]", "9" * 400, '"\\ud800"', '{"type": "pickle"}']
        ),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage, message):
    (tmp_path / "m.json").write_text(damage((FIXTURES / "ols_model_1.json").read_text("utf-8")), "utf-8")
    with pytest.raises(fz.Error, match=message):
        fz.Session(files=tmp_path).run('load("m.json")')


def test_a_loaded_model_reaches_no_file(tmp_path):
    session = fz.Session(files=tmp_path)
    session.run("""
        function spy(x)
            if any(x > 100)
                save(x, "leak.json")
            end
            return x
        end
        save((regress y ~ spy(x) from table(x = 1:4, y = {1, 3, 2, 5})), "m.json")
    """)
    with pytest.raises(fz.Error, match="may not use files"):
        session.run('predict(load("m.json"), table(x = {101}))')
    assert not (tmp_path / "leak.json").exists()


def test_size_is_limited_both_ways(tmp_path):
    fz.Session(files=tmp_path).run('save(1:2000, "long.json")')
    session = fz.Session(files=tmp_path, limits=fz.Limits(elements=1000))
    doubling = 'r = 1\nfor k in 1:50\nr = record(a = r, b = r)\nend\nsave(r, "r.json")'
    for source in ['load("long.json")', doubling]:
        with pytest.raises(fz.Error, match="limit is 1,000"):
            session.run(source)
