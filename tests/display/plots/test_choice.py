"""What each kind of plot shows, read from its chart."""

import numpy as np
import pytest

import fuzzylang as fz
from tests.display.showing import panels, value

CARGO = 'd = load("data/cargo.csv")\nf = forecast grey(lower, upper) from d along year ahead 2 with ngm\n'
GROUPS = 'x = 0:99\nf = forecast x^2 by {text("g", floor(k / 5)) for k in x} with drift\n'


def marks(panel, label, shape):
    (series,) = [each for each in panel.series if each.label == label]
    return [np.array([*mark.present.x, *mark.present.y]) for mark in series.marks if mark.shape == shape]


def labels(panel):
    return [series.label for series in panel.series]


def test_a_curved_quotient_is_drawn_as_its_true_curves():
    (panel,) = panels("q = ifn(6; 3, 1; 4, 2) / ifn(4; 1, 2; 2, 3) under drastic\nplot(q)")
    ((z, _, mu, _),) = marks(panel, "q: μ", "line")
    assert mu == pytest.approx(np.where(z <= 1.5, 4 * z / 3 - 1, 6 / z - 3))
    ((z, _, nu, _),) = marks(panel, "q: ν", "line")
    assert nu == pytest.approx(np.select([z <= 4 / 3, z <= 1.5], [1.5 - z, 2 / z - 4 / 3], 2 - 3 / z))


def test_curves_differ_in_more_than_colour():
    (panel,) = panels("plot(tri(1, 2, 3), [2, 4], 5)")
    assert labels(panel) == ["tri(1, 2, 3)", "[2, 4]", "5"]
    assert len({series.dash for series in panel.series}) == 3


def test_a_list_of_fuzzy_numbers_is_curves_until_it_is_long():
    assert labels(panels("a = fuzzy(1:2; 1)\nplot(a)")[0]) == ["a[1]", "a[2]"]
    assert labels(panels('plot(fuzzy(1:2; 1), labels = {"low", "high"})')[0]) == ["low", "high"]
    assert labels(panels("a = fuzzy(1:50; 1)\nplot(a)")[0]) == ["a"]
    assert panels("plot(fuzzy(1:5000; 1))")[0].x.label == "Row"


def test_numbers_are_points_and_intervals_are_rectangles():
    (panel,) = panels("d = table(x = {1, 2, missing}, `y (t)` = {3, 4, 5})\nplot(d.x, d.`y (t)`)")
    assert (panel.x.label, panel.y.label) == ("x", "y (t)")
    assert marks(panel, "", "points")[0][::2].tolist() == [[1, 2], [3, 4]]
    (panel,) = panels("plot({[1, 2]}, {[5, 9]})")
    assert marks(panel, "", "boxes")[0].ravel().tolist() == [1, 2, 5, 9]


def test_an_ifn_has_whiskers_to_both_supports():
    (panel,) = panels("plot({1}, {ifn(6; 3, 1; 4, 2)})")
    ends = [marks(panel, "", shape)[0].ravel().tolist() for shape in ("points", "bars", "hairs")]
    assert ends == [[1, 1, 6, 6], [1, 1, 3, 7], [1, 1, 2, 8]]


def test_lines_follow_dates_at_their_true_distances():
    (panel,) = panels('plot({"2024-03-02", "2024-02-28", "2024-02-29"}, {3, 1, 2}, show = "lines")')
    ((x, _, y, _),) = marks(panel, "", "line")
    assert y.tolist() == [1, 2, 3] and x[2] - x[1] == 2 * (x[1] - x[0])
    assert panel.x.names[1].tolist() == ["2024-02-28", "2024-02-29", "2024-03-02"]


def test_quarters_lie_in_time_order():
    (panel,) = panels('plot({"Q2 2024", "Q3 2023", "Q4 2023"}, {3, 1, 2}, show = "lines")')
    ((x, _, y, _),) = marks(panel, "", "line")
    assert y.tolist() == [1, 2, 3] and x[2] - x[1] == 2 * (x[1] - x[0])


def test_columns_of_one_name_keep_their_tables():
    (panel,) = panels("a = table(y = {1})\nb = table(y = {2})\nplot({1}, a.y, b.y)")
    assert labels(panel) == ["a.y", "b.y"]


