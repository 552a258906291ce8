import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import fuzzylang as fz
from fuzzylang.display.text import render
from fuzzylang.library.forecasting.forecast import Forecast
from fuzzylang.values.record import Record
from tests.forecasting.running import forecast, quietly

SOURCES = [
    "forecast {3, 4, 6, 7, 9, 12} ahead 2",
    "forecast grey(1:7, 2 * (1:7)) along 2001:2007 with ngm(weights = 1:7)",
    "forecast {1, 5, 2, 6, 3, missing} with fts(universe = [0, 8], difference = false)",
    'forecast {1, 2, 3, 5, 9} by {"a", "a", "a", "a", "b"} with gm',
    'forecast {1, 2, 3} by {"a", "a", "b"} with gm',
    'forecast grey(1:3, 2:4) by {"a", "a", "b"} with gm',
    "forecast x from table(year = {2003, 2002, 2001}, x = {3, 4, 6})",
]


def printed(f):
    return " ".join(render(f, 6).split())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("source", SOURCES)
def test_a_pickle_and_a_file_give_the_same_forecast(source, tmp_path):
    f = quietly(source)
    session = fz.Session(files=tmp_path)
    session["f"] = f
    for copy in pickle.loads(pickle.dumps(f)), session.run('save(f, "f.json"); load("f.json")'):
        assert fz.to_json(copy) == fz.to_json(f)
        assert printed(copy) == printed(f)


@pytest.mark.parametrize("wrong", [3.5, "text", np.array([1.0, 2.0]), Record({"x": 1.0})])
@pytest.mark.parametrize("name", ["method", "options", "steps", "series", "times", "groups", "hints"])
def test_a_damaged_record_is_refused(name, wrong):
    with pytest.raises(fz.Error):
        Forecast.restore(Record({**quietly(SOURCES[1]).stored(), name: wrong}))


def test_saved_forecasts_stand_where_the_refit_differs():
    original = quietly(SOURCES[0])
    with pytest.warns(fz.FuzzylangWarning, match="no longer gives the saved forecasts"):
        f = Forecast.restore(Record({**original.stored(), "forecast": np.array([1.0, 2.0])}))
    assert list(f.forecast) == list(f.table["forecast"]) == list(f.stored()["forecast"]) == [1, 2]
    assert_allclose((f.band.lo + f.band.hi) / 2, [1, 2])
    assert_allclose(f.fitted, original.fitted)
    assert "no longer gives the saved forecasts" in printed(f)


@pytest.mark.filterwarnings("error")
def test_saved_forecasts_keep_their_last_digits():
    original = quietly(SOURCES[0])
    nudged = original.forecast * (1 + 1e-12)
    assert list(Forecast.restore(Record({**original.stored(), "forecast": nudged})).forecast) == list(nudged)


def test_saved_forecasts_stand_where_the_method_now_refuses_the_data():
    stored = forecast([3, 4, 6, 7], "gm", 2).stored()
    with pytest.warns(fz.FuzzylangWarning, match="no longer gives the saved forecasts"):
        f = Forecast.restore(Record({**stored, "series": np.array([3.0, -4, 6, 7])}))
    assert list(f.table["forecast"]) == list(stored["forecast"])
    with pytest.raises(fz.Error, match="negative data"):
        f.field("params")


@pytest.mark.parametrize("wrong", ["{1}", "{1, missing}", "{[1, 2], [3, 4]}", '{"a", "b"}'])
def test_saved_forecasts_must_suit_the_series(wrong):
    with pytest.raises(fz.Error, match="damaged"):
        Forecast.restore(Record({**quietly(SOURCES[0]).stored(), "forecast": fz.evaluate(wrong)}))


def test_the_band_by_hand():
    # The errors of `naive` are 2 of 10 and 10 of 20, and the 95% point of t with 2 degrees is 2.91998558.
    half = (
        2.91998558
        * np.sqrt((0.2**2 + 0.5**2) / 2)
        * 20
        * np.array([1, 2 ** (0.5 + 0.2 * 0.5 / (0.2**2 + 0.5**2))])
    )
    band = forecast([8, 10, 20], "naive", 2).band
    assert_allclose([band.lo, band.hi], [20 - half, 20 + half], rtol=1e-6)


@pytest.mark.parametrize(("count", "origins"), [(5, 1), (40, 10), (200, 40), (900, 100)])
def test_the_number_of_origins(count, origins):
    assert forecast(np.arange(count) + 50.0, "gm").backtest.origins == origins


def test_with_no_origin_there_is_no_backtest_and_no_band():
    f = forecast([3, 4, 6, 7], "gm")
    assert (f.backtest, f.band) == (None, None)
    assert "There is no backtest" in printed(f)


def test_the_backtest_table():
    table = quietly(
        "backtest((forecast {1, 2, 4, 7, 11} along 2001:2005 with drift), origins = 2, steps = 2)"
    )
    assert {name: list(table[name]) for name in table.columns} == {
        "origin": [2002, 2002, 2003, 2003],
        "time": [2003, 2004, 2004, 2005],
        "step": [1, 2, 1, 2],
        "observed": [4, 7, 7, 11],
        "forecast": [3, 4, 5.5, 7],
        "naive": [2, 2, 4, 4],
        "error": [1, 3, 1.5, 4],
    }


def test_the_report_says_when_there_is_no_skill():
    steps = [10, 10, 10, 10, 30, 30, 30, 30, 31, 30, 30, 30]
    assert "shows no skill" in printed(forecast(steps, "gm"))
    assert "shows no skill" not in printed(forecast(1.1 ** np.arange(12), "gm"))


def test_the_rules_of_chens_model_are_printed():
    f = forecast([1, 3, 1, 3, 5, 3], "fts(k = 1, universe = [0, 6], intervals = 3, difference = false)")
    assert "1 A1 A2 (2) 1 A2 A1, A3 1 A3 A2" in printed(f)


def test_mape_skips_zeros():
    assert forecast([1, 2, 0, 4], "naive").metrics.mape == pytest.approx((50 + 100) / 2)


def test_the_method_text_runs_again():
    f = quietly(SOURCES[2])
    again = quietly("forecast {1, 5, 2, 6, 3} with (name)", name=f.method)
    assert (again.method, list(again.forecast)) == (f.method, list(f.forecast))


def test_a_restored_forecast_names_the_same_rows():
    source = """
    d = table(g = {0, 0, 1, 1, 1, 1, 2, 2, 2, 2}, y = {1, 1, 2, 3, 4, 5, 2, -3, 4, 5})
    forecast y from d where g > 0 by g with gm
    """
    with pytest.warns(fz.FuzzylangWarning, match="row 8"):
        forecast = fz.Session().run(source)
    assert list(Forecast.restore(forecast.stored()).warnings) == list(forecast.warnings)
