"""A programme handed to PuLP 3 or 4 to be solved."""

import math
import warnings
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pulp

from fuzzylang.control import checkpoint, seconds_left
from fuzzylang.errors import Error, listing
from fuzzylang.solvers import highs
from fuzzylang.solvers.programme import Programme, Solution
from fuzzylang.values.arrays import Floats, Indices

# Programs may be untrusted, so only these names reach PuLP. It also knows solvers that run on a server.
LOCAL_SOLVERS = {
    "HiGHS": ("HiGHS", "HiGHS_CMD"),
    "CBC": ("COIN_CMD", "PULP_CBC_CMD"),
    "GLPK": ("GLPK_CMD", "PYGLPK"),
    "SCIP": ("SCIP_PY", "SCIP_CMD", "FSCIP_CMD"),
    "CPLEX": ("CPLEX_PY", "CPLEX_CMD"),
    "Gurobi": ("GUROBI", "GUROBI_CMD"),
    "Xpress": ("XPRESS_PY", "XPRESS"),
    "COPT": ("COPT", "COPT_CMD"),
    "MOSEK": ("MOSEK",),
    "CyLP": ("CyLP",),
    "GLOP": ("GLOP",),
    "Clarabel": ("CLARABEL",),
}


def installed(name: str) -> str:
    """PuLP's name for the installed solver that a user means by `name`."""
    for family, members in LOCAL_SOLVERS.items():
        meant = [each for each in members if name.casefold() in (family.casefold(), each.casefold())]
        if found := _first_available(meant):
            return found
    choices = (f'"{family}"' for family, members in LOCAL_SOLVERS.items() if _first_available(list(members)))
    hint = f"use {listing(choices, 'or')}"
    if name.casefold() == "cbc":
        hint += ', or install it with `pip install "pulp[cbc]"`'
    raise Error(f'no solver named "{name[:40]}" is installed', hint)


def _first_available(names: list[str]) -> str | None:
    return next((each for each in names if hasattr(pulp, each) and _solver(each).available()), None)


def _solver(name: str, **options: Any) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # PuLP 3.3 says that its own CBC will go.
        return getattr(pulp, name)(msg=False, **options)


def _problem(programme: Programme) -> tuple[Any, list[Any]]:
    problem = pulp.LpProblem("fuzzylang", pulp.LpMinimize)
    lower, upper = (
        np.where(np.isinf(ends), np.array(None), ends) for ends in (programme.lower, programme.upper)
    )
    variables = [
        problem.add_variable(name, least, most, pulp.LpInteger if integer else pulp.LpContinuous)
        for name, least, most, integer in zip(programme.names(), lower, upper, programme.integer, strict=True)
    ]

    def combination(factors: Floats, places: Indices) -> Any:
        checkpoint()
        return pulp.lpSum(
            variables[place] * factor for factor, place in zip(factors.tolist(), places, strict=True)
        )

    costly = np.flatnonzero(programme.cost)
    problem.setObjective(combination(programme.cost[costly], costly))
    rows = programme.rows()
    for row, (least, most) in enumerate(zip(rows.lower.tolist(), rows.upper.tolist(), strict=True)):
        entries = slice(rows.starts[row], rows.starts[row + 1])
        left_side = combination(rows.factors[entries], rows.places[entries])
        if least == most:
            problem += left_side == least
            continue
        if least > -math.inf:
            problem += left_side >= least
        if most < math.inf:
            problem += left_side <= most
    return problem, variables


def solve(programme: Programme, name: str, start: Floats | None, seconds: float) -> Solution:
    name = installed(name)
    problem, variables = _problem(programme)
    integer = bool(programme.integer.any())
    if start is not None:
        for variable, value in zip(variables, start.tolist(), strict=True):
            variable.varValue = value
    if name == "HiGHS":
        solution = _solve_by_highs(problem, integer, start is not None, seconds)
    else:
        solution = _solve_by_other(problem, name, integer, start is not None, seconds)
    if solution.values is None:
        return solution
    # PuLP gives no value to a variable that stands in no row.
    return solution._replace(values=np.array([each.varValue or 0.0 for each in variables]), duals=None)


def _solve_by_highs(problem: Any, integer: bool, warm: bool, seconds: float) -> Solution:
    """PuLP's own call of HiGHS cannot be interrupted, and in PuLP 3 takes no start. So we make that call."""
    solutions = []

    def call(problem: Any, **_: Any) -> None:
        start = np.array([each.varValue for each in problem.variables()]) if warm else None
        solutions.append(highs.run(problem.solverModel, integer, start, seconds))

    solver = _solver("HiGHS")
    solver.callSolver = call
    problem.solve(solver)
    return solutions[0]


def _solve_by_other(problem: Any, name: str, integer: bool, warm: bool, seconds: float) -> Solution:
    seconds = min(seconds, seconds_left())
    solver = _solver(name, timeLimit=max(math.ceil(seconds), 1) if math.isfinite(seconds) else None)
    if integer:
        solver.optionsDict.update(warmStart=warm, gapRel=highs.RELATIVE_GAP)
    with TemporaryDirectory() as folder:
        solver.tmpDir = folder
        try:
            outcome = problem.solve(solver)
        except pulp.PulpSolverError:
            return Solution("failed")
    checkpoint()
    if isinstance(outcome, int):  # PuLP 3
        found = problem.sol_status in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible)
        status = pulp.LpStatus[outcome].replace(" ", "")
        if problem.sol_status == pulp.LpSolutionIntegerFeasible:  # which PuLP 3 also calls "Optimal"
            status = "TimeLimit"
    else:
        status, found = outcome.status.name, outcome.has_solution
    values = np.empty(0) if found else None
    if status in ("Optimal", "GapLimit"):
        return Solution("optimal", values, problem.objective.value() if integer else -math.inf)
    if status in ("NotSolved", "TimeLimit"):
        # No bound: for a stopped CBC, PuLP 4's `best_bound` can be the objective of the start.
        return Solution("stopped", values)
    return Solution("infeasible" if status == "Infeasible" else "failed")
