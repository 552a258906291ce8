"""`ols`, `diamond` and `lee_tanaka`."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import block_diag
from scipy.optimize import linprog

import fuzzylang as fz
from tests.regression.interval_samples import with_ones
from tests.regression.optimality import assert_least_squares


def fit(response, columns, method, intercept=True):
    terms = {f"x{place}": column for place, column in enumerate(columns.T)}
    right_side = " + ".join(terms if intercept else ["0", *terms])
    return fz.evaluate(f"regress y ~ {right_side} using {method}", y=response, **terms)


def unpacked(model):
    """The coefficients' centers, left spreads and right spreads, end to end."""
    return fz.evaluate("join(center(a), spreads(a).left, spreads(a).right)", a=model.coef)


def ends(matrix, share=1.0):
    """The matrices that take (a, l, r) to the center and to the ends of a cut."""
    positive, negative = share * np.maximum(matrix, 0), share * np.maximum(-matrix, 0)
    return np.split(
        np.block(
            [[matrix, 0 * matrix, 0 * matrix], [matrix, -positive, -negative], [matrix, negative, positive]]
        ),
        3,
    )


def test_ols_recovers_the_exact_quintic_of_wampler():
    x = np.arange(21.0)
    powers = np.column_stack([x**k for k in range(1, 6)])
    np.testing.assert_allclose(fit(1 + powers.sum(axis=1), powers, "ols").coef, 1, rtol=1e-8)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(1, 5), st.booleans())
def test_ols_matches_numpy(seed, terms, intercept):
    random = np.random.default_rng(seed)
    columns, y = random.normal(3, 1, (20, terms)), random.normal(size=20)
    expected, (squared_error,), *_ = np.linalg.lstsq(with_ones(columns, intercept), y)
    model = fit(y, columns, "ols", intercept)
    assert (model.coef, model.objective) == (pytest.approx(expected), pytest.approx(squared_error))
    assert model.fitted == pytest.approx(with_ones(columns, intercept) @ expected)


def test_ols_gives_zero_and_not_rounding():
    assert fz.evaluate("x = 1:10; regress 3 * x ~ x").coef[0] == 0


@pytest.mark.parametrize("method", ["ols", "diamond", "lee_tanaka"])
def test_a_term_with_a_spread_is_refused(method):
    with pytest.raises(fz.Error, match=f"`{method}` needs crisp terms"):
        fz.evaluate(f"x = fuzzy(1:4; 1); regress {{1, 3, 2, 5}} ~ x using {method}")


@pytest.mark.parametrize("method", ["ols", "diamond", "lee_tanaka", "ccrm", "overlap"])
@pytest.mark.parametrize(("response", "term"), [(1e300, 1), (1e100, 1e-300)])
def test_a_result_too_large_to_hold_is_an_error(method, response, term):
    with pytest.raises(fz.Error, match="too large"):
        fit(np.array([1, 3, 2, 5]) * response, np.arange(1, 5)[:, None] * term, method)


def test_diamond_on_the_table_of_tanaka_hayashi_and_watada():
    # R's fuzzyreg 0.6.2 gives the same.
    y = fz.fuzzy(np.array([8, 6.4, 9.5, 13.5, 13]), np.array([1.8, 2.2, 2.6, 2.6, 2.4]))
    model = fit(y, np.arange(1.0, 6)[:, None], "diamond")
    assert unpacked(model) == pytest.approx([4.95, 1.71, 1.84, 0.16, 1.84, 0.16])


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(1, 3), st.booleans(), st.sampled_from(["mixed", "signs", "years"]))
def test_diamond_meets_the_optimality_conditions(seed, terms, intercept, style):
    random = np.random.default_rng(seed)
    columns = random.normal(size=(30, terms))
    columns = {"mixed": columns, "signs": np.sign(columns), "years": 2000 + 10 * columns}[style]
    y, (left, right) = random.normal(size=30), random.exponential([[1], [3]], (2, 30))
    model = fit(fz.fuzzy(y, left=left, right=right), columns, "diamond", intercept)
    matrix, target = np.vstack(ends(with_ones(columns, intercept))), np.concatenate([y, y - left, y + right])
    size = terms + intercept
    assert_least_squares(unpacked(model), matrix, target, np.eye(3 * size)[size:], np.zeros(2 * size))
    lo, hi = model.fitted.support
    errors = np.concatenate([model.fitted.core[0], lo, hi]) - target
    assert model.objective == pytest.approx(errors @ errors)


