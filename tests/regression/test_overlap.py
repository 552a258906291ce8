import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.linalg import block_diag
from scipy.optimize import linprog

import fuzzylang as fz
from tests.regression.interval_samples import Sample, quietly, with_ones
from tests.regression.optimality import assert_least_squares


def programme(sample, method="overlap", intercept=True, lifted=()):
    """The problem as the docs state it: (matrix, target, normals, bounds)."""
    both = np.hstack([sample.centers, sample.radii])
    columns = (both, both) if method == "ccrjm" else (sample.centers, sample.radii)
    centers, radii = (with_ones(each, intercept) for each in columns)
    held = np.setdiff1d(np.arange(len(centers)), lifted)
    normals = np.block([[centers[held], radii[held]], [-centers[held], radii[held]], [0 * centers, radii]])
    center, radius = sample.center[held], sample.radius[held]
    bounds = np.concatenate([center - radius, -center - radius, np.zeros(len(centers))])
    return block_diag(centers, radii), np.append(sample.center, sample.radius), normals, bounds


def assert_solves(model, matrix, target, normals, bounds):
    point = np.append(model.coef.center, model.coef.radius)
    assert_least_squares(point, matrix, target, normals, bounds)
    assert model.objective == pytest.approx(np.sum((matrix @ point - target) ** 2), rel=1e-9, abs=1e-12)


@settings(max_examples=60)
@given(
    st.integers(0, 10**6),
    st.sampled_from([9, 30, 400, 3000]),
    st.integers(1, 4),
    st.sampled_from([2.0, 8.0, 300.0]),
    st.sampled_from(["overlap", "ccrjm"]),
    st.booleans(),
)
def test_the_fit_meets_the_optimality_conditions(seed, rows, terms, error, method, intercept):
    sample = Sample.simulated(np.random.default_rng(seed), rows, terms, error)
    model = sample.fit(method, intercept)
    assert_solves(model, *programme(sample, method, intercept))
    assert model.metrics.disjoint == 0


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.booleans())
def test_tied_rows_and_zero_radii_are_solved_or_truly_infeasible(seed, intercept):
    random = np.random.default_rng(seed)
    centers = np.append([[1, 0], [0, 1], [0, 0]], random.integers(-2, 3, (9, 2)), axis=0) * 1.0
    radii = random.integers(0, 3, (12, 2)) * 1.0
    sample = Sample(centers, radii, random.integers(-4, 5, 12) * 1.0, random.integers(0, 3, 12) * 1.0)
    matrix, target, normals, bounds = programme(sample, intercept=intercept)
    if linprog(np.zeros(normals.shape[1]), -normals, -bounds, bounds=(None, None)).success:
        assert_solves(sample.fit("overlap", intercept), matrix, target, normals, bounds)
    else:
        with pytest.raises(fz.Error, match="with no intercept"):
            sample.fit("overlap", intercept)


@pytest.mark.parametrize("origin", [0, 1.7e9])
def test_rows_that_touch_are_not_parted_by_rounding(origin):
    for seed in range(25):
        sample = Sample.simulated(np.random.default_rng(seed), 50, 2)
        model = sample._replace(centers=sample.centers + origin).fit("overlap")
        assert (model.fitted.lo <= model.observed.hi).all()
        assert (model.fitted.hi >= model.observed.lo).all()


def test_two_points_are_met_halfway():
    # By symmetry ĉ = 0 on both sides, and r̂ must grow from 1 to 4 − 1.
    model = quietly("regress {4, -4, 4, -4} ± 1 ~ {0, 0, 1, 1} using overlap")
    assert model.coef.center == pytest.approx([0, 0])
    assert model.coef.radius == pytest.approx([3, 0])
    assert (model.objective, model.metrics.touching) == (pytest.approx(4 * 16 + 4 * 4), 4)


def test_no_fitted_radius_is_negative_where_that_of_crm_is():
    radius = np.array([8, 7, 0.5, 0.2, 0.1, 0.1])
    sample = Sample(np.arange(6.0)[:, None] ** 2, np.arange(6.0)[:, None], np.arange(6.0) ** 2, radius)
    assert "below zero in row 6" in sample.fit("crm").warnings[0]
    model = sample.fit("overlap")
    assert_solves(model, *programme(sample))
    assert not len(model.warnings)


def test_with_nothing_disjoint_it_is_crm():
    sample = Sample.simulated(np.random.default_rng(0), 100, 2, error=1)
    assert sample.fit("overlap").coef.radius == pytest.approx(sample.fit("crm").coef.radius, rel=1e-13)


def test_an_exact_crisp_fit_through_the_origin_is_not_infeasible_by_rounding():
    model = fz.evaluate("x = (1:50) / 7; regress 2.1 * x ~ 0 + x using overlap")
    assert model.coef.center == pytest.approx([2.1])


@pytest.fixture
def with_outlier():
    sample = Sample.simulated(np.random.default_rng(3), 400, 2, error=4)
    sample.center[136] += 100
    return sample


def test_an_outlier_gets_a_warning_that_offers_coverage(with_outlier):
    (warning,) = with_outlier.fit("overlap").warnings
    assert "over twice as wide" in warning
    assert "coverage" in warning


@pytest.mark.parametrize(("coverage", "count"), [(0.95, 20), (0.9, 40), (0.996, 1), (0.999, 0)])
def test_coverage_lifts_the_widest_gaps_under_crm(with_outlier, coverage, count):
    matrix, target, *_ = programme(with_outlier)
    center, radius = np.split(matrix @ np.linalg.lstsq(matrix, target)[0], 2)
    widest = np.sort(np.argsort(radius + with_outlier.radius - np.abs(with_outlier.center - center))[:count])
    model = with_outlier.fit(f"overlap(coverage = {coverage})")
    assert model.lifted.tolist() == (widest + 1).tolist()
    assert_solves(model, *programme(with_outlier, lifted=widest))


def test_lifted_rows_keep_their_numbers_in_the_table():
    model = quietly("""
        x = 1:12
        y = {missing, 2, 3, 4, 5, 6, 7, 80, 9, 10, 11, 12} ± 1
        regress y ~ x where x != 2 using overlap(coverage = 0.9)
    """)
    assert model.lifted.tolist() == [8]
    assert "from row 8" in model.warnings[0]


def test_a_radius_in_proportion_to_its_center_adds_nothing_to_the_joint_model():
    sample = Sample.simulated(np.random.default_rng(5), 50, 1)
    sample = sample._replace(radii=0.1 * sample.centers)
    model = sample.fit("ccrjm")
    assert (model.coef.center[2], model.coef.radius[2]) == (0, 0)
    assert model.objective == pytest.approx(sample.fit("overlap").objective)
