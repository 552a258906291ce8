"""Center-and-range fits in which every fitted interval meets its observation.

    minimise Σ(c − ĉ)² + Σ(r − r̂)²   subject to   |c − ĉ| ≤ r + r̂  and  r̂ ≥ 0  on every row

Measured as a step from the two least-squares fits, this asks for the shortest step that is feasible.
"""

import math
from typing import Annotated, TypeAlias

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error, row_list
from fuzzylang.regression.equation import Equation
from fuzzylang.regression.interval.center_range import equations, joint_equations
from fuzzylang.regression.problem import Design, Fit, Problem
from fuzzylang.regression.scaling import NOISE
from fuzzylang.solvers.least_squares import Constraints, Infeasible, Objective, minimise, worst_rows
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.record import Record

Coverage: TypeAlias = Annotated[float, Bounds(above=0, at_most=1)]


def overlap(problem: Problem, *, coverage: Coverage = 1.0) -> Fit:
    """The center-and-range fit in which every fitted interval meets its observed one.

    One outlier can widen every interval. `coverage = 0.95` lifts the constraint from the 5% of rows with the
    widest gap under `crm`; the model's field `lifted` lists them.
    """
    return _fit(*equations(problem), problem.design, coverage)


def ccrjm(problem: Problem, *, coverage: Coverage = 1.0) -> Fit:
    """The joint model: `overlap` with every term's midpoint and radius in both equations.

    It suits data whose widths depend on their level.
    """
    return _fit(*joint_equations(problem), problem.design, coverage)


def _fit(center: Equation, radius: Equation, design: Design, coverage: float) -> Fit:
    observed = radius.response.values
    fitted = observed - radius.residuals
    lifted = _widest_gaps(center.residuals, observed, fitted, coverage)
    room = observed + fitted
    room[lifted] = np.inf
    try:
        center_step, radius_step = _shortest_step(center, radius, room, fitted)
    except Infeasible:
        raise Error(
            "with no intercept, no coefficients make every fitted interval meet its observation",
            "remove the `0 +`, lift the worst rows with `coverage = 0.9`, or use `crm`",
        ) from None

    if len(lifted):
        warn(f"`coverage` lifted the constraint from {row_list(design.row_numbers[lifted])}")
    mean_fitted = (fitted + radius.change(radius_step)).mean()
    if mean_fitted > 2 * observed.mean() + NOISE * center.response.magnitude:
        warn(
            "the fitted intervals are over twice as wide as the observed ones, to reach the farthest rows",
            "if those are outliers, a `coverage` such as 0.95 lifts their constraint; `ccrm` has none",
        )
    of_center, of_radius = center.coefficients(center_step), radius.coefficients(radius_step)
    if design.intercept and radius_step.any():
        # Rows that just touch must still meet once their predictions are rounded.
        of_radius[0] += center.rounding(of_center) + radius.rounding(of_radius)
    return Fit(
        Record({"center": of_center, "radius": of_radius}),
        center.squared_error(center_step) + radius.squared_error(radius_step),
        {"lifted": design.row_numbers[lifted].astype(float)} if coverage < 1 else {},
    )


def _widest_gaps(errors: Floats, observed: Floats, fitted: Floats, coverage: float) -> Indices:
    """The rows to lift: as many as leave at least the share `coverage` constrained."""
    count = math.floor(round((1 - coverage) * len(errors), 6))
    if not count:
        return np.arange(0)
    gaps = np.abs(errors) - observed - np.maximum(fitted, 0)
    least = np.partition(gaps, -count)[-count]
    wider = np.flatnonzero(gaps > least)
    return np.sort(np.append(wider, np.flatnonzero(gaps == least)[: count - len(wider)]))


def _shortest_step(center: Equation, radius: Equation, room: Floats, fitted: Floats) -> list[Floats]:
    """The step of each equation, given r + r̂ and r̂ at the least-squares fit."""
    unit = max(center.unit, float(np.abs(fitted).max()))

    def suspects(step: Floats) -> Constraints:
        growth = radius.change(step[center.size :] * unit)
        gaps = center.change(step[: center.size] * unit)
        gaps -= center.residuals
        np.abs(gaps, out=gaps)
        gaps -= room
        gaps -= growth
        far, narrow = worst_rows(gaps), worst_rows(-(fitted + growth))
        shift, widen = center.basis(far), radius.basis(far)
        normals = [[shift, widen], [-shift, widen], [0 * center.basis(narrow), radius.basis(narrow)]]
        errors = center.residuals[far]
        bounds = np.concatenate([errors - room[far], -errors - room[far], -fitted[narrow]])
        return Constraints(np.block(normals), bounds / unit)

    size = center.size + radius.size
    step = minimise(Objective.squares(np.eye(size), np.zeros(size)), suspects=suspects)
    return np.split(step * unit, [center.size])
