import numpy as np
import pytest

import fuzzylang as fz

RANDOM = np.random.default_rng(3)
X = RANDOM.uniform(1, 9, 200)
Y = 2 + 0.5 * X + RANDOM.normal(size=200)


def leave_one_out_rmse(x, y):
    """By the hat matrix, with no refitting."""
    matrix = np.column_stack([np.ones(len(x)), x])
    hat = matrix @ np.linalg.pinv(matrix)
    return np.sqrt(np.mean(((y - hat @ y) / (1 - np.diag(hat))) ** 2))


@pytest.mark.parametrize("right_side", ["lag(x)", "lag(x) using crm", "A + B * lag(x) fitting A, B"])
def test_leaving_one_out_matches_the_hat_matrix_and_keeps_the_true_lag(right_side):
    metrics = fz.evaluate(f"crossvalidate((regress y ~ {right_side}), folds = 11)", x=X[:12], y=Y[:12])
    assert metrics.rmse == pytest.approx(leave_one_out_rmse(X[:11], Y[1:12]), rel=1e-6)


def test_the_seed_alone_decides_the_folds():
    first, again, other = (
        fz.evaluate(f"{before}\ncrossvalidate((regress y ~ x), seed = {seed}).rmse", x=X, y=Y)
        for before, seed in [("", 1), ("seed(9)", 1), ("", 2)]
    )
    assert first == again != other


@pytest.mark.parametrize("seed", range(5))
def test_a_level_with_two_rows_is_in_every_fit(seed):
    groups = ["rare", "rare", *["usual"] * 10]
    source = f'crossvalidate((regress 1 + x + (g == "rare") ~ x + g), folds = 2, seed = {seed}).rmse'
    assert fz.evaluate(source, x=X[:12], g=groups) < 1e-12


def test_bootstrap_intervals_match_normal_theory():
    table = fz.evaluate("bootstrap((regress y ~ x), n = 1000, level = 0.9)", x=X, y=Y)
    matrix = np.column_stack([np.ones(200), X])
    estimates, (squares,), *_ = np.linalg.lstsq(matrix, Y)
    errors = np.sqrt(squares / 198 * np.diag(np.linalg.inv(matrix.T @ matrix)))
    np.testing.assert_allclose(table["estimate"], estimates)
    np.testing.assert_allclose((table["interval"].hi - estimates) / errors, 1.645, rtol=0.15)
    np.testing.assert_allclose((estimates - table["interval"].lo) / errors, 1.645, rtol=0.15)


@pytest.mark.parametrize(
    ("statement", "parts"),
    [
        ("(2 + 3 * x) ± (1 + x / 2) ~ (x ± x)", {"center": [2, 3], "radius": [1, 0.5]}),
        ("fuzzy(2 + 3 * x; 1, x) ~ x using diamond", {"center": [2, 3], "left": [1, 0], "right": [0, 1]}),
    ],
)
def test_each_part_of_a_coefficient_has_its_own_interval(statement, parts):
    table = fz.evaluate(f"bootstrap((regress {statement}), n = 10)", x=X)
    for part, expected in parts.items():
        rows = table.take(table["part"] == part)
        assert rows["term"][0] == "(intercept)"
        np.testing.assert_allclose(rows["interval"].support, [expected, expected], atol=1e-7)


def test_resamples_that_cannot_be_fitted_are_drawn_again():
    with pytest.warns(fz.FuzzylangWarning, match="had to be drawn again"):
        table = fz.evaluate("bootstrap((regress y ~ (x == max(x))), n = 50)", x=X[:20], y=Y[:20])
    assert len(table) == 2
