"""Fits a method to every series of a panel."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.forecasting.method import Caution, Method
from fuzzylang.forecasting.panel import Panel
from fuzzylang.forecasting.parts import join, never_negative, split
from fuzzylang.values.arrays import Floats, Indices, Mask


class PanelFit(NamedTuple):
    """Arrays of values have a first axis for the bounds, and hold NaN for a series that failed."""

    fitted: Floats  # aligned with the panel's points
    forecast: Floats  # bounds × series × steps
    params: dict[tuple[str, str], Floats]  # by part and name
    cautions: dict[Caution, Mask]
    failed: Mask
    refused: Indices  # each series' first unusable point, counted within its window, or −1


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
    to_fit = np.flatnonzero(method.takes_length(panel.lengths) if chosen is None else chosen)
    with np.errstate(all="ignore"):
        for members, positions in panel.batches(to_fit, steps + method.extra_size(panel.bounds)):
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
                fits["diffusion"] = never_negative(method, fits["diffusion"], parts["diffusion"][1][rows])
            past = join([fit.fitted for fit in fits.values()])
            future = join([fit.forecast for fit in fits.values()])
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
