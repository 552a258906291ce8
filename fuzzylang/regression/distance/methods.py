"""The methods `D1`, `D2` and `D3`."""

import inspect
import math
import time
from collections.abc import Callable
from typing import Annotated

from fuzzylang.control import seconds_left
from fuzzylang.regression.problem import Fit, Problem
from fuzzylang.solvers import linear
from fuzzylang.values.bounds import Bounds

PROOF_SECONDS = 30.0

_DESCRIPTION = """
    The response and the terms may be IFNs, fuzzy or crisp, with one shape. The arithmetic is `drastic`
    unless the statement says `under min`. The distance is measured at `levels` membership levels.

    The problem is not convex, so it is solved by a global search, which `seed` varies. `exact = true` then
    tries to prove the optimum with an integer programme, and gives the model a `bound` below which no
    objective lies. `time_limit` is in seconds; without it a proof stops after 30. `solver` names a solver
    that PuLP finds, such as "CBC".
    """


def _method(distance: str, summary: str) -> Callable[..., Fit]:
    def method(
        problem: Problem,
        *,
        levels: Annotated[int, Bounds(at_least=2, at_most=1001)] = 2,
        seed: Annotated[int, Bounds(at_least=0)] = 0,
        exact: bool = False,
        time_limit: Annotated[float, Bounds(above=0)] | None = None,
        solver: str | None = None,
    ) -> Fit:
        from fuzzylang.regression.distance.fitting import Fitting

        linear.check_solver(solver)
        deadline = time.monotonic() + (time_limit or math.inf)
        fitting = Fitting(problem, distance, levels)
        found = fitting.search(seed, deadline, None if exact else solver)
        if not exact:
            return fitting.fit(found)
        if time_limit is None:
            deadline = time.monotonic() + min(PROOF_SECONDS, seconds_left() / 2)
        return fitting.prove(found, solver or "HiGHS", deadline)

    method.__doc__ = f"{summary}\n\n{inspect.cleandoc(_DESCRIPTION)}"
    return method


d1 = _method("D1", "Least total `D1`, the largest error of any end of a cut, with fuzzy or IFN coefficients.")
d2 = _method(
    "D2", "Least total `D2`, a mean absolute error of the cuts' ends, with fuzzy or IFN coefficients."
)
d3 = _method(
    "D3", "Least total `D3`, which for IFNs stresses the worse of μ and ν, with fuzzy or IFN coefficients."
)
