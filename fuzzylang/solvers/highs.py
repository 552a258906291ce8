"""HiGHS, run so that Ctrl-C and the time limit stop it."""

import math
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import highspy
import numpy as np

from fuzzylang.control import checkpoint, seconds_left
from fuzzylang.solvers.programme import Programme, Solution
from fuzzylang.values.arrays import Floats

QUICK_ENTRIES = 20_000  # a linear programme this small ends sooner than anyone could interrupt it
POLL_SECONDS = 0.05
RELATIVE_GAP = 1e-7


def solve(programme: Programme, start: Floats | None, seconds: float) -> Solution:
    return run(holding(programme), bool(programme.integer.any()), start, seconds)


def holding(programme: Programme, **options: float) -> Any:
    """A silent HiGHS that has taken the programme under these options."""
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, value in {"output_flag": False, **options}.items():
        highs.setOptionValue(name, value)
    rows = programme.rows()
    highs.passModel(
        *(len(programme.cost), len(rows.lower), len(rows.factors)),
        *(int(highspy.MatrixFormat.kRowwise), int(highspy.ObjSense.kMinimize), 0.0),
        *(programme.cost, programme.lower, programme.upper, rows.lower, rows.upper),
        *(rows.starts, rows.places, rows.factors, programme.integer.astype(np.int32)),
    )
    return highs


def run(highs: Any, integer: bool, start: Floats | None, seconds: float) -> Solution:
    """Solve the programme that `highs` holds."""
    highs.setOptionValue("time_limit", max(min(seconds, seconds_left()), 0.0))
    if integer:
        highs.setOptionValue("mip_rel_gap", RELATIVE_GAP)
    else:
        # Our programmes are dense and narrow: presolve finds nothing, and costs more than the solve.
        highs.setOptionValue("presolve", "off")
        highs.setOptionValue("primal_feasibility_tolerance", 1e-9)
        highs.setOptionValue("dual_feasibility_tolerance", 1e-9)
    if start is not None:
        # These look for a good point, which we have, by inner solves that ignore an interrupt.
        for heuristic in ("rins", "rens", "root_reduced_cost"):
            highs.setOptionValue(f"mip_heuristic_run_{heuristic}", False)
        highs.setSolution(len(start), np.arange(len(start), dtype=np.int32), start)
    if integer or highs.getNumNz() > QUICK_ENTRIES:
        _run_in_thread(highs, seconds)
    else:
        highs.run()
    checkpoint()
    return _solution(highs, integer)


def _run_in_thread(highs: Any, seconds: float) -> None:
    highs.HandleUserInterrupt = True
    pool = ThreadPoolExecutor(max_workers=1)
    try:
        running, waited = pool.submit(highs.run), 0.0
        while not wait([running], POLL_SECONDS).done:
            waited += POLL_SECONDS
            checkpoint(min(waited, seconds), seconds if math.isfinite(seconds) else 0)
        running.result()
    finally:
        highs.cancelSolve()
        pool.shutdown(wait=False)  # HiGHS can take seconds to notice, and nobody needs its answer.


def _solution(highs: Any, integer: bool) -> Solution:
    status, statuses = highs.getModelStatus(), highspy.HighsModelStatus
    if status == statuses.kInfeasible:
        return Solution("infeasible")
    if status not in (statuses.kOptimal, statuses.kTimeLimit):
        return Solution("failed")
    optimal, info, found = status == statuses.kOptimal, highs.getInfo(), highs.getSolution()
    feasible = optimal or info.primal_solution_status == int(highspy.SolutionStatus.kSolutionStatusFeasible)
    return Solution(
        "optimal" if optimal else "stopped",
        np.array(found.col_value) if feasible else None,
        info.mip_dual_bound if integer else -math.inf,
        np.array(found.row_dual),
    )
