"""Writing a model's linear or integer programme for other solvers."""

from typing import TYPE_CHECKING

from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.runtime.host import Caller
from fuzzylang.values.kinds import Value, describe

if TYPE_CHECKING:
    from fuzzylang.solvers.programme import Programme

_HINT = "`export` takes a model fitted by `tanaka`, `flar`, `D1`, `D2` or `D3`"


@builtin(
    "models",
    example="""
    m = regress fuzzy(y; spread) ~ x from load("data/tanaka.csv") using tanaka
    export(m, "output/tanaka.lp")
    """,
)
def export(caller: Caller, model: Value, path: str) -> None:
    """Write the programme that a model solves, as an LP or MPS file in the data's own units.

    It is linear for `tanaka` and `flar`, and has integer variables for `D1`, `D2` and `D3`. Variables
    such as `center_0` belong to the intercept, and `center_1` to the first term.
    """
    from fuzzylang.files.atomic import replacing
    from fuzzylang.solvers import formats

    target = caller.resolve(path)
    if target.suffix.lower() not in formats.FORMATS:
        raise Error(f"cannot tell which format to write from the name `{path}`", "end it in .lp or .mps")
    programme = _programme(model)
    with replacing(target) as temporary:
        temporary.write_bytes(b"\n".join([*formats.lines(programme, target.suffix.lower()), b""]))


def _programme(model: Value) -> "Programme":
    import numpy as np

    from fuzzylang.library.regression.model import Model
    from fuzzylang.regression.classical import flar, tanaka
    from fuzzylang.regression.distance.fitting import Fitting
    from fuzzylang.regression.problem import Problem

    if not isinstance(model, Model):
        raise Error(f"{describe(model)} has no linear programme", _HINT)
    specification = model.regression.specification
    name, options = specification.method.name, specification.options
    problem = model.regression.problem_for(None, None)
    if isinstance(problem, Problem):
        with np.errstate(all="ignore"):
            if name == "tanaka":
                return tanaka.programme(problem, options["h"])
            if name == "flar":
                return flar.programme(problem)
            if name in ("D1", "D2", "D3"):
                return Fitting(problem, name, options["levels"]).programme(model.objective)
    raise Error(f"`{name}` does not solve a linear programme", _HINT)