def test_diamond_keeps_the_shape_and_the_spreads_of_negative_terms():
    assert fz.evaluate("""
        x = -3:3
        y = fuzzy(1; 1, 2; shape = "cosine") + fuzzy(2; 0.5, 0.25; shape = "cosine") * x
        close((regress y ~ x using diamond).fitted, y)
    """)


@settings(max_examples=60)
@given(
    st.integers(0, 10**6),
    st.sampled_from([8, 60, 3000]),
    st.integers(1, 3),
    st.sampled_from([(0, 1, 1), (0.5, 1, 1), (0.2, 0.01, 100), (0, 50, 0.1), (0.9, 1, 0)]),
    st.sampled_from([1e-3, 1, 1e4]),
    st.sampled_from([1e-2, 1, 1e5]),
    st.booleans(),
)
def test_lee_tanaka_meets_the_optimality_conditions(seed, rows, terms, options, y_unit, x_unit, intercept):
    random, (h, k1, k2) = np.random.default_rng(seed), options
    columns = random.normal(1, 2, (rows, terms))
    y = (columns.sum(axis=1) + random.exponential(1 + np.abs(columns[:, 0]))) * y_unit
    model = fit(y, columns * x_unit, f"lee_tanaka(h = {h}, k1 = {k1}, k2 = {k2})", intercept)
    terms_matrix, size = with_ones(columns * x_unit, intercept), terms + intercept
    _, lower, upper = ends(terms_matrix, 1 - h)
    matrix = block_diag(k1**0.5 * terms_matrix, 1e-5**0.5 * np.eye(2 * size))
    target, linear = np.append(k1**0.5 * y, np.zeros(2 * size)), k2 * (upper - lower).sum(axis=0)
    signs = np.eye(3 * size)[size:] * np.tile(np.abs(terms_matrix).max(axis=0), 3)
    point = unpacked(model)
    assert_least_squares(
        point, matrix, target, np.vstack([-lower, upper, signs]), np.r_[-y, y, np.zeros(2 * size)], linear
    )
    assert model.objective == pytest.approx(np.sum((matrix @ point - target) ** 2) + linear @ point)


def test_lee_tanaka_on_timestamps_and_repeated_rows():
    # The intercept's spread and the slope's are then nearly interchangeable, and many constraints tie.
    for seed in range(20):
        random = np.random.default_rng(seed)
        x, y = 1.7e9 + 60.0 * random.integers(0, 30, (200, 1)), random.integers(-2, 3, 200) * 1.0
        model = fit(y, x, "lee_tanaka")
        assert (model.fitted.lo <= y + 1e-6).all() and (y - 1e-6 <= model.fitted.hi).all()
        assert np.mean(model.fitted.width) == pytest.approx(4, rel=1e-6)


def test_lee_tanaka_on_its_authors_data():
    # R's fuzzyreg 0.6.2 gives these.
    y = np.array([21.0, 20, 30, 26, 31, 37, 35, 40, 49, 45, 53, 35, 52, 60, 62])
    model = fit(y, np.arange(1.0, 16)[:, None], "lee_tanaka")
    assert unpacked(model) == pytest.approx([17.7619, 2.7464, 0.7619, 1.2464, 2.7381, 0.4202], abs=1e-4)
    assert model.objective == pytest.approx(639.42986)


def test_in_tiny_units_lee_tanaka_finds_the_narrowest_band():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(200, 2)), random.normal(size=200)
    _, lower, upper = ends(with_ones(x))
    bounds = [(None, None)] * 3 + [(0, None)] * 6
    least = linprog((upper - lower).sum(axis=0), np.vstack([lower, -upper]), np.append(y, -y), bounds=bounds)
    assert fit(y * 1e-30, x, "lee_tanaka").objective * 1e30 == pytest.approx(least.fun)


@pytest.mark.parametrize("h", [0, 0.3])
def test_rounding_leaves_no_row_outside_the_band_of_lee_tanaka(h):
    for seed in range(20):
        x, z, noise = np.random.default_rng(seed).normal(2, 3, (3, 12))
        source = "all(contains(cut((regress y ~ x + z using lee_tanaka(h = h)).fitted, h), y))"
        assert fz.evaluate(source, x=x, z=z, y=x + noise, h=h)
