"""Long chains and long sums, against their exact cuts."""

import pickle

import numpy as np
import pytest

import fuzzylang as fz

LEVELS = np.array([0, *np.linspace(0.01, 1, 57)])
# The upper end of the sum of n copies of fuzzy(0; 1). The best split of the budget is the even one.
SUMS = {
    "min": lambda n, level: n * (1 - level),
    "drastic": lambda n, level: 1 - level,
    "lukasiewicz": lambda n, level: 1 - level,
    "product": lambda n, level: n * (1 - level ** (1 / n)),
    "yager(2)": lambda n, level: n**0.5 * (1 - level),
    "hamacher(0)": lambda n, level: n * (1 - level) / (n * level + 1 - level),
}
# It has the cuts of fuzzy(0; 1), but no closed form applies to it.
UNIT = "log(exp(fuzzy(0; 1)))"


@pytest.mark.parametrize("tnorm", SUMS)
@pytest.mark.parametrize(
    "source",
    [
        "x = u\nfor k in 2:n\nx = x + u\nend\nx",
        "sum(repeat(u, n))",
        "n * mean(repeat(u, n))",
        "cumsum(repeat(u, n))[n]",
    ],
    ids=["loop", "sum", "mean", "cumsum"],
)
def test_long_sums(source, tnorm):
    total = fz.evaluate(f"tnorm {tnorm}\nu = {UNIT}\n{source}", n=101)
    exact = SUMS[tnorm](101, LEVELS)
    np.testing.assert_allclose(total.cuts(LEVELS), [-exact, exact], rtol=0, atol=1e-4 * total.width)


def test_the_thin_foot_of_a_long_sum_does_not_spoil_the_rest():
    total = fz.evaluate("tnorm product\nx = 0\nfor k in 1:300\nx = x + fuzzy(0; 0, 1)\nend\nx")
    np.testing.assert_allclose(total.cuts(LEVELS)[1], SUMS["product"](300, LEVELS), rtol=1e-4)
    assert fz.evaluate("expected(x)", x=total) == pytest.approx(300 / 301 / 2, rel=1e-3)


def test_fifty_wide_steps_under_min_stay_exact():
    result = fz.evaluate("x = 0\nfor k in 1:48\nx = x + abs(tri(-k, 1, 2)) * tri(1, 2, 3)\nend\nx")
    k = np.arange(1, 49)[:, None]
    lo, hi = -k + (k + 1) * LEVELS, 2 - LEVELS
    exact = [(np.maximum(lo, 0) * (1 + LEVELS)).sum(0), (np.maximum(-lo, hi) * (3 - LEVELS)).sum(0)]
    np.testing.assert_allclose(result.cuts(LEVELS), exact, rtol=0, atol=1e-12 * result.width)


@pytest.mark.parametrize("tnorm", ["min", "drastic"])
@pytest.mark.parametrize("name", ["sum", "min", "max", "hull"])
def test_a_whole_curved_list_is_folded_exactly(name, tnorm):
    generator = np.random.default_rng(3)
    terms = fz.fuzzy(generator.uniform(-2, 2, 21), left=generator.random(21), right=generator.random(21)) ** 2
    step = "x + terms[k]" if name == "sum" else f"{name}(x, terms[k])"
    in_turn = fz.evaluate(f"tnorm {tnorm}\nx = terms[1]\nfor k in 2:21\nx = {step}\nend\nx", terms=terms)
    folded = fz.evaluate(f"tnorm {tnorm}\n{name}(terms)", terms=terms)
    np.testing.assert_allclose(folded.cuts(LEVELS), in_turn.cuts(LEVELS), rtol=0, atol=1e-12)


def test_each_row_may_ask_a_mean_for_its_own_level():
    levels = np.random.default_rng(4).random(3000)
    cut = fz.evaluate("x = fuzzy(repeat(2, 3000); 1)^2\ncut(x - mean(x), levels)", levels=levels)
    np.testing.assert_allclose(cut.hi, (3 - levels) ** 2 - (1 + levels) ** 2, rtol=0, atol=1e-9)


def test_a_kink_in_a_table():
    result = fz.evaluate("x = abs(tri(-1.3, 1, 2))\nfor k in 1:100\nx = x + 0\nend\nx")
    np.testing.assert_allclose(result.cuts(LEVELS)[0], np.maximum(2.3 * LEVELS - 1.3, 0), atol=1e-2 * 2)


@pytest.mark.parametrize(
    ("start", "step", "steps"),
    [("tri(1, 2, 3)^2", "(x + x) / 2", 3000), ("fuzzy(1:9; 0.5)^2", "(x + mean(x)) / 2", 300)],
)
def test_a_loop_takes_bounded_memory(start, step, steps):
    result = fz.evaluate(f"x = {start}\nfor k in 1:{steps}\nx = {step}\nend\nx")
    assert len(pickle.dumps(result)) < 100_000
    assert fz.evaluate(f"close(x, mean({start}), 1e-5)", x=result)
