"""Finds the power or order of a grey model that gives each series its least in-sample MAPE."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.forecasting.grey.curves import Curve
from fuzzylang.forecasting.grey.prefixes import Fitter
from fuzzylang.forecasting.panel import BATCH_POINTS
from fuzzylang.values.arrays import Floats, Indices, Mask

VALLEYS = 4  # the error has kinks and several minima, so more than the grid's best is refined
HALVINGS = 12
SMOOTH_POINTS = 100  # with so many the kinks are slight, and only the valleys of the grid are refined

Curves: TypeAlias = Callable[[Floats, int, Floats], Curve]  # from series, steps and a column of settings
Prefixes: TypeAlias = Callable[[Floats, int], Fitter]
# From some series, each with a setting, to their MAPE.
Errors: TypeAlias = Callable[[Indices, Floats], Floats]


def errors_of_rows(curve: Curves, x: Floats, observed: Floats) -> Errors:
    """`observed` is `x` before its shift: the errors are relative to it."""
    weights = inverse_sizes(observed) / (x.shape[1] - 1)

    def errors(rows: Indices, settings: Floats) -> Floats:
        found = np.empty(len(rows))
        for block in blocks(len(rows), max(1, BATCH_POINTS // x.shape[1])):
            series = x[rows[block]]
            misses = np.abs(curve(series, 0, settings[block, None]).path - series)
            found[block] = (misses[:, 1:] * weights[rows[block]]).sum(axis=1)
        return found

    return errors


def errors_of_prefixes(prefixes: Prefixes, x: Floats, observed: Floats, lengths: Indices) -> Errors:
    """The same for the beginnings of one row that have these rising lengths."""
    weights, common = inverse_sizes(observed)[0], lengths[0] - 1
    fitted = prefixes(x, int(lengths[0]))

    def at_setting(own_lengths: Indices, setting: float) -> Floats:
        paths, counts, found = fitted(own_lengths, setting), own_lengths - 1, np.empty(len(own_lengths))
        for block in blocks(len(counts), max(1, 4 * BATCH_POINTS // x.shape[1])):
            misses = paths(block)[:, : len(weights)]
            misses -= x[:, 1:]
            np.abs(misses, out=misses)
            is_own = np.arange(common, len(weights)) < counts[block, None]
            own = np.where(is_own, misses[:, common:] * weights[common:], 0).sum(axis=1)
            found[block] = np.einsum("ij,j->i", misses[:, :common], weights[:common]) + own
        return found / counts

    def errors(rows: Indices, settings: Floats) -> Floats:
        # Halvings reach one setting by different sums.
        found, settings = np.empty(len(rows)), settings.round(14)
        for setting in np.unique(settings):
            cells = settings == setting
            found[cells] = at_setting(lengths[rows[cells]], setting)
        return found

    return errors


def inverse_sizes(observed: Floats) -> Floats:
    return np.where(observed[:, 1:] == 0, 0, 1 / np.abs(observed[:, 1:]))


def best_setting(errors: Errors, count: int, length: int, grid: Floats, plain: float) -> Floats:
    """A column of `count` settings within the grid's range. `plain`, which gives `gm`, wins ties."""

    def errors_at(settings: Floats, wanted: Mask | bool = True) -> Floats:
        cells = np.flatnonzero(np.broadcast_to(wanted, settings.shape))
        found = np.full(settings.shape, np.inf)
        found.put(cells, errors(cells // settings.shape[1], settings.take(cells)))
        return np.where(np.isnan(found), np.inf, found + 1e-9 * (settings != plain))

    on_grid = errors_at(np.tile(grid, (count, 1)))
    walled = np.pad(on_grid, ((0, 0), (1, 1)), constant_values=np.inf)
    is_valley = (on_grid <= walled[:, :-2]) & (on_grid <= walled[:, 2:])
    lowest = np.argsort(np.where(is_valley, on_grid, np.inf), axis=1, kind="stable")[:, :VALLEYS]
    best, least = grid[lowest], np.take_along_axis(on_grid, lowest, axis=1)
    gaps = np.diff(grid, prepend=grid[0], append=grid[-1])
    reach = np.maximum(gaps[lowest], gaps[lowest + 1])
    wanted = np.tile(np.take_along_axis(is_valley, lowest, axis=1), 2) | (length < SMOOTH_POINTS)
    for _ in range(HALVINGS):
        reach = reach / 2
        tried = np.clip(np.hstack([best - reach, best + reach]), grid[0], grid[-1])
        found = errors_at(tried, wanted)
        for settings, its_errors in zip(np.hsplit(tried, 2), np.hsplit(found, 2), strict=True):
            best, least = np.where(its_errors < least, settings, best), np.minimum(its_errors, least)
    return np.take_along_axis(best, least.argmin(axis=1, keepdims=True), axis=1)
