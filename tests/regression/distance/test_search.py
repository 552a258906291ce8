import pytest

from tests.regression.distance.optima import EVOLVED, searched


@pytest.mark.parametrize(("seed", "evolved"), EVOLVED[:7].tolist())
def test_the_search_matches_a_long_run_of_another_optimiser(seed, evolved):
    assert 0.99 * evolved < searched(int(seed)) <= 1.0001 * evolved
