import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz

# The extrema of x sin x lie where tan x = −x: about 1/x past an odd multiple of π/2.
LATE = np.pi * np.array([3181.5, 3182.5])
LATE = LATE + 1 / LATE


@pytest.mark.parametrize(
    ("definition", "arguments", "ends"),
    [
        ("f(x) = x * x - x", "[0, 1]", (-0.25, 0)),
        ("f(x) = x * sin(x)", "[0, 10000]", LATE * np.sin(LATE)),
        ("f(x) = sqrt(abs(x))", "[-1, 1.21]", (0, 1.1)),
        ("f(x) = x - floor(x)", "[-1.3, 1.1]", (0, 1)),
        ("f(x) = exp(-1e5 * (x - 0.3)^2)", "[0, 1]", (0, 1)),
        ("f(x, k) = x * x - k * x", "grey(0, 4), 3", (-2.25, 4)),
        ("f(x, y) = 100 * (y - x^2)^2 + (1 - x)^2", "[-2, 2], [-1, 3]", (0, 2509)),
        ("f(x, y) = 10 * abs(x - 2 * y) + abs(y - 0.33)", "[-2, 2], [-1, 3]", (0, 82.67)),
        ("f(x, y, z) = x * (1 - x) * y * (1 - y) * sin(z)", "[0, 0.9], [0.2, 1], [0, 5]", (-1 / 16, 1 / 16)),
        (
            "f(x, y, z, w) = (x - y)^2 + (y - 0.3)^2 + (z + w)^2 + w^2 - w",
            "[0, 1], [0, 1], [-1, 1], [0, 1]",
            (-0.25, 5.49),
        ),
        ("function f(x)\nif x > 0\nreturn x * x - x\nend\nreturn -x\nend", "[-1, 1]", (-0.25, 1)),
        ("f(x) = x - mean(x) + x^2", "[-1, 2]", (0, 4)),
    ],
)
def test_ranges(definition, arguments, ends):
    assert fz.evaluate(f"{definition}\nextend(f, {arguments})").support == pytest.approx(
        tuple(ends), abs=1e-6
    )


def test_every_level_of_both_layers():
    result = fz.evaluate("f(x) = x * x - x\nextend(f, ifn(0.7; 0.7, 0.5; 1, 0.6)) under drastic")
    reach = 1 - np.linspace(0, 1, 2001)
    for layer, left, right in (result.mu, 0.7, 0.5), (result.wide, 1, 0.6):
        lo, hi = 0.7 - left * reach, 0.7 + right * reach
        least, at_lo, at_hi = (x * x - x for x in (np.clip(0.5, lo, hi), lo, hi))
        np.testing.assert_allclose(
            layer.cuts(1 - reach), [least, np.maximum(at_lo, at_hi)], rtol=0, atol=1e-6 * layer.width
        )


@settings(max_examples=20)
@given(st.integers(0, 2**32))
def test_rows_that_turn_beside_rows_that_do_not(seed):
    centers, spreads = np.random.default_rng(seed).uniform([[[-2]], [[0.05]]], [[[3]], [[1]]], (2, 2, 4))
    a, b = (fz.evaluate("fuzzy(c; s)", c=c, s=s) for c, s in zip(centers, spreads, strict=True))
    result, levels = fz.evaluate("f(a, b) = a * a - a * b\nextend(f, a, b)", a=a, b=b), np.linspace(0, 1, 201)
    # It is linear in b, and a parabola in a with its vertex at b/2.
    lo, hi = a.cuts(levels)
    found = np.array([x * x - x * y for y in b.cuts(levels) for x in (lo, hi, np.clip(y / 2, lo, hi))])
    assert (np.abs(np.array(result.cuts(levels)) - [found.min(0), found.max(0)]) <= 1e-6 * result.width).all()


def test_a_flat_bump_between_two_of_the_first_levels():
    bump = "0.002 * min(1, max(0, 3 - 500 * abs(x - 0.64)))"
    result = fz.evaluate(f"f(x) = 0.1 * max(0, x - 0.65) + {bump}\nextend(f, fuzzy(0; 0, 1))")
    assert result.cuts(1 - 0.648)[1] == pytest.approx(0.002, abs=1e-7)


@pytest.mark.parametrize("offset", [0, 0.003])
def test_a_ridge_that_rises_from_beside_a_corner(offset):
    # Every grid point beside the corner is lower than it. The ridge is highest at y = 0.004.
    source = f"f(x, y) = -100 * abs(x - 0.7 * y - {offset}) - abs(y - 0.004)\nextend(f, [0, 1], [0, 1])"
    assert fz.evaluate(source).hi == pytest.approx(0, abs=1e-6)


def test_lists_and_missing_rows():
    result = fz.evaluate("f(x, k) = x * x - k * x\nextend(f, {tri(0, 1, 2), missing, [0, 1]}, {1, 2, 3})")
    np.testing.assert_allclose(result.cuts(0.25), [[-0.25, np.nan, -2], [1.3125, np.nan, 0]], atol=1e-6)
    assert fz.evaluate("extend(sqrt, 4)") == 2
    assert fz.evaluate("extend(sqrt, missing)") is None
    assert fz.evaluate("f(x) = x - x\nextend(f, tri(1, 2, 3)) == 0")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("f(x) = 1 / (x - 0.3) \nextend(f, [-1, 1.1])", r"without bound near `f\(0.3\)`|division by zero"),
        ("f(x, y) = 1 / (x * x - 2) + y\nextend(f, [0, 3], [0, 1])", "without bound"),
        ("extend(log, tri(-1, 1, 2))", r"in `log\(-.*logarithm"),
        ("f(x) = x * [1, 2]\nextend(f, [0, 1])", "gives an interval"),
        ("f(x) = x * {1, 2}\nextend(f, [0, 1])", "gives a list"),
        ("f(a, b, c, d, e) = a\nu = [0, 1]\nextend(f, u, u, u, u, u)", "at most 4"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)


def test_a_function_too_fast_for_any_grid_gets_a_warning():
    with pytest.warns(fz.FuzzylangWarning, match="turns too often"):
        fz.evaluate("extend(sin, [0, 1e9])")
