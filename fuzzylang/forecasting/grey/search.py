"""Finds the power or order of a grey model that gives each series its least in-sample MAPE."""

from collections.abc import Callable

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.forecasting.grey.curves import Curve
from fuzzylang.forecasting.panel import BATCH_POINTS
from fuzzylang.values.arrays import Floats, Mask

VALLEYS = 4  # the error has kinks and several minima, so more than the grid's best is refined
HALVINGS = 12
SMOOTH_POINTS = 100  # with so many the kinks are slight, and only the valleys of the grid are refined


def best_setting(
    curve: Callable[[Floats, int, Floats], Curve], x: Floats, observed: Floats, grid: Floats, plain: float
) -> Floats:
    """A column of settings within the grid's range. `plain`, which gives `gm`, wins ties.

    `observed` is `x` before its shift: the errors are relative to it.
    """
    weights = np.where(observed[:, 1:] == 0, 0, 1 / np.abs(observed[:, 1:])) / (x.shape[1] - 1)

    def errors_at(settings: Floats, wanted: Mask | bool = True) -> Floats:
        flat, errors = settings.ravel(), np.full(settings.size, np.inf)
        all_cells = np.flatnonzero(np.broadcast_to(wanted, settings.shape))
        room = max(1, BATCH_POINTS // x.shape[1])
        for block in blocks(len(all_cells), room):
            cells = all_cells[block]
            rows = cells // settings.shape[1]
            series = x[rows]
            misses = np.abs(curve(series, 0, flat[cells, None]).path - series)
            errors[cells] = (misses[:, 1:] * weights[rows]).sum(axis=1)
        errors = np.where(np.isnan(errors), np.inf, errors + 1e-9 * (flat != plain))
        return errors.reshape(settings.shape)

    on_grid = errors_at(np.tile(grid, (len(x), 1)))
    walled = np.pad(on_grid, ((0, 0), (1, 1)), constant_values=np.inf)
    is_valley = (on_grid <= walled[:, :-2]) & (on_grid <= walled[:, 2:])
    lowest = np.argsort(np.where(is_valley, on_grid, np.inf), axis=1, kind="stable")[:, :VALLEYS]
    best, least = grid[lowest], np.take_along_axis(on_grid, lowest, axis=1)
    gaps = np.diff(grid, prepend=grid[0], append=grid[-1])
    reach = np.maximum(gaps[lowest], gaps[lowest + 1])
    wanted = np.tile(np.take_along_axis(is_valley, lowest, axis=1), 2) | (x.shape[1] < SMOOTH_POINTS)
    for _ in range(HALVINGS):
        reach = reach / 2
        tried = np.clip(np.hstack([best - reach, best + reach]), grid[0], grid[-1])
        found = errors_at(tried, wanted)
        for settings, errors in zip(np.hsplit(tried, 2), np.hsplit(found, 2), strict=True):
            best, least = np.where(errors < least, settings, best), np.minimum(errors, least)
    return np.take_along_axis(best, least.argmin(axis=1, keepdims=True), axis=1)
