"""One operation on literals, under every t-norm, against the definition."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from tests.values import oracle
from tests.values.oracle import OPERATORS, TNORMS, Number, random_number


def assert_matches(source, function, tnorm, a, b, levels):
    result = fz.evaluate(f"{source} under {tnorm}", a=a.value(), b=b.value())
    share = 1e-9 if tnorm in ("min", "drastic") else 1e-6
    expected = oracle.cuts(function, tnorm, a, b, levels, points=101, zooms=4)
    np.testing.assert_allclose(result.cuts(levels), expected, rtol=0, atol=share * result.width)


@pytest.mark.parametrize("tnorm", TNORMS)
@pytest.mark.parametrize("symbol", OPERATORS)
def test_four_operations(symbol, tnorm):
    generator = np.random.default_rng(list(f"{symbol}{tnorm}".encode()))
    levels = np.array([1e-4, *generator.random(3), 0.999])
    if tnorm.startswith(("luk", "yager")):
        levels[0] = 0
    for _ in range(2):
        a, b = random_number(generator), random_number(generator, away_from_zero=symbol == "/")
        assert_matches(f"a {symbol} b", OPERATORS[symbol], tnorm, a, b, levels)


@pytest.mark.parametrize("tnorm", ["min", "drastic", "product", "yager(2)"])
@pytest.mark.parametrize(
    ("source", "function"), [("min(a, b)", np.minimum), ("max(a, b)", np.maximum), ("a^b", np.power)]
)
def test_other_operations_of_two(source, function, tnorm):
    a, b = Number(1.2, 1.3, 0.9, 1.5, ("cosine", "linear")), Number(0.9, 0.9, 2, 1.1)
    assert_matches(source, function, tnorm, a, b, np.array([0.02, 0.3, 0.8]))


@pytest.mark.parametrize("shape", ["linear", "quadratic"])
@pytest.mark.parametrize("tnorm", ["lukasiewicz", "yager(0.7)", "yager(2)", "yager(8)"])
def test_sums_with_a_closed_form(tnorm, shape):
    a, b = Number(1, 2, 3, 0.5, (shape, shape)), Number(-4, -4, 1, 2, (shape, shape))
    for symbol in "+-":
        assert fz.evaluate(f"a {symbol} b under {tnorm}", a=a.value(), b=b.value()).lr
        assert_matches(f"a {symbol} b", OPERATORS[symbol], tnorm, a, b, np.array([0, 0.4, 0.9]))


@settings(max_examples=40)
@given(
    st.integers(0, 2**32),
    st.sampled_from(list(OPERATORS)),
    st.sampled_from(["product", "lukasiewicz", "hamacher(0)", "hamacher(3)", "hamacher(20)"]),
    st.sampled_from([1e-140, 1.0, 1e140]),
)
def test_straight_sides_at_any_scale(seed, symbol, tnorm, scale):
    generator = np.random.default_rng(seed)
    drawn = random_number(generator), random_number(generator, away_from_zero=symbol == "/")
    a, b = (Number(*(scale * size for size in each[:4])) for each in drawn)
    assert_matches(f"a {symbol} b", OPERATORS[symbol], tnorm, a, b, np.array([1e-9, *generator.random(3)]))


@pytest.mark.parametrize("tnorm", ["lukasiewicz", "yager(1.3)"])
def test_peaks_that_cross_the_end_of_the_curve(tnorm):
    """As one spread grows the peak leaves the end, and passes every place that the search tries there."""
    spreads = np.geomspace(1e-4, 1, 4000)
    source = f'fuzzy(0; s; shape = "quadratic") + fuzzy(0; 1; shape = "cosine") under {tnorm}'
    found = fz.evaluate(source, s=spreads).hi
    p, shares = (1.3 if "yager" in tnorm else 1), np.geomspace(1e-18, 1, 20_000, endpoint=False)
    first, second = (
        shares ** (0.5 / p),
        1 - np.arcsin(np.sqrt(-np.expm1(np.log1p(-shares) / p))) / (np.pi / 2),
    )
    expected = [max(1, (spread * first + second).max()) for spread in spreads]
    np.testing.assert_allclose(found, expected, rtol=0, atol=3e-7)


@settings(max_examples=15)
@given(st.integers(0, 2**32), st.sampled_from(["product", "lukasiewicz", "yager(2)", "frank(50)"]))
def test_a_row_has_the_same_cuts_alone_as_in_a_list(seed, tnorm):
    centers, spreads = np.random.default_rng(seed).uniform([[-2], [0]], 3, (2, 5))
    chain, levels = fz.compile(f"fuzzy(c; s) * tri(1, 2, 4) + fuzzy(s; 1) under {tnorm}"), np.arange(11) / 10
    together, alone = chain(c=centers, s=spreads).cuts(levels), chain(c=centers[3], s=spreads[3]).cuts(levels)
    np.testing.assert_allclose(np.array(together)[..., 3], alone, rtol=0, atol=1e-12)


def test_a_short_formula_is_searched_as_it_is():
    a, b, levels = Number(1, 1, 1, 30), Number(2, 2, 1, 50), np.array([0.1, 0.6, 0.9])
    result = fz.evaluate("exp(a) * b under product", a=a.value(), b=b.value())
    expected = oracle.cuts(lambda x, y: np.exp(x) * y, "product", a, b, levels)
    np.testing.assert_allclose(result.cuts(levels), expected, rtol=1e-7)


def test_a_peak_beside_the_end_of_the_curve():
    a = Number(0, 0, 0.006, 0.000754755, ("quadratic", "quadratic"))
    b = Number(0, 0, 1.1, 1.74086, ("cosine", "cosine"))
    assert_matches("a + b", OPERATORS["+"], "yager(3)", a, b, np.zeros(1))


def test_a_divisor_with_a_thin_foot_near_zero():
    a, b = Number(-1.3, -1.3, 1.6, 1.8), Number(1.92, 1.92, 1.9, 1.5, ("cosine", "cosine"))
    assert_matches("a / b", OPERATORS["/"], "yager(2)", a, b, np.array([1e-6, 1e-3]))


@pytest.mark.parametrize(
    ("tnorm", "limit"),
    [
        ("yager(1e12)", "min"),
        ("yager(1e-9)", "drastic"),
        ("hamacher(1)", "product"),
        ("hamacher(1e-200)", "hamacher(0)"),
        ("hamacher(1e300)", "drastic"),
        ("frank(1 + 1e-13)", "product"),
        ("frank(1e-300)", "min"),
        ("frank(1e300)", "lukasiewicz"),
    ],
)
def test_families_reach_their_limits(tnorm, limit):
    near, exact = (fz.evaluate(f"tri(1, 2, 4) * tri(2, 5, 6) under {each}") for each in (tnorm, limit))
    # Frank's family nears its limits only as 1/log s does 0.
    tolerance = 0.03 if tnorm.endswith("300)") and "frank" in tnorm else 1e-8
    np.testing.assert_allclose(
        near.cuts([0.1, 0.5, 0.99]), exact.cuts([0.1, 0.5, 0.99]), rtol=0, atol=tolerance
    )
