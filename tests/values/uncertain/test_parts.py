import numpy as np
import pytest

import fuzzylang as fz
from tests.values.oracle import random_number

Z = np.linspace(-7, 8, 300_001)


@pytest.mark.parametrize("source", ["x", "log(exp(x))"], ids=["literal", "curved"])
@pytest.mark.parametrize("seed", range(8))
def test_against_the_membership_function(seed, source):
    number = random_number(np.random.default_rng(seed))
    x, mu = fz.evaluate(source, x=number.value()), number.membership(Z)
    np.testing.assert_allclose(fz.evaluate("membership(x, z)", x=x, z=Z[::1000]), mu[::1000], atol=1e-12)
    assert fz.evaluate("centroid(x)", x=x) == pytest.approx((Z * mu).sum() / mu.sum(), abs=1e-7)
    # The mean of each end over the levels is the core's end, moved out by the area on that side.
    areas = [mu[side].sum() * (Z[1] - Z[0]) for side in (number.core_lo > Z, number.core_hi < Z)]
    expected = (number.core_lo - areas[0] + number.core_hi + areas[1]) / 2
    assert fz.evaluate("expected(x)", x=x) == pytest.approx(expected, abs=5e-5)
    assert fz.evaluate("cut(x, 0.3)", x=x).support == pytest.approx(tuple(Z[mu >= 0.3][[0, -1]]), abs=1e-4)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("{centroid(tri(0, 3, 9)), expected(tri(0, 3, 9))}", [4, 3.75]),
        ("{centroid(tri(1, 2, 3)^2), expected(tri(1, 2, 3)^2)}", [4.5, 13 / 3]),
        ("expected(max(tri(-2, 1, 2), 0))", (1 / 6 + 1.5) / 2),
        ("centroid({fuzzy(3; 0), [1, 2], missing, tri(0, 3, 9) * 1e200 / 1e200})", [3, 1.5, np.nan, 4]),
        ("centroid(tri(0, 3, 9) * 1e-200) * 1e200", 4),
        ("expected({tri(1, 2, 3)^2, missing, tri(0, 3, 9)})", [13 / 3, np.nan, 3.75]),
        ("x = ifn([2, 4]; 1, 2; 3, 4)\n{lo(x), hi(x), center(x), width(x), radius(x)}", [1, 6, 3, 5, 2.5]),
        ("s = spreads(ifn(6; 3, 1; 4, 2))\n{s.left, s.right, s.nu_left, s.nu_right}", [3, 1, 4, 2]),
        ("spreads({tri(1, 2, 3)^2, 7, missing}).right", [5, 0, np.nan]),
        (
            "x = ifn(6; 3, 1; 4, 2)\n{membership(x, 6.5), nonmembership(x, 6.5), hesitation(x, 6.5)}",
            [0.5, 0.25, 0.25],
        ),
        ("membership([1, 2], {0, 1, 2, 3, missing})", [0, 1, 1, 0, np.nan]),
        ("membership(tri(1, 1, 3)^2, {0.5, 1, 4, 9})", [0, 1, 0.5, 0]),
        ("hi(betacut(ifn(6; 3, 1; 4, 2), {0, 0.25, 1}))", [6, 6.5, 8]),
        ("lo(cut(fuzzy({1, 2, 3}; 1), {0, missing, 0.5}))", [0, np.nan, 2.5]),
        ("g = grey(80, 92)\n{kernel(g), diffusion(g), greyness(g, [0, 100]), whiten(g)}", [86, 2, 0.12, 86]),
        ("whiten([-1e308, 1e308], {0, 0.5, 1})", [-1e308, 0, 1e308]),
        ("{lo(3), width(3), expected(3), membership(3, 3), hi(cut(3, 0.5))}", [3, 0, 3, 1, 3]),
    ],
)
def test_worked_values(source, expected):
    np.testing.assert_allclose(fz.evaluate(source), expected, rtol=1e-10, atol=0)


def test_corners_are_kept_exactly():
    assert fz.evaluate(
        "x = tri(0.1, 0.7, 2.9)\nlo(x) == 0.1 and cut(x, 0) == [0.1, 2.9] and lo(sqrt(x - 0.1)) == 0"
    )
    assert fz.evaluate("hi(1 / tri(1e-20, 1, 2))") == 1e20


def test_approximate_straightens_the_sides():
    assert fz.evaluate("approximate(ifn(2; 1; 2)^2) == ifn(4; 3, 5; 4, 12)")
    assert fz.evaluate('approximate(fuzzy(2; 1; shape = "cosine")) == fuzzy(2; 1)')
