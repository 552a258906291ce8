"""Charts as files."""

import re
import warnings

import matplotlib
import numpy as np
import pytest
from matplotlib import font_manager
from matplotlib.colors import to_rgb
from matplotlib.image import imread

import fuzzylang as fz
from fuzzylang.display.plots.drawing import COLOURS
from fuzzylang.display.plots.fonts import fonts_for
from tests.display.showing import emitted

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def lettering(source, folder, **variables):
    """Each line of text in an SVG file, where matplotlib puts it in a comment beside its outlines."""
    svg = emitted(source, folder, **variables).path.read_text(encoding="utf-8")
    return re.findall(r"<!-- (.*) -->", svg)


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml"), ("a.pdf", b"%PDF")])
def test_each_format_is_the_same_file_every_time(tmp_path, name, start):
    first, second = (emitted(f'plot(ifn(6; 1; 2), "new/{name}")', tmp_path).path.read_bytes() for _ in "12")
    assert first.startswith(start) and first == second
    assert b"/Type3" not in first


def test_the_size_is_in_centimetres(tmp_path):
    picture = emitted('plot({1, 2}, path = "a.png", width = 12.7, height = 5.08)', tmp_path)
    assert imread(picture.path).shape[:2] == (600, 1500)


def test_labels_are_set_as_written(tmp_path):
    source = 'plot(1, 2, "a.svg", title = "$\\frac$", xlabel = "x^2", ylabel = "50%", labels = {"_a", "b"})'
    assert {r"$\frac$", "x^2", "50%", "_a", "b"} <= set(lettering(source, tmp_path))


def test_curves_with_one_label_each_keep_their_key(tmp_path):
    assert lettering('plot(1, 2, "a.svg", labels = {"a", "a"})', tmp_path).count("a") == 2


def test_years_are_whole_and_dates_are_named(tmp_path):
    texts = lettering('t = 2020:2022\nplot((forecast {1, 2, 4} along t with naive), "a.svg")', tmp_path)
    assert re.findall(r"202[\d.]+", " ".join(texts)) == ["2020", "2021", "2022", "2023"]
    texts = lettering('plot({"2024-01", "2024-02"}, {1, 2}, "a.svg")', tmp_path)
    assert {"2024-01", "2024-02"} <= set(texts)


def test_thirty_categories_are_all_named(tmp_path):
    names = [f"place {k}" for k in range(31)]
    assert set(names) <= set(lettering('plot(names, 1:31, "a.svg")', tmp_path, names=names))


@pytest.mark.parametrize("y", ["y", "y ± 1", "ifn(y; 1; 2)", 'y ± 1, show = "lines"'])
def test_very_many_rows_make_a_small_file(tmp_path, y):
    x, noise = np.random.default_rng(0).normal(size=(2, 200_000))
    picture = emitted(f'plot(x, {y}, path = "a.svg")', tmp_path, x=x, y=x + noise)
    assert picture.path.stat().st_size < 1_000_000


def test_one_outlier_among_very_many_rows_shows(tmp_path):
    x = np.r_[np.linspace(0, 1, 100_000), 100]
    pixels = imread(emitted('plot(x, x, "a.png")', tmp_path, x=x).path)
    assert pixels[:150, -150:, 0].min() < 0.7 and pixels[300:600, 600:1200].min() == 1


def test_the_first_colours_differ_in_grey():
    greys = np.array([to_rgb(colour) for colour in COLOURS[:4]]) @ [0.299, 0.587, 0.114]
    assert np.abs(np.diff(greys)).min() > 0.2 and greys.max() < 0.7


def test_a_font_is_found_for_a_character_that_the_usual_one_lacks():
    # matplotlib comes with STIX, which has this script letter.
    fonts = fonts_for(frozenset("a𝒜"))
    assert len(fonts.families) == 2 and not fonts.lacking
    assert font_manager.get_font(font_manager.findfont(fonts.families[1])).get_char_index(ord("𝒜"))


def test_a_character_in_no_font_gets_one_warning(tmp_path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        emitted('plot(1, "a.png", title = "\U000e0fff")', tmp_path)
    (warning,) = caught
    assert "no installed font" in str(warning.message)


def test_the_callers_settings_neither_matter_nor_change(tmp_path):
    usual = emitted('plot(1, "a.svg")', tmp_path).path.read_bytes()
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        assert emitted('plot(1, "a.svg")', tmp_path).path.read_bytes() == usual
        assert matplotlib.rcParams["font.size"] == 30


def test_a_plot_that_fails_leaves_the_old_file(tmp_path):
    (tmp_path / "a.png").write_bytes(b"old")
    with pytest.raises(fz.Error, match="no room"):
        emitted(
            'plot(1, 2, 3, 4, 5, "a.png", labels = repeat(t, 5), width = 4, height = 4)',
            tmp_path,
            t="long " * 20,
        )
    assert (tmp_path / "a.png").read_bytes() == b"old"


def test_a_plot_stays_inside_the_sessions_folder(tmp_path):
    (tmp_path / "inside").mkdir()
    with pytest.raises(fz.Error, match="outside the folder"):
        emitted('plot(1, "../a.png")', tmp_path / "inside")


def test_with_no_display_a_window_is_an_error():
    matplotlib.use("agg")
    with pytest.raises(fz.Error, match="no display"):
        emitted("plot(1)").show()
