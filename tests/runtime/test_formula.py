"""What a model's terms read, at the fit and on new rows."""

import pickle

import numpy as np
import pytest

import fuzzylang as fz

X = np.array([1.0, 2, 4, 7, 11, 12])
Y = np.array([3.0, 4, 9, 13, 24, 22])
NEW = np.array([20.0, 30])


def expected(term):
    """Least squares on one term, by NumPy, at the new rows."""
    return np.polyval(np.polyfit(term(X), Y, 1), term(NEW))


def session():
    made = fz.Session()
    made["d"], made["new"] = {"x": X, "y": Y}, {"x": NEW}
    return made


@pytest.mark.parametrize(
    ("source", "term"),
    [
        ("m = regress y ~ log(x) from d", np.log),
        ("m = regress d.y ~ d.x^2", np.square),
        ('m = regress d.y ~ d["x"]', lambda x: x),
        ("x = d.x; y = d.y; m = regress y ~ x; x = 0", lambda x: x),
        ("k = 2; m = regress y ~ x^k from d; k = 3", np.square),
        ("k = 2; f(v) = g(v); g(v) = v^k; m = regress y ~ f(x) from d; k = 3; g(v) = v", np.square),
        ("k = 2; g(v) = v^k; r = record(f = g); m = regress y ~ r.f(x) from d; k = 3", np.square),
        ("x(v) = v^2; m = regress y ~ x(x) from d", np.square),
        ('f(t) = t.x^2; d = d[{"y", "x"}]; e = d[{"x"}]; m = regress d.y ~ f(e)', np.square),
        ("function fit(k); return regress y ~ x^k from d; end; m = fit(2)", np.square),
        ("m = {(regress y ~ x^k from d) for k in 1:2}[2]", np.square),
        ("m = regress y ~ (x - mean(x))^2 from d", lambda x: (x - X.mean()) ** 2),
        ("m = regress y ~ x / len(x) / len(d) from d", lambda x: x / 36),
        ("m = regress y ~ {x[k]^2 for k in 1:len(x)} from d", np.square),
        ('name = "x"; m = regress y ~ d[name] from d', lambda x: x),
        ("m = regress y ~ (x - mean(x[y > 5]))^2 from d", lambda x: (x - X[Y > 5].mean()) ** 2),
        ("m = regress y ~ x / x[5] from d", lambda x: x / X[4]),
        ("middle(v) = median(v); m = regress y ~ abs(x - middle(x)) from d", lambda x: abs(x - np.median(X))),
        ("floored(v) = max(v, 3); m = regress y ~ floored(x) from d", lambda x: np.maximum(x, 3)),
        ("m = regress y ~ {max({v, 3}) for v in x} from d", lambda x: np.maximum(x, 3)),
        ("m = regress y ~ A + B * (x - mean(x))^2 fitting A, B from d", lambda x: (x - X.mean()) ** 2),
    ],
)
def test_prediction_uses_what_the_fit_saw(source, term):
    running = session()
    running.run(source)
    running["copy"] = pickle.loads(pickle.dumps(running["m"]))
    for model in ("m", "copy"):
        assert running.run(f"center(predict({model}, new))") == pytest.approx(expected(term), rel=1e-6)


@pytest.mark.parametrize(
    "source",
    [
        "z(v) = (v - mean(v))^2; m = regress y ~ z(x) from d",
        "z(v) = v / v[1]; m = regress y ~ z(x) from d",
        "z(v) = v / len(v); m = regress y ~ A * z(x) fitting A from d",
        "m = regress d[1:4].y ~ d[1:4].x",
        "m = regress d.y[2:6] ~ d.x[1:5]",
        "m = regress y ~ (1:6) from d",
        "m = regress y ~ (1:len(x)) from d",
        "m = regress y ~ order(-x) from d",
    ],
)
def test_a_term_that_is_bound_to_the_fitted_rows_refuses_new_ones(source):
    running = session()
    running.run(source)
    with pytest.raises(fz.Error, match="cannot be computed for new rows"):
        running.run("predict(m, head(d, m.n))")


@pytest.mark.parametrize("term", ["lag(x)", "diff(x)", "cumsum(x)", "ifelse(ismissing(lag(x)), 0, lag(x))"])
def test_a_term_may_look_back(term):
    running = session()
    model = running.run(f"m = regress y ~ {term} from d")
    assert running.run("predict(m, d)") == pytest.approx(model.fitted, nan_ok=True)


def test_every_list_of_rows_must_be_a_column_of_the_new_table():
    with pytest.raises(fz.Error, match="no column `w`"):
        session().run("w = {3, 1, 4, 1, 5, 9}; predict((regress y ~ x + w from d), new)")


def test_two_tables_with_one_column_name_stay_apart():
    running = session()
    running["e"] = {"x": X**2}
    model = running.run("m = regress d.y ~ d.x + e.x")
    assert model.coef == pytest.approx(np.polyfit(X, Y, 2)[::-1])
    with pytest.raises(fz.Error, match=r"no column `e\.x`"):
        running.run("predict(m, new)")


def test_lag_sees_the_row_that_where_drops():
    model = session().run("regress y ~ lag(x) from d where x > 2")
    assert model.coef == pytest.approx(np.polyfit(X[1:-1], Y[2:], 1)[::-1])


@pytest.mark.parametrize("condition", ["x > 1", "x > 1 and log(x - 1) >= 0"])
def test_an_error_in_a_dropped_row_does_not_count(condition):
    model = session().run(f"regress y ~ log(x - 1) from d where {condition}")
    assert model.coef == pytest.approx(np.polyfit(np.log(X[1:] - 1), Y[1:], 1)[::-1])


def test_a_column_that_hides_a_single_value_is_mentioned():
    with pytest.warns(fz.FuzzylangWarning, match="column `x` hides"):
        session().run("x = 3; regress y ~ x from d")


def test_a_restored_formula_prints_nothing(capsys):
    running = session()
    running.run('function f(v); print("fit"); return v; end; m = regress y ~ f(x) from d')
    assert capsys.readouterr().out == "fit\n"
    running.run("predict(m, new)")
    assert capsys.readouterr().out == ""


def test_functions_pickle_with_what_they_reach():
    source = "k = 3; function f(n); if n == 0; return 0; end; return k + f(n - 1); end; f"
    assert pickle.loads(pickle.dumps(fz.evaluate(source)))(4) == 12
