"""What `cm`, `minmax`, `crm` and `ccrm` fit, and what holds for every interval method."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import nnls

import fuzzylang as fz
from tests.regression.interval_samples import Sample, quietly, with_ones

METHODS = ["cm", "minmax", "crm", "ccrm", "overlap", "ccrjm"]
DATA = Path(__file__).parents[2] / "examples" / "data"
CENTER = [21.17080606, 0.3288878998, 0.1698511736]


def coefficients(model):
    return np.atleast_2d(model.coef if isinstance(model.coef, np.ndarray) else list(model.coef.values()))


@pytest.mark.parametrize(
    ("method", "expected"),
    [  # From R's iRegression 1.2.1, whose radius intercepts are of full widths and so twice these.
        ("cm", [CENTER]),
        ("minmax", [[22.57659962, 0.2654480402, 0.1952524623], [34.08096924, 0.3061762153, 0.1089140826]]),
        ("crm", [CENTER, [10.10746315, -0.1466956167, 0.3480080502]]),
        ("ccrm", [CENTER, [8.977798335, 0, 0.2072155412]]),
    ],
)
def test_the_patients_of_billard_and_diday(method, expected):
    model = fz.Session(files=DATA).run(f"""
        regress [pulse_lo, pulse_hi] ~ [systolic_lo, systolic_hi] + [diastolic_lo, diastolic_hi]
            from load("patients.csv") using {method}
    """)
    np.testing.assert_allclose(coefficients(model), expected, rtol=1e-8)


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([6, 40, 20_000]), st.integers(1, 4), st.booleans())
def test_each_equation_matches_numpy_and_scipy(seed, rows, terms, intercept):
    sample = Sample.simulated(np.random.default_rng(seed), rows, terms)
    centers, radii, center, radius = sample
    equations = {
        "cm": [(centers, center, np.linalg.lstsq)],
        "minmax": [(centers + s * radii, center + s * radius, np.linalg.lstsq) for s in (-1, 1)],
        "crm": [(centers, center, np.linalg.lstsq), (radii, radius, np.linalg.lstsq)],
        "ccrm": [(centers, center, np.linalg.lstsq), (radii, radius, nnls)],
    }
    for method, parts in equations.items():
        model, squared_error = sample.fit(method, intercept), 0
        for ours, (columns, target, solve) in zip(coefficients(model), parts, strict=True):
            matrix = with_ones(columns, intercept)
            expected = solve(matrix, target)[0]
            assert ours == pytest.approx(expected, rel=1e-7, abs=1e-9)
            squared_error += np.sum((matrix @ expected - target) ** 2)
        assert model.objective == pytest.approx(squared_error)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("unit", [1e-100, 1e-6, 1e12])
def test_units_only_rescale_the_coefficients(method, unit):
    sample = Sample.simulated(np.random.default_rng(1), 60, 3)
    units = np.array([1e-12, 1, 1e12])
    scaled = Sample(sample.centers * units, sample.radii * units, sample.center * unit, sample.radius * unit)
    factors = unit / np.append(1, np.tile(units, 2 if method == "ccrjm" else 1))
    expected = coefficients(sample.fit(method)) * factors
    np.testing.assert_allclose(coefficients(scaled.fit(method)), expected, rtol=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_a_far_origin_changes_only_the_intercepts(method):
    # Multiples of 1/8 are still exact at 1e11.
    sample = Sample(*(np.round(8 * each) / 8 for each in Sample.simulated(np.random.default_rng(2), 60, 2)))
    moved = sample._replace(centers=sample.centers + 1e11, center=sample.center - 1e11)
    expected = coefficients(sample.fit(method))[:, 1:]
    np.testing.assert_allclose(coefficients(moved.fit(method))[:, 1:], expected, rtol=1e-9)


@pytest.mark.parametrize("method", ["crm", "ccrm", "overlap", "ccrjm"])
@pytest.mark.parametrize("radius", [0, 0.1, 2])
@pytest.mark.parametrize("origin", [0, 1e9])
def test_a_constant_radius_gets_zero_though_its_ends_are_rounded(method, radius, origin):
    sample = Sample.simulated(np.random.default_rng(3), 30, 1, error=1)
    model = sample._replace(centers=sample.centers + origin, radii=np.full((30, 1), radius)).fit(method)
    assert model.coef.radius[-1] == 0
    assert np.mean(model.fitted.hi - model.fitted.lo) / 2 == pytest.approx(sample.radius.mean())


def test_a_radius_that_earlier_ones_explain_gets_zero():
    sample = Sample.simulated(np.random.default_rng(4), 30, 3)
    sample.radii[:, 1] = 1 + 2 * sample.radii[:, 0]
    first, second, third = np.linalg.lstsq(with_ones(sample.radii[:, [0, 2]]), sample.radius)[0]
    assert sample.fit("crm").coef.radius == pytest.approx([first, second, 0, third])


def test_with_no_intercept_a_constant_radius_is_a_term_like_any_other():
    assert fz.evaluate("regress (2 * (1:4)) ± 3 ~ 0 + ((1:4) ± 2)").coef.radius == pytest.approx([1.5])


def test_a_constant_lower_end_gets_zero():
    model = fz.evaluate("regress [{1, 2, 3}, {5, 7, 9}] ~ [0, 1:3] using minmax")
    np.testing.assert_allclose(coefficients(model), [[2, 0], [3, 2]])


def test_cm_swaps_the_ends_of_a_term_with_a_negative_coefficient():
    model = fz.evaluate("x = (1:4) ± 1; regress 10 - 2 * x ~ x using cm")
    assert (model.fitted.lo, model.fitted.hi) == (pytest.approx([6, 4, 2, 0]), pytest.approx([10, 8, 6, 4]))


@pytest.mark.parametrize("method", ["minmax", "crm", "overlap", "ccrjm"])
def test_a_prediction_that_would_be_reversed_is_a_point_with_a_warning(method):
    # The radius is 10 − 2 r(x) and, for `minmax`, the ends cross as x grows.
    source = f"""
        x = {{10, 20, 30, 40}} ± {{1, 2, 3.5, 4}}
        m = regress center(x) ± (10 - 2 * radius(x)) ~ x using {method}
        predict(m, table(x = {{25 ± 2, 100 ± 10}}))
    """
    with pytest.warns(fz.FuzzylangWarning, match="below zero in row 2,"):
        predicted = fz.evaluate(source)
    assert predicted.lo[0] < predicted.hi[0]
    assert predicted.lo[1] == predicted.hi[1] == pytest.approx(100, abs=2)


@pytest.mark.parametrize("method", METHODS)
def test_grey_data_fit_as_intervals_do_and_stay_grey(method):
    source = "x = K(1:6, {2, 4, 4, 7, 6, 9}); regress K({1, 3, 2, 6, 5, 9}, 10:15) ~ x using " + method
    grey, interval = (quietly(source.replace("K", kind)) for kind in ("grey", "interval"))
    assert grey.fitted.kind == "grey"
    np.testing.assert_array_equal(coefficients(grey), coefficients(interval))


@pytest.mark.parametrize("method", METHODS)
def test_fuzzy_terms_are_refused_at_the_fit_and_in_new_rows(method):
    data = "x = (1:6) ± 0.5; y = {1, 3, 2, 6, 5, 9} ± 3\n"
    with pytest.raises(fz.Error, match="holds fuzzy numbers") as caught:
        fz.evaluate(data + f"regress y ~ fuzzy(1:6; 1) using {method}")
    assert "cutls" in caught.value.hint
    with pytest.raises(fz.Error, match="`x` holds fuzzy numbers"):
        fz.evaluate(data + f"m = regress y ~ x using {method}\npredict(m, table(x = fuzzy(1; 1)))")


@pytest.mark.filterwarnings("ignore:.*below zero")
@pytest.mark.parametrize("method", METHODS)
def test_the_built_ins_for_models_take_every_method(method):
    session = fz.Session()
    session["m"] = Sample.simulated(np.random.default_rng(6), 40, 1, error=2).fit(method)
    assert session.run("score(m.observed, m.fitted).rmse_h") == pytest.approx(session["m"].metrics.rmse_h)
    assert len(session.run("compare(m, other = m.observed)")) == 2
    assert len(session.run("bootstrap(m, n = 20)")) >= 2
    assert session.run("crossvalidate(m).rmse_h") > 0
