import tracemalloc
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import fuzzylang as fz
from fuzzylang.forecasting.fts.rules import distinct
from tests.forecasting.plain_fts import plain_fts
from tests.forecasting.running import ENROLMENTS, by_group, forecast

RELATIONS = ["song", "chen", "lee", "yu", "cheng"]
SEVEN, AUTOMATIC = "universe = [13000, 20000]", 'partition = "automatic"'


@pytest.mark.parametrize(
    ("partition", "relation", "k", "published", "decimals"),
    [
        (SEVEN, "song", 1, 932.4, 1),
        (SEVEN, "song", 2, 535.9, 1),
        (SEVEN, "song", 3, 544.4, 1),
        (AUTOMATIC, "song", 2, 335.69, 2),
        (AUTOMATIC, "song", 3, 317.41, 2),
        *[(AUTOMATIC, relation, k, 210.17, 2) for relation in ("chen", "lee") for k in (2, 3)],
    ],
)
def test_the_enrolment_figures_of_the_paper(partition, relation, k, published, decimals):
    f = forecast(ENROLMENTS, f'fts({partition}, relation = "{relation}", k = {k}, difference = false)')
    assert round(f.metrics.rmse, decimals) == published


@settings(max_examples=300)
@given(
    values=st.lists(st.integers(0, 40), min_size=5, max_size=25),
    cuts=st.sets(st.integers(1, 39), max_size=8),
    k=st.integers(1, 6),
    relation=st.sampled_from(RELATIONS),
    order=st.integers(1, 3),
    difference=st.booleans(),
)
def test_agrees_with_the_definition(values, cuts, k, relation, order, difference):
    edges = [0, *sorted(cuts), 40]
    x = np.cumsum([7.0, *values]) if difference else np.array(values, dtype=float)
    method = f'fts(partition = edges, k = {k}, relation = "{relation}", order = {order}, difference = d)'
    f = forecast(x, method, 4, edges=np.array(edges, dtype=float), d=difference)
    fitted, ahead, fallbacks = plain_fts(values, edges, k, relation, order, 4)
    if difference:
        fitted, ahead = fitted + x[order:-1], x[-1] + np.cumsum(ahead)
    assert_allclose(f.fitted, [np.nan] * (order + difference) + list(fitted))
    assert_allclose(f.forecast, ahead)
    assert f.params.fallbacks == fallbacks


@pytest.mark.parametrize("relation", RELATIONS)
@pytest.mark.parametrize(
    "partition", ['partition = "fcm"', 'partition = "quantile"', AUTOMATIC, "length = 2", "intervals = 5"]
)
def test_groups_with_different_numbers_of_sets_do_not_meet(partition, relation):
    random = np.random.default_rng(0)
    collection = [random.integers(0, top, 14).astype(float) for top in (1, 2, 3, 5, 9, 40)]
    method = f'fts({partition}, relation = "{relation}", k = 3, order = 2)'
    together, alone = by_group(collection, method, 3), [forecast(x, method, 3) for x in collection]
    assert_allclose(together.forecast, np.concatenate([f.forecast for f in alone]))
    assert_allclose(together.fitted, np.concatenate([f.fitted for f in alone]))


@pytest.mark.parametrize(
    ("values", "options", "edges"),
    [
        (ENROLMENTS, "length = 1000", range(13000, 20001, 1000)),
        ([0.3, 0.5, 0.7], "length = 0.1", [0.3, 0.4, 0.5, 0.6, 0.7]),
        ([1, 5, 2, 9], "intervals = 4", [1, 3, 5, 7, 9]),
        ([1, 2, 4, 8, 16], 'partition = "quantile", intervals = 4', [1, 2, 4, 8, 16]),
        ([1, 1, 1, 1, 9], 'partition = "quantile", intervals = 4', [1, 9]),
        ([1, 2, 3], "partition = {0, 2, 2, 5}", [0, 2, 5]),
        # The mean gap is 5, and the clusters are {0, 1, 2}, {10} and {20}.
        ([0, 1, 2, 10, 20], AUTOMATIC, [0, 2, 5, 15, 20]),
        ([0, 1, 2, 10, 20], AUTOMATIC + ", universe = [-5, 30]", [-5, 2, 5, 15, 30]),
    ],
)
def test_edges(values, options, edges):
    assert_allclose(forecast(values, f"fts({options}, difference = false)").params.edges, list(edges))


@pytest.mark.parametrize(("count", "tolerance"), [(60, 1e-7), (20_000, 1e-5)])
def test_fcm_centers_satisfy_the_equations_of_c_means(count, tolerance):
    x = np.random.default_rng(0).lognormal(size=count)
    centers = forecast(x, 'fts(partition = "fcm", intervals = 5, difference = false)').params.edges[1:-1]
    distances = np.abs(x - centers[:, None])
    memberships = 1 / ((distances[:, None] / distances[None]) ** 2).sum(axis=1)
    assert len(centers) == 4
    assert_allclose(centers, memberships**2 @ x / (memberships**2).sum(axis=1), atol=tolerance * np.ptp(x))


@pytest.mark.parametrize("partition", ["uniform", "fcm", "quantile", "automatic"])
def test_rounding_in_the_changes_makes_no_sets(partition):
    f = forecast(0.1 * np.arange(1, 21), f'fts(partition = "{partition}")', 2)
    assert f.params.intervals == 1
    assert_allclose(f.forecast, [2.1, 2.2])


def test_a_tie_does_not_depend_on_rounding():
    x = np.random.default_rng(1).integers(0, 8, 60).astype(float)
    method = "fts(k = 3, difference = false)"
    assert_allclose(forecast(0.1 * x + 3, method).fitted, 0.1 * forecast(x, method).fitted + 3)


def test_a_value_in_no_set_is_flagged():
    with pytest.warns(fz.FuzzylangWarning, match="belongs to no set"):
        fz.evaluate("forecast {1, 2, 50, 3} with fts(partition = join(0:20, {200}), difference = false)")


def test_the_universe_of_an_interval_series_is_that_of_its_kernel():
    x = np.array(ENROLMENTS, dtype=float)
    method = f"fts({SEVEN}, difference = false)"
    f = forecast(fz.interval(x - 30, x + 30), method)
    assert_allclose([f.forecast.lo, f.forecast.hi], forecast(x, method).forecast + np.array([[-30], [30]]))


def test_memory_follows_the_rows_alone():
    x = np.random.default_rng(0).normal(size=20_000)
    forecast(x[:50], "fts")
    tracemalloc.start()
    forecast(x, "fts(intervals = 5000, order = 4)")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(x) * 5000 * 8 / 30


@given(st.lists(st.integers(0, 60), min_size=1, max_size=300), st.sampled_from([61, 10**9]))
def test_distinct_keys(keys, space):
    found, codes = distinct(np.array([keys, keys[::-1]]), space)
    assert list(found) == sorted(set(keys))
    assert found[codes].tolist() == [keys, keys[::-1]]


def test_a_long_series_with_nearly_as_many_sets_as_points():
    # Chen's rule of one level gives the mean of the distinct midpoints that have followed a set.
    x = np.random.default_rng(0).integers(0, 6000, 20_000) + 0.5
    options = 'k = 1, relation = "chen", difference = false, universe = [0, 6000], intervals = 6000'
    followers = {value: set() for value in x}
    for value, following in pairwise(x):
        followers[value].add(following)
    expected = [sum(followers[value]) / len(followers[value]) for value in x[:-1]]
    assert_allclose(forecast(x, f"fts({options})").fitted[1:], expected, rtol=1e-12)
