from fractions import Fraction
from statistics import correlation, mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.regression.interval.metrics import interval_metrics


def measured(observed, predicted):
    return interval_metrics(*(fz.interval(*np.array(each, dtype=float).T) for each in (observed, predicted)))


def by_definition(observed, predicted):
    """Row by row, in exact fractions."""
    (lo, hi), (fitted_lo, fitted_hi) = zip(*observed, strict=True), zip(*predicted, strict=True)
    pairs = list(zip(observed, predicted, strict=True))
    # Each interval as the unit cells that it covers, and the whole numbers that it holds.
    cells = [(set(range(*a)), set(range(*b))) for a, b in pairs]
    common = [len(set(range(a[0], a[1] + 1)) & set(range(b[0], b[1] + 1))) for a, b in pairs]
    centers = [(Fraction(sum(a), 2), Fraction(sum(b), 2)) for a, b in pairs]
    radii = [(Fraction(a[1] - a[0], 2), Fraction(b[1] - b[0], 2)) for a, b in pairs]

    def r2(values):
        total = sum((a - mean(a for a, _ in values)) ** 2 for a, _ in values)
        return float(1 - sum((a - b) ** 2 for a, b in values) / total) if total else None

    def squared_correlation(a, b):
        return correlation(a, b) ** 2 if len(set(a)) > 1 and len(set(b)) > 1 else None

    hausdorff = [abs(c - d) + abs(r - s) for (c, d), (r, s) in zip(centers, radii, strict=True)]
    return {
        "rmse_lo": mean((a[0] - b[0]) ** 2 for a, b in pairs) ** 0.5,
        "rmse_hi": mean((a[1] - b[1]) ** 2 for a, b in pairs) ** 0.5,
        "r2_lo": squared_correlation(lo, fitted_lo),
        "r2_hi": squared_correlation(hi, fitted_hi),
        "rmse_h": mean(each**2 for each in hausdorff) ** 0.5,
        "r2_center": r2(centers),
        "r2_radius": r2(radii),
        "accuracy": mean(len(a & b) / len(a | b) for a, b in cells),
        "observed_covered": mean(len(a & b) / len(a) for a, b in cells),
        "predicted_covered": mean(len(a & b) / len(b) for a, b in cells),
        "disjoint": common.count(0),
        "touching": common.count(1),
    }


intervals = st.builds(lambda lo, width: (lo, lo + width), st.integers(-6, 6), st.integers(1, 6))


@given(st.lists(st.tuples(intervals, intervals), min_size=1, max_size=8), st.sampled_from([0, 2**40]))
def test_every_measure_matches_its_definition_wherever_the_origin_is(rows, origin):
    observed, predicted = zip(*rows, strict=True)
    ours = measured(np.add(observed, origin), np.add(predicted, origin))
    assert ours == pytest.approx(by_definition(observed, predicted), abs=1e-9)


@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_units_scale_the_errors_and_nothing_else(unit):
    observed, predicted = [(0, 2), (3, 7), (5, 6)], [(1, 4), (7, 8), (0, 2)]
    expected = by_definition(observed, predicted)
    expected |= {name: expected[name] * unit for name in ("rmse_lo", "rmse_hi", "rmse_h")}
    ours = measured(np.multiply(observed, unit), np.multiply(predicted, unit))
    assert ours == pytest.approx(expected, rel=1e-12, abs=0)


def test_a_gap_within_rounding_is_touching():
    metrics = measured([(0, 10)] * 3, [(10 + 1e-10, 12), (10 + 1e-6, 12), (10 - 1e-10, 12)])
    assert (metrics["disjoint"], metrics["touching"]) == (1, 2)


def test_a_point_inside_its_prediction_is_not_touching_and_has_no_share_covered():
    metrics = measured([(1, 1), (2, 4)], [(0, 2), (2, 4)])
    assert (metrics["observed_covered"], metrics["predicted_covered"], metrics["touching"]) == (None, 0.5, 0)


def test_a_radius_that_is_constant_but_for_rounding_has_no_r2():
    metrics = fz.evaluate("x = (1:30) / 7; score((1000 + x) ± 0.1, (1000 + x) ± (x / 9))")
    assert metrics.r2_radius is None
