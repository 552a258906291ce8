import numpy as np
import pytest

import fuzzylang as fz
from fuzzylang.values.uncertain.measures import fit_measures
from tests.values.oracle import Number, random_number


@pytest.mark.parametrize("count", [2, 5])
def test_distances_against_their_formulas(count):
    generator = np.random.default_rng(count)
    centers, spreads = generator.normal(size=(2, 30)), generator.random((2, 2, 2, 30)).cumsum(axis=1)
    a, b = (
        fz.ifn(center, left=mu[0], right=mu[1], nu_left=wide[0], nu_right=wide[1])
        for center, (mu, wide) in zip(centers, spreads, strict=True)
    )
    reach = 1 - np.linspace(0, 1, count)[:, None]
    (lo, hi), (wide_lo, wide_hi) = (
        (centers[0] - centers[1] - reach * left, centers[0] - centers[1] + reach * right)
        for left, right in spreads[0] - spreads[1]
    )
    sizes = np.abs([lo, hi, wide_lo, wide_hi])
    blends = np.abs([2 * lo - wide_lo, 2 * hi - wide_hi, 2 * wide_lo - lo, 2 * wide_hi - hi])
    expected = {
        "D1": sizes.max(axis=(0, 1)),
        "D2": blends.sum(axis=(0, 1)) / (4 * count),
        "D3": (sizes.sum(axis=(0, 1)) + np.maximum(sizes[:2], sizes[2:]).sum(axis=(0, 1))) / (6 * count),
    }
    for name, values in expected.items():
        np.testing.assert_allclose(fz.evaluate(f"{name}(a, b, levels = {count})", a=a, b=b), values)
    np.testing.assert_allclose(fz.evaluate("hausdorff(a, b)", a=a, b=b), sizes[:2, 0].max(axis=0))


def test_distances_take_every_kind():
    np.testing.assert_array_equal(
        fz.evaluate("D2({1, [0, 4], missing, tri(0, 2, 6)}, 2)"), [1, 2, np.nan, 1.5]
    )
    assert fz.evaluate("D1(missing, 1)") is None


def brute_measures(a, b):
    z = np.linspace(-7, 8, 300_001)
    p, q = a.membership(z), b.membership(z)
    between, both = np.abs(p - q).sum(), p.sum() + q.sum()
    return np.array([between / p.sum(), (both - between) / (both + between), 1 - between / both])


@pytest.mark.parametrize("linear", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_measures_against_the_areas(seed, linear):
    generator = np.random.default_rng(seed)
    a, b = (Number(*each[:4]) if linear else each for each in (random_number(generator) for _ in "ab"))
    measures = fit_measures(a.value(), b.value())
    np.testing.assert_allclose(measures, brute_measures(a, b), rtol=1e-7, atol=1e-7 if linear else 1e-5)


def test_measures_of_ifns_are_means():
    layers = [(Number(6, 6, 0.5 * k, k), Number(5, 5, k, k)) for k in (1, 2)]
    observed, fitted = fz.evaluate("ifn(6; 0.5, 1; 1, 2)"), fz.ifn(5, 1, 2)
    expected = np.mean([brute_measures(*pair) for pair in layers], axis=0)
    np.testing.assert_allclose(fit_measures(observed, fitted), expected, atol=1e-7)


def test_a_measure_with_no_denominator_is_missing():
    assert fit_measures(1.0, fz.fuzzy(1, 1)) == (None, 0, 0)
    assert fit_measures(1.0, 2.0) == (None, None, None)
    curved = fz.fuzzy([1, None], 1) ** 2
    np.testing.assert_array_equal(fit_measures(curved, curved), [[0, np.nan], [1, np.nan], [1, np.nan]])