def test_models_are_observed_against_fitted_on_one_scale():
    source = "x = {1, 2, 3}\ny = {1, 5, 3}\nm = regress y ~ x\nflat = regress y ~ 0 + x\nplot(m, flat)"
    first, second = panels(source)
    assert (first.x.label, first.y.label, first.title, second.title) == (
        "Fitted y",
        "Observed y",
        "m",
        "flat",
    )
    assert marks(first, "Data", "points")[0][::2] == pytest.approx(np.array([[2, 3, 4], [1, 5, 3]]))
    assert first.limits() == second.limits()


def test_the_annealing_curve():
    source = 'm = regress fuzzy(y; spread) ~ x from load("data/tanaka.csv") using anneal\n'
    picture, history = panels(source + 'plot(m, show = "history")'), value(source + "m.history")
    assert marks(picture[0], "m", "line")[0][2].tolist() == history.tolist()


def test_a_forecast_goes_on_from_its_series_inside_its_band():
    (panel,) = panels(CARGO + "plot(f)")
    forecast = value(CARGO + "f")
    assert labels(panel) == ["Observed", "Fitted", "Forecast", "90% band"] and panel.x.label == "year"
    assert marks(panel, "Observed", "ranges")[0][:, 0].tolist() == [2008, 2008, 193.642, 199.782]
    ((x, _, lo, hi),) = marks(panel, "Forecast", "ranges")
    assert (x.tolist(), lo.tolist()) == ([2019, 2020], forecast.forecast.lo.tolist())
    ((_, _, least, most),) = marks(panel, "90% band", "band")
    assert (least[1:-1] == forecast.band.lo).all() and (most[1:-1] > hi).all()


@pytest.mark.parametrize(
    ("times", "last"),
    [('{"2023-11", "2023-12", "2024-01"}', "2024-02"), ("{202311, 202312, 202401}", "202402")],
)
def test_months_lie_evenly_under_their_names(times, last):
    (panel,) = panels(f"plot((forecast {{1, 2, 4}} along {times} with naive))")
    positions, names = panel.x.names
    assert np.diff(positions).tolist() == [1, 1, 1] and names[-1] == last


def test_forecasts_of_one_series_share_a_panel():
    source = CARGO + "g = forecast grey(lower, upper) from d along year with drift\nh = forecast d.lower\n"
    together, alone = panels(source + "plot(f, g, h)")
    assert labels(together) == ["Observed", "f", "g"] and alone.title == "h"


def test_many_groups_are_cut_short_aloud():
    with pytest.warns(fz.FuzzylangWarning, match="first 12 of 20 groups"):
        assert [panel.title for panel in panels(GROUPS + "plot(f)")] == [f"g{k}" for k in range(12)]


def test_a_chosen_group_shows_its_own_rows():
    (panel,) = panels(GROUPS + 'plot(f, groups = "g19")')
    assert marks(panel, "Observed", "points")[0][2].tolist() == [k**2 for k in range(95, 100)]
    assert marks(panel, "Forecast", "points")[0][2].tolist() == [99**2 + (99**2 - 95**2) / 4]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("plot()", "needs a value"),
        ("plot({})", "nothing to plot"),
        ("plot({1, missing}, {missing, 2})", "nothing to plot"),
        ("plot(missing)", "cannot draw `missing`"),
        ("plot(sqrt)", "cannot draw a function"),
        ('plot({1}, {"a"})', "cannot draw a list of text"),
        ("plot({1, 2}, 3)", "together"),
        ("plot({1, 2}, {1, 2, 3})", "different lengths"),
        ("plot({1, 1e308})", "cannot be plotted"),
        ("plot(fuzzy(0; 1e-300))", "cannot be plotted"),
        ('plot({[1, 2]}, {1}, show = "lines")', "lines need numbers"),
        ('plot(1, show = "lines")', "is for lists"),
        ('plot({1}, show = "history")', "is for a model"),
        (CARGO + 'plot(f, legend = {"a"})', 'new words for "Observed", "Fitted", "Forecast" and "90% band"'),
        ("plot({1}, groups = 1)", "is for a forecast"),
        (CARGO + "plot(f, groups = 1)", "has no groups"),
        ("x = {1, 2, 4}\nm = regress x^2 ~ x\nplot(repeat(m, 13))", "at most 12 panels"),
        (GROUPS + "plot(f, groups = 1:13)", "1 to 12 groups"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(fz.Error, match=message):
        panels(source)


def test_the_legend_takes_other_words():
    (panel,) = panels(CARGO + 'plot(f, legend = {"Ist", "Modell", "Prognose", ""})')
    assert labels(panel) == ["Ist", "Modell", "Prognose", ""]
