"""Inputs far from 0, such as years and timestamps, along which a nonlinear search can lose its way."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.regression.columns import centers
from fuzzylang.regression.cuts.crisp import TIE, Projection, linear_coefficients
from fuzzylang.regression.cuts.guesses import range_of
from fuzzylang.regression.cuts.trials import Trials
from fuzzylang.regression.problem import Curve
from fuzzylang.values import arithmetic, lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.table import Table

FAR_WIDTHS = 3  # an input is far from 0 if that many times its own range lie between


class Origin(NamedTuple):
    """A round value just below an input's own."""

    name: str
    value: float
    width: float  # of the input's range

    @property
    def counted(self) -> str:
        return f"`({self.name} {'-' if self.value > 0 else '+'} {abs(self.value):.15g})`"


def far_origins(curve: Curve) -> list[Origin]:
    """One for each input that is far from 0, the farthest first."""
    origins = []
    for name in curve.inputs.columns:
        lo, hi = range_of(lists.take(curve.inputs[name], curve.rows)) or (0, 1)
        if max(lo, -hi) > FAR_WIDTHS * (hi - lo):
            step = 10.0 ** min(math.floor(math.log10(hi - lo)), 0)
            origins.append(Origin(name, (math.floor(lo / step) - 1) * step, hi - lo))
    return sorted(origins, key=lambda origin: -abs(origin.value) / origin.width)


def check_origins(trials: Trials, point: Floats) -> None:
    """Refuse a fit that is beaten by counting an input from elsewhere, if that gives the same curves.

    It does for `A * exp(B * t)`, where only `A` changes, and not for `A * t^B`.
    """
    origins = far_origins(trials.curve)
    if not origins:
        return
    cost = _cost(trials, point)
    slack = TIE * cost + 1e-8 * np.var(centers(trials.curve.response))
    for origin in origins if cost > slack else ():
        moved = _counted_from(trials, origin.name, origin.value)
        linear = linear_coefficients(moved)
        best = Projection(moved, linear).anywhere()
        least = _cost(moved, best)
        if not least < cost - slack:
            continue
        # The curves are the same if a third origin gives the better fit too, and the second the worse one.
        third = _counted_from(moved, origin.name, -origin.width / 10)
        change = abs(_cost(third, Projection(third, linear).near(best)) - least)
        copying = Trials(replace(moved.curve, response=_values(trials, point), start=best), trials.by_row)
        miss = _cost(copying, Projection(copying, linear).anywhere())
        if change < 1e-6 * min(cost - least, least + slack) and miss < 0.01 * (cost - least):
            raise Error(
                f"`{origin.name}` is too far from 0 for the best coefficients to be found",
                f"write {origin.counted} in its place, which gives the same curves",
            )


def _counted_from(trials: Trials, name: str, origin: float) -> Trials:
    inputs = trials.curve.inputs
    columns = {**inputs.columns, name: lists.as_list(arithmetic.subtract(inputs[name], origin))}
    return Trials(replace(trials.curve, inputs=Table(columns)), trials.by_row)


def _values(trials: Trials, point: Floats) -> Floats:
    values: Floats = trials.crisp_values(point[None])[0]
    return values


def _cost(trials: Trials, point: Floats) -> float:
    return float(np.mean(np.square(_values(trials, point) - centers(trials.curve.response))))
