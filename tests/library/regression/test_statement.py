import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.library.regression.methods import METHODS

DATA = """
d = table(x = {1, 2, 3, 4, 5, 6, 7, 8}, y = {4, 5.5, 7.5, 6.5, 8.5, 8, 10.5, 9.5},
          z = {3, 1, 4, 1, 5, 9, 2, 6}, g = {"b", "a", "c", "a", "b", "c", "b", "a"})
"""
X, Z = np.arange(1.0, 9), np.array([3.0, 1, 4, 1, 5, 9, 2, 6])
Y, G = np.array([4, 5.5, 7.5, 6.5, 8.5, 8, 10.5, 9.5]), np.array(list("bacabcba"))
ONES = np.ones(8)


def run(source):
    return fz.evaluate(DATA + source)


def least_squares(response, *columns):
    return np.linalg.lstsq(np.column_stack(columns).astype(float), response)[0]


@pytest.mark.parametrize(
    ("response", "method"),
    [
        ("y", "ols"),
        ("y > 7", "ols"),
        ("y ± 1", "ccrm"),
        ("grey(y, y + 1)", "ccrm"),
        ("fuzzy(y; 1)", "D2"),
        ("ifn(y; 1; 2)", "D2"),
    ],
)
def test_the_kind_of_the_response_picks_the_method(response, method):
    assert run(f"regress ({response}) ~ x from d").method.split("(")[0] == method


def test_fitting_picks_cutls():
    assert run("regress y ~ A * x fitting A from d").method == "cutls(levels = 10)"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_fits_a_crisp_line_and_predicts_along_it(method):
    model = run(f"regress 2 + 3 * x ~ x from d using {method}")
    predicted = model.predict({"x": [10, None, -1]})
    np.testing.assert_allclose(fz.evaluate("center(p)", p=predicted), [32, np.nan, -1], atol=1e-4)


def test_terms_are_expressions():
    model = run("regress y ~ log(x) + x * z + (x + z^2) from d")
    assert list(model.terms) == ["(intercept)", "log(x)", "x * z", "(x + z^2)"]
    np.testing.assert_allclose(model.coef, least_squares(Y, ONES, np.log(X), X * Z, X + Z**2))


def test_a_text_term_has_an_indicator_for_each_level_but_the_first():
    model = run("regress y ~ g + x from d")
    assert list(model.terms) == ["(intercept)", 'g == "b"', 'g == "c"', "x"]
    expected = least_squares(Y, ONES, G == "b", G == "c", X)
    np.testing.assert_allclose(model.coef, expected)
    np.testing.assert_allclose(model.predict({"g": ["c"], "x": [2]}), [expected @ [1, 0, 1, 2]])


def test_with_no_intercept_the_first_text_term_keeps_every_level():
    np.testing.assert_allclose(
        run("regress y ~ 0 + g from d").coef, [Y[level == G].mean() for level in "abc"]
    )


def test_levels_come_from_the_rows_that_are_fitted():
    assert list(run('regress y ~ g from d where g != "a"').terms) == ["(intercept)", 'g == "c"']


def test_lag_sees_the_row_that_where_drops():
    model = run("regress y ~ lag(z) from d where x != 4")
    rows = np.array([1, 2, 4, 5, 6, 7])
    np.testing.assert_allclose(model.coef, least_squares(Y[rows], ONES[rows], Z[rows - 1]))
    assert model.n == 6
    np.testing.assert_array_equal(model.observed, Y[X != 4])
    np.testing.assert_array_equal(np.isnan(model.fitted), X[X != 4] == 1)


@pytest.mark.parametrize("right_side", ["log(x - 2)", "A + B * log(x - 2) fitting A, B"])
def test_an_error_in_a_dropped_row_does_not_count(right_side):
    centers = run(f"center((regress y ~ {right_side} from d where x > 2).coef)")
    np.testing.assert_allclose(centers, least_squares(Y[2:], ONES[2:], np.log(X[2:] - 2)), rtol=1e-6)


@settings(max_examples=15, deadline=None)
@given(st.sets(st.integers(0, 7), max_size=2), st.sets(st.integers(0, 7), max_size=2), st.booleans())
def test_missing_rows_are_left_out(without_x, without_y, fitting):
    x, y = X.copy(), Y.copy()
    x[list(without_x)], y[list(without_y)] = np.nan, np.nan
    model = fz.evaluate("regress y ~ " + ("A + B * x fitting A, B" if fitting else "x"), x=x, y=y)
    complete = ~np.isnan(x + y)
    intercept, slope = least_squares(y[complete], ONES[complete], x[complete])
    assert model.n == complete.sum()
    fitted = fz.evaluate("center(m.fitted)", m=model)
    np.testing.assert_allclose(fitted, np.where(complete, intercept + slope * x, np.nan), rtol=1e-6)


@pytest.mark.parametrize(
    ("ambient", "clauses", "tnorm"),
    [
        ("min", "", "drastic"),
        ("product", "using D2", "drastic"),
        ("drastic", "under min", "min"),
        ("drastic", "using cutls", "min"),
        ("min", "using cutls under drastic", "drastic"),
    ],
)
def test_the_method_sets_the_tnorm_of_response_terms_and_predictions(ambient, clauses, tnorm):
    assert run(f"""
        d.X = fuzzy(d.x; 0.2)
        d.Y = fuzzy(d.y; 1)
        tnorm {ambient}
        m = regress Y + Y ~ (X + X) from d {clauses}
        predicted = predict(m, d)
        tnorm {tnorm}
        close(m.observed, d.Y + d.Y) and close(predicted, m.coef[1] + m.coef[2] * (d.X + d.X))
    """)


def test_a_grey_response_has_grey_fitted_values():
    assert run("kind((regress grey(y, y + z) ~ x from d).fitted[1])") == "grey"


def test_ccrjm_names_centers_and_then_radii():
    model = run("regress y ± 1 ~ (x ± z / 9) from d using ccrjm")
    assert [term.split("(")[0] for term in model.terms[1:]] == ["center", "radius"]


def test_warnings_are_given_once_and_kept():
    source = "regress (y ± {9, 6, 3, 0, 0, 0, 0, 0}) ~ (x ± x) from d using crm"
    with pytest.warns(fz.FuzzylangWarning, match="rows 7 and 8") as given_warnings:
        model = run(source)
    assert len(given_warnings) == len(model.warnings) == 1


@pytest.mark.parametrize("scale", [1e-150, 1e-8, 1, 1e8, 1e150])
def test_collinearity_does_not_depend_on_units(scale):
    with pytest.raises(fz.Error, match="`w` is collinear with `x` and `z`"):
        fz.evaluate("regress y ~ x + v + z + w", y=Y, x=X * scale, v=X**2, z=Z, w=X / 3 - Z / 7)
    assert fz.evaluate("regress y ~ x + z", y=Y, x=X * scale, z=Z).n == 8


def test_a_term_that_varies_in_one_row_of_many_is_not_constant():
    x = np.zeros(10_000)
    x[1] = 1
    np.testing.assert_allclose(fz.evaluate("regress 1 + 2 * x ~ x", x=x).coef, [1, 2])
