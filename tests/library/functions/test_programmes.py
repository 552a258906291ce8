import highspy
import pytest

import fuzzylang as fz
from tests.regression.distance.test_methods import SAKAWA_YANO

TANAKA = "X = 1:5\nY = fuzzy({8, 6.4, 9.5, 13.5, 13}; {1.8, 2.2, 2.6, 2.6, 2.4})\n"


def solved(folder, source, name):
    """The optimum of the exported file, and its variables by name."""
    fz.Session(files=folder).run(f'{source}\nexport(m, "{name}")')
    highs = highspy.Highs()
    highs.silent()
    highs.readModel(str(folder / name))
    highs.run()
    values = zip(highs.getLp().col_names_, highs.getSolution().col_value, strict=True)
    return highs.getObjectiveValue(), dict(values)


@pytest.mark.parametrize("name", ["model.lp", "model.mps"])
@pytest.mark.parametrize(
    ("data", "method", "optimum"),
    [
        (TANAKA, "tanaka(h = 0.5)", 167 / 6),
        (TANAKA, "flar", 7.2),
        (SAKAWA_YANO, "D1", 59 / 9),
        (SAKAWA_YANO, "D2", 50 / 9),
    ],
    ids=["tanaka", "flar", "D1", "D2"],
)
def test_the_file_has_the_optimum_of_the_model(tmp_path, name, data, method, optimum):
    assert solved(tmp_path, f"{data}m = regress Y ~ X using {method}", name)[0] == pytest.approx(
        optimum, 1e-6
    )


def test_variables_are_in_the_units_of_the_data_whatever_the_terms_are_called(tmp_path):
    source = f"{SAKAWA_YANO}`产量 (t)` = 1000 * X\nm = regress (Y + 100) ~ `产量 (t)`"
    _, values = solved(tmp_path, source, "model.lp")
    assert (values["center_0"], values["center_1"]) == pytest.approx((100 + 71 / 18, 4 / 9000))


def test_export_needs_leave_to_use_files():
    with pytest.raises(fz.Error, match="may not use files"):
        fz.evaluate(f'{TANAKA}export((regress Y ~ X using tanaka), "model.lp")')


def test_the_box_of_a_large_programme_keeps_the_optimum(tmp_path, monkeypatch):
    monkeypatch.setattr("fuzzylang.regression.distance.fitting.TIGHT_BOX_ELEMENTS", 0)
    assert solved(tmp_path, f"{SAKAWA_YANO}m = regress Y ~ X", "model.lp")[0] == pytest.approx(50 / 9, 1e-6)
