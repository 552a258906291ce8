from functools import partial

import pytest
from distributed import Client, LocalCluster

import fuzzylang as fz


def test_expressions_and_forecasts_travel_to_other_processes():
    margin = fz.compile("price * 2 - 1")
    cluster = LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        margins = client.gather([client.submit(margin, price=fz.interval(k, k + 1)) for k in (1, 2)])
        forecast = partial(fz.evaluate, "forecast x ahead 2 with drift")
        forecasts = client.gather(client.map(lambda x: forecast(x=x), [[1, 2, 3, 4], [10, 8, 6, 4]]))
    assert list(map(repr, margins)) == ["[1, 3]", "[3, 5]"]
    assert [each.forecast for each in forecasts] == [pytest.approx([5, 6]), pytest.approx([2, 0])]
