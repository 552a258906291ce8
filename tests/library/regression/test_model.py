import pickle

import numpy as np
import pandas as pd
import pytest

import fuzzylang as fz
from fuzzylang.display.text import render
from fuzzylang.library.regression.methods import METHODS
from fuzzylang.library.regression.model import Model
from fuzzylang.values.record import Record

DATA = """
d = table(x = {1, 2, 3, 4, 5, 6, 7, 8, 9}, y = {4, 5.5, missing, 6.5, 8.5, 8, 10.5, 9.5, 12},
          g = {"b", "a", "a", "a", "b", "b", "b", "a", "a"})
k = 2
bend(v) = v^k / 10
"""
STATEMENTS = [
    *(f"regress y ~ bend(x) + g from d where x < 9 using {method}" for method in METHODS),
    "regress ifn(y; 1; 2) ~ A * exp(B * bend(x)) fitting A, B from d where x < 9 using anneal(chain = 5)",
]
NEW_ROWS = {"x": [2.5, 7], "g": ["a", "b"]}


def fit(statement):
    return fz.evaluate(DATA + statement)


@pytest.mark.filterwarnings("ignore:.*twice as wide")
@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_model_survives_pickling(statement):
    model = fit(statement)
    copy = pickle.loads(pickle.dumps(model))
    assert fz.to_json(copy) == fz.to_json(model)
    assert render(copy, 6) == render(model, 6)
    assert fz.to_json(copy.predict(NEW_ROWS)) == fz.to_json(model.predict(NEW_ROWS))


@pytest.mark.parametrize("statement", ["regress (y ± x) ~ bend(x) + g from d", STATEMENTS[-1]])
def test_a_saved_model_can_be_fitted_again(statement, tmp_path):
    before = fz.Session(files=tmp_path).run(f'{DATA}m = {statement}\nsave(m, "m.json")\ncrossvalidate(m, 3)')
    after = fz.Session(files=tmp_path).run('crossvalidate(load("m.json"), 3)')
    assert dict(after) == pytest.approx(dict(before), rel=1e-9)


@pytest.mark.parametrize(
    "statement", ["regress (y ± x) ~ x + g from d", "regress y ~ A * x fitting A from d"]
)
def test_a_damaged_model_is_refused(statement):
    stored = fit(statement).stored()
    for name in stored:
        with pytest.raises(fz.Error):
            Model.restore(Record({key: value for key, value in stored.items() if key != name}))
        with pytest.raises(fz.Error):
            Model.restore(Record({**stored, name: np.array([1.0, np.nan])}))


def test_a_stored_expression_must_be_one_term():
    stored = fit("regress y ~ A * x fitting A from d").stored()
    formula = Record({**stored.formula, "terms": np.repeat(stored.formula.terms, 2)})
    with pytest.raises(fz.Error, match="damaged"):
        Model.restore(Record({**stored, "formula": formula}))


def test_other_names_keep_the_values_that_they_had_at_the_fit():
    predicted = fit("m = regress 3 * x^2 ~ bend(x) from d\nk = 5\nbend(v) = v\npredict(m, table(x = {10}))")
    np.testing.assert_allclose(predicted, [300])


def test_a_term_written_with_its_table_reads_the_column():
    np.testing.assert_allclose(fit("predict((regress 2 * d.x ~ d.x), table(x = {20}))"), [40])


def test_predictions_from_a_data_frame_and_from_a_record():
    model = fit('regress 2 * x + (g == "b") ~ x + g from d')
    np.testing.assert_allclose(model.predict(pd.DataFrame(NEW_ROWS)), [5, 15])
    assert fz.evaluate('predict(m, record(x = 3, g = "b"))', m=model) == pytest.approx(7)


@pytest.mark.parametrize("statement", ["regress y ~ x from d", "regress y ~ A * x fitting A from d"])
def test_no_rows_give_no_predictions(statement):
    assert fit(f"len(predict(({statement}), d[d.x > 99]))") == 0


@pytest.mark.parametrize(
    ("statement", "line"),
    [
        ("regress 1 - 2 * x ~ x from d", "1 - 2 * x = 1 - 2 * x"),
        ("regress 4 / x ~ 0 + 1 / x from d", "4 / x = 4 * (1 / x)"),
        ("regress [x, 3 * x] ~ [x, 2 * x] from d using minmax", "hi([x, 3 * x]) = 0 + 1.5 * hi([x, 2 * x])"),
        ("regress y ~ A * exp(B * x) fitting A, B from d", "y = A * exp(B * x)"),
        (
            "regress y ~ x from d where x < 9",
            "`where` kept 8 of 9; 1 row left out for a missing value: row 3",
        ),
        ("regress y ~ x from d", "higher is better"),
    ],
)
def test_the_report(statement, line):
    assert line in render(fit(statement), 6)


def test_a_report_on_crisp_terms_shows_no_radius_of_theirs_and_no_backticks():
    source = """
        y = {1.1, 2.3, 2.9, 4.7, 5.1, 6.3, 6.9} ± {0.1, 0.7, 0.3, 0.2, 0.9, 0.4, 0.3}
        d = table(`GDP (bn)` = 1:7)
        m = regress y ~ `GDP (bn)` from d
    """
    assert fz.evaluate(source + "m.metrics.r2_radius") == 0
    lines = fz.evaluate(source + "latex(m)").splitlines()
    assert [line.count("radius") for line in lines if line.startswith(r"\[")] == [0, 1]
    assert any(line.startswith("GDP (bn) &") for line in lines)
