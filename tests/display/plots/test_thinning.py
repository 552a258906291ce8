import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fuzzylang.display.plots.chart import Mark
from fuzzylang.display.plots.thinning import coverage, envelope, spaced_out

RANGES = st.tuples(st.integers(0, 7), st.integers(0, 7)).map(sorted)


@given(st.lists(st.tuples(RANGES, RANGES), min_size=1), st.integers(0, 2))
def test_coverage_is_what_painting_each_box_gives(boxes, grow):
    painted = np.zeros((8, 8), dtype=int)
    for (left, right), (bottom, top) in boxes:
        painted[max(bottom - grow, 0) : top + grow + 1, max(left - grow, 0) : right + grow + 1] += 1
    x, y = np.array(boxes).transpose(1, 2, 0) + 0.5
    assert (coverage(Mark("boxes", tuple(x), tuple(y)), ((0, 8), (0, 8)), (8, 8), grow) == painted).all()


def test_a_long_line_keeps_its_spikes_and_gaps():
    x, y = np.arange(1e6), np.zeros(10**6)
    y[123_456], y[654_321], y[800_000:900_000] = 7, -3, np.nan
    thin = envelope(Mark.at("line", x, y), (0, 1e6))
    x, y = thin.x[0], thin.y[0]
    assert len(x) < 10_000
    assert (np.nanmax(y), np.nanmin(y)) == (7, -3) and abs(x[np.nanargmax(y)] - 123_456) < 1000
    assert np.isnan(y[(x > 801_000) & (x < 899_000)]).all()


def test_spaced_out():
    assert spaced_out(np.array([0.0, 1, 2, 3, 10, 11, 13]), 2.5) == [0, 3, 4, 6]
