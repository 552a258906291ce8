import _thread
import threading

import numpy as np
import pytest

import fuzzylang as fz
from fuzzylang.control import BUDGET, Budget, Limits, OutOfTime, setting
from fuzzylang.solvers import linear
from fuzzylang.solvers.programme import Programme, Solution

DATA = "x = 1:5\ny = fuzzy({8, 6.4, 9.5, 13.5, 13}; {1.8, 2.2, 2.6, 2.6, 2.4})\n"


@pytest.fixture(params=[None, "HiGHS", "CBC"])
def solver(request):
    try:
        linear.check_solver(request.param)
    except fz.Error:
        pytest.skip("PuLP 4 comes with no CBC")
    return request.param


def toy(integer=False, least=0):
    """Maximise 5a + 4b with 6a + 4b ≤ 24 and a + 2b ≤ 6: (3, 1.5), or (4, 0) in whole numbers."""
    programme = Programme()
    x = programme.variables("x", 2, [-5, -4], least, integer=integer)
    programme.constrain(([[6, 4], [1, 2]], x), upper=[24, 6])
    return programme


def market_split():
    """Five equations in fifty binary variables, which take a solver days. Also a start."""
    weights = np.random.default_rng(0).integers(100, size=(5, 50))
    programme, halves = Programme(), weights.sum(axis=1) // 2
    x = programme.variables("x", 50, 0, 0, 1, integer=True)
    over, under = (programme.variables(name, 5, 1, 0)[:, None] for name in ("over", "under"))
    programme.constrain((weights, x), (-1, over), (1, under), lower=halves, upper=halves)
    return programme, np.concatenate([np.zeros(55), halves])


def test_a_toy_has_its_known_answers(solver):
    assert linear.solve(toy(), solver) == pytest.approx([3, 1.5])
    solution = linear.attempt(toy(integer=True), solver, start=np.zeros(2))
    assert (solution.status, solution.bound) == ("optimal", pytest.approx(-20))
    assert solution.values == pytest.approx([4, 0])


def test_an_infeasible_programme_is_an_error(solver):
    with pytest.raises(fz.Error, match="no coefficients meet"):
        linear.solve(toy(least=5), solver)


def test_a_stopped_solve_gives_its_best_point(solver):
    programme, start = market_split()
    solution = linear.attempt(programme, solver, start, seconds=0.5)
    assert solution.status == "stopped"
    assert solution.bound < solution.values @ programme.cost <= start @ programme.cost


@pytest.mark.parametrize("name", [None, "HiGHS"])
def test_the_time_limit_and_ctrl_c_stop_a_solve(name):
    before = set(threading.enumerate())
    with pytest.raises(OutOfTime), setting(BUDGET, Budget(Limits(seconds=0.2))):
        linear.solve(market_split()[0], name)
    timer = threading.Timer(0.5, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        linear.attempt(market_split()[0], name, seconds=60)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.parametrize(("method", "optimum"), [("tanaka", 19.25), ("flar", 7.2)])
def test_every_solver_gives_the_same_model(solver, method, optimum):
    options = f'(solver = "{solver}")' if solver else ""
    assert fz.evaluate(f"{DATA}regress y ~ x using {method}{options}").objective == pytest.approx(
        optimum, 1e-6
    )


@pytest.mark.parametrize("method", ["tanaka", "flar", "D2(exact = true)"])
def test_a_failed_solver_gives_no_model(monkeypatch, method):
    monkeypatch.setattr(linear, "attempt", lambda *_, **__: Solution("failed"))
    with pytest.raises(fz.Error, match="stopped short"):
        fz.evaluate(f"{DATA}regress y ~ x using {method}")


def test_an_unknown_solver_is_refused_with_those_that_are_installed():
    with pytest.raises(fz.Error, match='no solver named "simplex"') as caught:
        fz.evaluate(f'{DATA}regress y ~ x using tanaka(solver = "simplex")')
    assert '"HiGHS"' in caught.value.hint
