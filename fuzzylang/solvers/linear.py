"""Solving a linear or integer programme. HiGHS and PuLP are imported on first use."""

import math

from fuzzylang.errors import Error
from fuzzylang.solvers.programme import Programme, Solution
from fuzzylang.values.arrays import Floats


class SolverFailure(Error):
    """A programme has no optimum, or the solver did not reach it."""


def attempt(
    programme: Programme, solver: str | None = None, start: Floats | None = None, seconds: float = math.inf
) -> Solution:
    """Whatever the solver finds in the time given: by HiGHS, or through PuLP if `solver` names one."""
    if solver is None:
        from fuzzylang.solvers import highs

        return highs.solve(programme, start, seconds)
    from fuzzylang.solvers import through_pulp

    return through_pulp.solve(programme, solver, start, seconds)


def solve(programme: Programme, solver: str | None = None) -> Floats:
    """The optimal values of the variables."""
    solution = attempt(programme, solver)
    return optimal(solution, solution.values, solver)


def optimal(solution: Solution, answer: Floats | None, solver: str | None = None) -> Floats:
    """`answer`, a part of the solution, if that is an optimum."""
    if solution.status == "infeasible":
        raise SolverFailure("no coefficients meet the constraints on every row", "add an intercept or a term")
    if solution.status != "optimal" or answer is None:
        raise stopped_short(solver)
    return answer


def stopped_short(solver: str | None) -> SolverFailure:
    return SolverFailure(
        f"the solver {solver or 'HiGHS'} stopped short of an optimum",
        "look for extreme values or nearly collinear terms, or try another `solver`",
    )


def check_solver(solver: str | None) -> None:
    """Refuse a solver that is not installed, before any work is done."""
    if solver is not None:
        from fuzzylang.solvers import through_pulp

        through_pulp.installed(solver)
