"""Fits a method to every series of a panel. An interval series is split into kernel and diffusion."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.forecasting.method import Caution, Fit, Method
from fuzzylang.forecasting.panel import Panel
from fuzzylang.values.arrays import Floats, Indices, Mask

EPSILON = float(np.finfo(float).eps)

HELD = Caution(
    "the modelled width falls below zero, so its last good value is held",
    "this keeps the bounds from crossing; `naive` or `auto` may suit these widths better",
)


class PanelFit(NamedTuple):
    """Arrays of values have a first axis for the bounds, and hold NaN for a series that failed."""

    fitted: Floats  # aligned with the panel's points
    forecast: Floats  # bounds × series × steps
    params: dict[tuple[str, str], Floats]  # by part and name
    cautions: dict[Caution, Mask]
    failed: Mask
    refused: Indices  # each series' first unusable point, counted within its window, or −1


def split(method: Method, bounds: Floats) -> dict[str, tuple[Method, Floats]]:
    """The parts that are forecast, by name, each with its method. Numbers are one part, with no name."""
    if len(bounds) == 1:
        return {"": (method, bounds[0])}
    lo, hi = bounds
    kernel, diffusion = lo / 2 + hi / 2, hi / 6 - lo / 6
    if method.is_curve:
        # A constant width carries the rounding errors of the bounds, which a curve could magnify.
        rounding = EPSILON * np.abs(kernel).max(axis=-1, keepdims=True)
        constant = np.ptp(diffusion, axis=-1, keepdims=True) <= rounding
        diffusion = np.where(constant, diffusion[..., :1], diffusion)
    return {"kernel": (method, kernel), "diffusion": (method.for_diffusion(), diffusion)}


def fit_panel(method: Method, panel: Panel, steps: int, chosen: Mask | None = None) -> PanelFit:
    """Fit the chosen series; by default, all whose length suits the method."""
    panel = panel.last(method.window)
    count = len(panel.lengths)
    check_size(count * steps, "this forecast")
    fitted = np.full(panel.bounds.shape, np.nan)
    forecast = np.full((len(panel.bounds), count, steps), np.nan)
    params: dict[tuple[str, str], Floats] = defaultdict(lambda: np.full(count, np.nan))
    cautions: dict[Caution, Mask] = defaultdict(lambda: np.zeros(count, dtype=bool))
    failed, refused = np.ones(count, dtype=bool), np.full(count, -1)
    members_in_all = np.flatnonzero(method.takes_length(panel.lengths) if chosen is None else chosen)
    with np.errstate(all="ignore"):
        for members, positions in panel.batches(members_in_all, steps + method.extra_size(panel.bounds)):
            parts = split(method, panel.bounds.take(positions, axis=1))
            unusable = method.unusable(next(iter(parts.values()))[1])
            usable = ~unusable.any(axis=1)
            refused[members[~usable]] = unusable[~usable].argmax(axis=1)
            if not usable.any():
                continue
            rows = slice(None) if usable.all() else usable
            members, positions = members[rows], positions[rows]
            fits = {name: each.fit(series[rows], steps) for name, (each, series) in parts.items()}
            if "diffusion" in fits:
                fits["diffusion"] = _never_negative(method, fits["diffusion"], parts["diffusion"][1][rows])
            past = _join([fit.fitted for fit in fits.values()])
            future = _join([fit.forecast for fit in fits.values()])
            good = np.isfinite(past[..., method.lead_in :]).all(axis=(0, 2))
            good &= np.isfinite(future).all(axis=(0, 2))
            past[:, ~good] = future[:, ~good] = np.nan
            failed[members] = ~good
            forecast[:, members] = future
            for bound, values in zip(fitted, past, strict=True):
                bound[positions] = values
            for part, fit in fits.items():
                for name, values in fit.params.items():
                    params[part, name][members] = np.where(good & np.isfinite(values), values + 0.0, np.nan)
                for caution, applies in fit.cautions.items():
                    cautions[caution][members] |= applies & good
    return PanelFit(fitted, forecast, dict(params), dict(cautions), failed, refused)


def _join(parts: list[Floats]) -> Floats:
    if len(parts) == 1:
        return parts[0][None]
    kernel, diffusion = parts
    return np.stack([kernel - 3 * diffusion, kernel + 3 * diffusion])


def _never_negative(method: Method, fit: Fit, observed: Floats) -> Fit:
    """The fit of a diffusion, with its last good value held where it falls below zero."""
    rounding = 1e-12 * observed.max(axis=1, keepdims=True)
    if method.is_curve:
        path, held = _hold(np.hstack([fit.fitted, fit.forecast]), rounding)
        fitted, forecast = np.hsplit(path, [observed.shape[1]])
    else:
        # Each fitted value is a step from the observation before it, which is thus its last good value.
        below = fit.fitted < -rounding
        fitted = np.where(below, np.roll(observed, 1, axis=1), np.maximum(fit.fitted, 0))
        path, held = _hold(np.hstack([observed[:, -1:], fit.forecast]), rounding)
        forecast, held = path[:, 1:], held | below.any(axis=1)
    return Fit(fitted, forecast, fit.params, {**fit.cautions, HELD: held})


def _hold(path: Floats, rounding: Floats) -> tuple[Floats, Mask]:
    # NaN is where a curve has no value, as when a logistic has come back from infinity below zero.
    fallen = np.logical_or.accumulate((path < -rounding) | np.isnan(path), axis=1)
    last_good = np.take_along_axis(path, fallen.argmax(axis=1, keepdims=True) - 1, axis=1)
    return np.maximum(np.where(fallen, last_good, path), 0), fallen[:, -1]
