"""The curves of `fgm` and `ngbm` at one setting, for many beginnings of one long series.

Their sums and most of their regressions are common, so only the curves are computed for each. Whatever is
common comes from the shortest beginning alone, so that no curve depends on a later point, even by rounding.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.forecasting.grey import curves
from fuzzylang.forecasting.grey.algebra import background, phi1, regress
from fuzzylang.forecasting.running import geometric_sum
from fuzzylang.solvers.triangles import triangle_of
from fuzzylang.values.arrays import Floats, Indices

# From some of the beginnings to their curves in a new array, from the second point to at least the last.
Paths: TypeAlias = Callable[[slice], Floats]
# From the beginnings' rising lengths and one setting to their paths.
Fitter: TypeAlias = Callable[[Indices, float], Paths]

_RUN = 32  # points of a recurrence that are taken in one step
_STEPS = np.arange(_RUN + 1.0)
_LAGS = np.arange(_RUN) - np.arange(_RUN)[:, None]
# A sum goes as k^order, so over this span of orders a polynomial through 16 of them gives it to rounding.
_SPAN, _NODES = 0.25, 16
_ANGLES = np.pi * (np.arange(_NODES) + 0.5) / _NODES  # of Chebyshev's points


def fgm(x: Floats, common: int) -> Fitter:
    """`x` is one row, and no beginning is shorter than `common`."""
    sums_of_order, runs = _fractional_sums(x, common), _run_count(x.shape[1])

    def fitted(lengths: Indices, order: float) -> Paths:
        summed = sums_of_order(order - 1)
        z = background(summed.cumsum(axis=1))
        growth, b = _regress(summed[:, 1:], z, np.ones_like(z), common, lengths)
        second = (b + growth * x[:, :1]) * phi1(growth)
        undoing = curves.sum_weights(np.full((1, 1), 1 - order), runs * _RUN + 1)[0]
        of_first = x[0, 0] * undoing[1:]

        def paths(some: slice) -> Floats:
            powers = np.exp(growth[some]) ** _STEPS
            within_run = np.where(_LAGS >= 0, (second[some] * powers)[:, _LAGS], 0)
            sums = undoing[:-1].reshape(runs, _RUN) @ within_run
            ends = geometric_sum(sums[..., -1], powers[:, -1:])
            sums[:, 1:] += np.einsum("or,ok->ork", ends[:, :-1], powers[:, 1:])
            result: Floats = sums.reshape(len(sums), -1)
            result += of_first
            return result

        return paths

    return fitted


def ngbm(x: Floats, common: int) -> Fitter:
    """`x` is one row, and no beginning is shorter than `common`."""
    z, starts = background(x.cumsum(axis=1)), _RUN * np.arange(_run_count(x.shape[1] + 1), dtype=float)

    def fitted(lengths: Indices, setting: float) -> Paths:
        power = np.full((1, 1), setting)
        growth, b = _regress(x[:, 1:], z, curves.bernoulli_term(z, power), common, lengths)
        first, rate, force = x[:, :1] ** (1 - power), (1 - power) * growth, (1 - power) * b

        def paths(some: slice) -> Floats:
            # Each run starts the equation afresh, so all runs share their exponentials.
            at_starts = curves.linear_response(first, rate[some], force[some], starts)
            forced = curves.linear_response(0.0, rate[some], force[some], _STEPS[:-1])
            linear = np.einsum("or,ok->ork", at_starts, np.exp(rate[some] * _STEPS[:-1])) + forced[:, None]
            sums = curves.bernoulli_sums(linear.reshape(len(linear), -1), power)
            sums[:, 0] = x[0, 0]
            return np.diff(sums, axis=1)

        return paths

    return fitted


def _fractional_sums(x: Floats, common: int) -> Callable[[float], Floats]:
    padded = np.pad(x[0], (x.shape[1] - common, 0))

    def exactly(order: Floats) -> Floats:
        checkpoint()
        later = np.convolve(padded, curves.sum_weights(order, x.shape[1])[0], "valid")[1:]
        return np.append(curves.fractional_sum(x[:, :common], order), later)

    @lru_cache(4)
    def at_nodes(span: float) -> Floats:
        return np.array(
            [exactly(order) for order in _SPAN * (span + (1 + np.cos(_ANGLES[:, None, None])) / 2)]
        )

    def interpolated(order: float) -> Floats:
        span, place = divmod(order / _SPAN, 1)
        degrees = np.arange(1, _NODES)
        shares = 1 + 2 * np.cos(degrees * np.arccos(2 * place - 1)) @ np.cos(np.outer(degrees, _ANGLES))
        result: Floats = (shares[None] / _NODES) @ at_nodes(span)
        return result

    return interpolated


def _run_count(points: int) -> int:
    """Enough runs for all points but the first."""
    return -(-(points - 1) // _RUN)


def _regress(response: Floats, term: Floats, other: Floats, common: int, lengths: Indices) -> list[Floats]:
    """For each length, from the second point on. The common points are replaced by their triangle."""
    columns = np.vstack([other, term, response])
    shared = triangle_of(columns[:, : common - 1].T).T[:, None]
    is_own = np.arange(common, columns.shape[1] + 1) < lengths[:, None]
    own = np.where(is_own, columns[:, None, common - 1 :], 0)
    other, term, response = np.concatenate([shared.repeat(len(lengths), axis=1), own], axis=2)
    return regress(response, term, other, count=lengths[:, None] - 1)
