import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import fuzzylang as fz
from tests.library.functions.plain import plain


def test_each_session_starts_the_same_stream_and_moves_along_it():
    first, second = fz.Session(), fz.Session()
    drawn = first.run("uniform(3)").tolist()
    assert first.run("uniform(3)").tolist() != drawn
    assert second.run("uniform(3)").tolist() == drawn


def test_seed_restarts_the_stream():
    assert (
        plain("seed(7); normal(3)") == plain("uniform(5); seed(7); normal(3)") != plain("seed(8); normal(3)")
    )


def test_the_distributions():
    assert stats.kstest(fz.evaluate("uniform(20000, 20, 40)"), "uniform", (20, 20)).pvalue > 0.001
    assert stats.kstest(fz.evaluate("normal(20000, 100, 15)"), stats.norm(100, 15).cdf).pvalue > 0.001


def test_parameters_may_be_lists_huge_or_missing():
    assert plain("uniform(3, {0.1, 2, missing}, {0.1, 2, 3})") == [0.1, 2, None]
    assert plain("normal(2, {1, 2}, 0)") == [1, 2]
    assert np.isfinite(fz.evaluate("uniform(100, -1e308, 1e308)")).all()


@settings(max_examples=40)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["two-sided", "less", "greater"]),
    st.sampled_from([1e-200, 1, 1e200]),
)
def test_ttest_matches_scipy(seed, alternative, unit):
    random = np.random.default_rng(seed)
    a, b, c = random.normal(0, 1, 8), random.normal(1, 1, 8), random.normal(1, 3, 5)
    for arguments, expected in {
        "a, b, paired = true": stats.ttest_rel(a, b, alternative=alternative),
        "a, c": stats.ttest_ind(a, c, equal_var=False, alternative=alternative),
        "a, b[1]": stats.ttest_1samp(a, b[0], alternative=alternative),
    }.items():
        ours = plain(f'ttest({arguments}, alternative = "{alternative}")', a=a * unit, b=b * unit, c=c * unit)
        assert ours == pytest.approx({"t": expected.statistic, "df": expected.df, "p": expected.pvalue})


def test_ttest_on_the_sleep_data_of_student():
    result = fz.evaluate("""
        ttest({0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2},
              {1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}, paired = true)
    """)
    assert dict(result) == pytest.approx({"t": -4.0621, "df": 9, "p": 0.002833}, rel=1e-4)


@pytest.mark.parametrize("paired", ["true", "false"])
@pytest.mark.parametrize("samples", ["1:5, (1:5) * (1 + 1e-12)", "{0, 0, 0}, {0, 0, 0}"])
def test_samples_equal_but_for_rounding_do_not_differ(samples, paired):
    result = fz.evaluate(f'ttest({samples}, paired = {paired}, alternative = "less")')
    assert (result.t, result.p) == (0, 1)


def test_a_missing_value_makes_the_test_missing_unless_its_pair_is_skipped():
    samples = "{1, 2, missing, 5}, {2, 2, 9, 7}, paired = true"
    assert plain(f"ttest({samples}).p") is None
    assert plain(f"ttest({samples}, skip = true).p") == pytest.approx(
        stats.ttest_rel([1, 2, 5], [2, 2, 7])[1]
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("seed(-1)", "at least 0"),
        ("uniform(2, 5, 1)", "above `hi`"),
        ("uniform(1e13)", "the limit is"),
        ("normal(2, 0, {1, -1})", "row 2: `sd`"),
        ("normal(2, 1:3)", "`mean` has length 3"),
        ("normal(100, 1e308, 1e308)", "too large"),
        ("ttest({1}, {2, 3})", "a sample of 1 value"),
        ("ttest(1:3, 1:4, paired = true)", "different lengths"),
        ("ttest({0.1, 0.2, 0.3}, {1.1, 1.2, 1.3}, paired = true)", "differ by a constant"),
        ('ttest(1:3, 2:4, alternative = "lesser")', "did you mean `less`"),
    ],
)
def test_errors(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)
