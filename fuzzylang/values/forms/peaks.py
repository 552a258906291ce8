"""The greatest height of a path: a grid finds the peaks, and each that could be the highest is climbed."""

import numpy as np

from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.forms.form import row_blocks
from fuzzylang.values.forms.path import Path

_CELLS = 24
_GRID_BLOCK = 65_536  # heights in one evaluation, so that they stay in the processor's cache
_LEAST_HALVINGS, _MOST_HALVINGS = 4, 40
_TOLERANCE = 1e-7  # of the distance from the core
_EITHER_SIDE = np.array([[-1.0], [1.0]])
_TOWARD_END = 0.5 ** np.arange(1, _LEAST_HALVINGS + 1)  # in cells: where a climb from an end would look
_NARROW = 1 / 32  # of a cell
_TRUSTED_BEND = 3000.0  # in tolerances: the top of a parabola that bends no more is within one of the peak
_AROUND = np.arange(-2, 3)[:, None]
# From five evenly spaced heights to the slope of the quartic through them, by rising powers.
_QUARTIC_SLOPE = np.arange(1, 5)[:, None] * np.linalg.inv(np.vander(_AROUND[:, 0], increasing=True))[1:]


def highest(path: Path, known: Floats) -> Floats:
    """By level and row, the greatest height along the path, or the known one if that is greater."""
    cells = _CELLS * path.tnorm.fineness
    places = np.concatenate([np.arange(cells + 1), _TOWARD_END, cells - _TOWARD_END]) / cells
    heights = np.empty((len(places), *known.shape))
    for some in row_blocks(len(places), known.size, _GRID_BLOCK):
        heights[some] = path.height(places[some, None, None])
    on_grid = np.maximum(known, heights[: cells + 1].max(axis=0))
    best: Floats = np.maximum(on_grid, heights[cells + 1 :].max(axis=0), order="C")
    tolerances = (_TOLERANCE * np.abs(best - path.height_of_core) + 1e-15 * np.abs(best)).ravel()
    heights = heights.reshape(len(places), -1)
    point, cut = _peaks(heights[: cells + 1], heights[cells + 1 :], tolerances)
    # The path is mirrored at its ends.
    around = heights.take((cells - np.abs(cells - np.abs(point + _AROUND))) * best.size + cut)
    _, before, top, after, _ = around
    # Between grid points, a peak gains no more than it drops to a neighbour.
    hopeful = np.flatnonzero(top + (top - np.minimum(before, after)) > on_grid.take(cut))
    if len(hopeful):
        cut, around = cut[hopeful], around.take(hopeful, axis=1)
        level, row = np.divmod(cut, best.shape[1])
        path = path.narrowed(row, np.broadcast_to(path.budgets, best.shape)[level, row])
        place, tolerances = point[hopeful] / cells, tolerances[cut]
        tops, is_sure = _leap(path, place, 1 / cells, around, tolerances)
        if len(rough := np.flatnonzero(~is_sure)):
            path = path.narrowed(rough, path.budgets[rough])
            climbed = _climb(path, place[rough], 1 / cells, around[1:4, rough], tolerances[rough])
            tops[rough] = np.fmax(tops[rough], climbed)
        np.maximum.at(best.reshape(-1), cut, np.fmax(tops, around[2]))
    return best


def _peaks(grid: Floats, near_ends: Floats, tolerances: Floats) -> tuple[Indices, Indices]:
    """The point and the cut of each local maximum, but for ends of the path that are surely their own top."""
    rises = grid[1:] > grid[:-1]
    is_peak = np.ones(grid.shape, dtype=bool)
    is_peak[1:] = rises
    is_peak[:-1] &= ~rises
    for end, near in zip((0, -1), np.split(near_ends, 2), strict=True):
        drops = grid[end] - near
        is_level = (2 * np.abs(drops[-1]) <= tolerances) & (np.abs(drops[-2]) <= 5 * tolerances)
        is_peak[end] &= ~(is_level & (drops[:-1].min(axis=0) >= np.minimum(drops[-1], 0)))
    point, cut = np.divmod(np.flatnonzero(is_peak), grid.shape[1])
    return point, cut


def _leap(path: Path, place: Floats, step: float, around: Floats, tolerances: Floats) -> tuple[Floats, Mask]:
    """The height at the top that five heights around each place foretell, and whether it proves to be that.

    It does if a narrow parabola there has its top within it, bends as foretold, and foretells its own top.
    """
    first, second, third, fourth = _QUARTIC_SLOPE @ (around - around[2])
    shift = -first / second
    for _ in range(2):
        curvature = second + shift * (2 * third + 3 * shift * fourth)
        shift -= (first + shift * (second + shift * (third + shift * fourth))) / curvature
    place = place + step * np.fmax(np.fmin(shift, 1.0), -1.0)
    left, middle, right = path.height(place + step * _NARROW * _AROUND[1:4])
    bend, tilt = (middle - left) + (middle - right), (right - left) / 2
    shift = np.fmax(np.fmin(tilt / bend, 1.0), -1.0)
    tops = path.height(place + step * _NARROW * shift)
    is_sure = (np.abs(tilt) < bend) & (bend <= _TRUSTED_BEND * tolerances)
    is_sure &= np.minimum(place, 1.0 - place) > step
    is_sure &= np.abs(bend + curvature * _NARROW**2) <= 0.2 * bend
    is_sure &= np.abs(tops - middle - tilt * shift / 2) <= tolerances
    return tops, is_sure


def _climb(path: Path, place: Floats, step: float, around: Floats, tolerances: Floats) -> Floats:
    """The greatest height within a step of each place, given the heights a step before, there and after.

    The step is halved until the heights around the top fit a parabola and hardly differ.
    """
    before, top, after = around
    tops, shifted = np.empty((2, len(top)))
    rest, going = path, np.arange(len(top))
    for halving in range(1, _MOST_HALVINGS + 1):
        step /= 2
        left, right = rest.height(place + step * _EITHER_SIDE)
        bend = (top - left) + (top - right)
        misfit = np.abs(bend - ((top - before) + (top - after)) / 4)
        go_left = (left > top) & (left >= right)
        go_right = (right > top) & ~go_left
        before, after = (
            np.where(go_left, before, np.where(go_right, top, left)),
            np.where(go_right, after, np.where(go_left, top, right)),
        )
        top = np.maximum(top, np.maximum(left, right))
        place = place + step * (go_right.view(np.int8) - go_left.view(np.int8))
        if halving < _LEAST_HALVINGS:
            continue
        bend = (top - before) + (top - after)
        tops[going] = top
        shifted[going] = place + step / 2 * (after - before) / np.maximum(bend, 5e-324)
        # Beside an end of the curve, the height may go as a root and fit a parabola only by chance.
        trusted = np.where(np.minimum(place, 1.0 - place) > 2.5 * step, _TRUSTED_BEND, 1.0)
        rough = np.flatnonzero((misfit > tolerances) | (bend > trusted * tolerances))
        if not len(rough):
            break
        rest = rest.narrowed(rough, rest.budgets[rough])
        going, place, tolerances = going[rough], place[rough], tolerances[rough]
        before, top, after = before[rough], top[rough], after[rough]
    return np.fmax(tops, path.height(shifted))
