"""Refuses a nonlinear fit whose coefficients the data do not determine, or that numbers cannot hold."""

from dataclasses import replace

import numpy as np

from fuzzylang.control import warn
from fuzzylang.errors import Error, listing
from fuzzylang.regression.columns import support
from fuzzylang.regression.cuts.effects import effects_at
from fuzzylang.regression.cuts.origins import check_origins, far_origins
from fuzzylang.regression.cuts.start import Start, crisp_sample
from fuzzylang.regression.cuts.trials import Trials
from fuzzylang.values.arrays import Floats, Mask

# Effects that differ by less than these shares are one effect, or too nearly one for the fit to be sure.
SAME, DOUBTFUL = 1e-8, 1e-6
MOST_DECADES = 285  # A search that gets this far from 1 has been stopped by overflow, not by the data.


def check_determined(trials: Trials, start: Start) -> None:
    """Refuse coefficients that are nowhere told apart, and warn of those that are not at the start."""
    point, linear = start.center, start.linear
    shares = np.random.default_rng(0).uniform(0.5, 0.9, len(point))
    # Of two coefficients with one effect, each may grow without end to cancel the other.
    if (
        _are_extreme(trials, point, linear).any()
        and len(twins := effects_at(trials, shares).dependent(SAME)) > 1
    ):
        raise _undetermined(trials, twins)
    check_in_range(trials, point, linear)
    if not linear.all() and not trials.curve.local:
        check_origins(crisp_sample(trials), point)
    # Such cancelling also drowns the effects in rounding, so they are read where there is none.
    tame = np.where(linear, shares * start.units, point) if linear.sum() > 1 else point
    if jumping := _jumping(trials, tame, linear):
        raise _undetermined(trials, jumping[:1])
    effects = start.effects if tame is point else effects_at(trials, tame)
    share = SAME if linear.all() else DOUBTFUL
    if not (dependent := effects.dependent(share) or start.effects.dependent(share)):
        return
    near, far = (_dependent_at(trials, each) for each in ((tame + (tame == 0)) * shares, shares))
    error = _undetermined(trials, dependent)
    centering = _centering(trials)
    if (near and far and effects.dependent(SAME)) or (far == dependent and len(far) > 1):
        raise Error(error.message, f"{centering}{error.hint}")
    warn(error.message, centering + "a simpler expression may suit these data")


def _dependent_at(trials: Trials, point: Floats) -> list[int]:
    """Away from the fit the values may dwarf the response, so the steps go by their size instead."""
    values = trials.crisp_values(point[None])[0]
    if np.isfinite(values).all():
        trials = Trials(replace(trials.curve, response=values), trials.by_row)
    return effects_at(trials, point).dependent(SAME)


def _centering(trials: Trials) -> str:
    """The start of a hint, if a variable is so far from 0 that this may be the cause."""
    for origin in far_origins(trials.curve):
        return f"`{origin.name}` is far from 0, so first try {origin.counted} in its place; failing that, "
    return ""


def check_in_range(trials: Trials, point: Floats, linear: Mask) -> None:
    if (extreme := _are_extreme(trials, point, linear)).any():
        name = trials.curve.names[extreme.argmax()]
        hint = "bring the variables nearer to 0: for years, write `exp(B * (t - 2013))` or `(t / 2013)^B`"
        for origin in far_origins(trials.curve)[:1]:
            ratio = f"`({origin.name} / {origin.value:.15g})`"
            hint = f"write {origin.counted} for `{origin.name}`, or {ratio} where it is raised to a power"
        raise Error(
            f"the fit needs a value of `{name}` that is too near 0, or too large, for a number to hold", hint
        )


def check_terms_in_range(trials: Trials) -> None:
    """Refuse a term of a linear model so small that its coefficient would overflow before it mattered."""
    curve = trials.curve
    for name, column in zip(curve.names[::-1], list(curve.inputs.columns)[::-1], strict=False):
        if 0 < np.abs(support(curve.inputs[column], widest=True)).max() < 1e-300 * trials.scale:
            raise Error(
                f"the coefficient of `{name}` would be too large for a number to hold",
                "express the data in other units, so that they are nearer to 1",
            )


def _are_extreme(trials: Trials, point: Floats, linear: Mask) -> Mask:
    """Whether a coefficient is near the limits of a float, or what it multiplies is."""
    decades = np.log10(np.abs(point) + (point == 0))
    of_factors = np.where(linear & (point != 0), np.log10(trials.scale) - decades, 0)
    return np.asarray((np.maximum(np.abs(decades), np.abs(of_factors)) > MOST_DECADES) & (not linear.all()))


def _jumping(trials: Trials, point: Floats, linear: Mask) -> list[int]:
    """The coefficients that move the fit as far by a far smaller step, as a threshold on a row does."""
    if linear.all():
        return []
    steps = np.diag(np.abs(point) + (point == 0))[~linear]
    points = point + np.multiply.outer([1e-8, -1e-8, 1e-11, -1e-11], steps).reshape(-1, len(point))
    values = trials.crisp_values(points).reshape(4, len(steps), -1) / trials.scale
    wide, narrow = np.abs(values[::2] - values[1::2]).max(axis=2)
    return list(np.flatnonzero(~linear)[(narrow > wide / 2) & (narrow > DOUBTFUL)])


def _undetermined(trials: Trials, places: list[int]) -> Error:
    named = listing(f"`{trials.curve.names[place]}`" for place in places)
    hint = "a small change in it leaves the fit the same, or undefined, so write a number in its place"
    if len(places) > 1:
        hint = "write the expression with fewer coefficients, as `A * x` for `A * B * x`"
    return Error(f"the data do not determine {named}: other values fit as well", hint)
