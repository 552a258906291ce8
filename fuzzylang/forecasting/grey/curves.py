"""The curves of the grey models. x is the series, X its running sum, and z the mean of adjacent X."""

from typing import NamedTuple

import numpy as np

from fuzzylang.forecasting.grey.algebra import background, dot, phi1, phi2, regress, regress_with_line
from fuzzylang.forecasting.running import geometric_sum
from fuzzylang.values.arrays import Floats

LONGEST_DIRECT_SUM = 128  # a longer fractional sum goes through the Fourier transform


class Curve(NamedTuple):
    """The modelled series with its forecasts, and its parameters as columns."""

    path: Floats
    params: dict[str, Floats]
    # The power of the data's unit that each parameter carries; none for a pure number.
    units: dict[str, Floats | float]


def gm(x: Floats, steps: int) -> Curve:
    """x(k) + a·z(k) = b."""
    growth, b, second = _exponential(x)
    later = second * np.exp(growth * np.arange(x.shape[1] + steps - 1))
    return Curve(np.hstack([x[:, :1], later]), {"a": -growth, "b": b}, {"b": 1})


def ngm(x: Floats, steps: int, weights: Floats) -> Curve:
    """x(k) + a·z(k) = b(k − ½) + c, through a weighted mean of all points.

    The published solution divides by a², so this is an equal form that has no such term.
    """
    count, sums = x.shape[1], x.cumsum(axis=1)
    growth, b, c = regress_with_line(x[:, 1:], background(sums), np.arange(2, count + 1) - 0.5)
    a = -growth
    used = weights != 0
    j = np.flatnonzero(used).astype(float)
    forced = (b + c) * j * phi1(growth * j) + b * j * j * phi2(growth * j)  # the solution that is 0 at k = 1
    start = dot((sums[:, used] - forced) * np.exp(a * j), weights[used])
    second = (b + c - a * start) * phi1(growth) + b * phi2(growth)
    i = np.arange(count + steps - 1)
    later = second * np.exp(growth * i) + b * i * phi1(growth * i)
    constant = (start - (b + c) / a + b / a**2) * np.exp(a)
    params = {"a": a, "b": b, "c": c, "D": constant}
    return Curve(np.hstack([x[:, :1], later]), params, {"b": 1, "c": 1, "D": 1})


def dgm(x: Floats, steps: int) -> Curve:
    """X(k + 1) = beta1·X(k) + beta2, fitted as x(k + 1) = (beta1 − 1)·X(k) + beta2."""
    growth, beta2 = regress(x[:, 1:], x.cumsum(axis=1)[:, :-1], np.ones(x.shape[1] - 1))
    later = (growth * x[:, :1] + beta2) * (1 + growth) ** np.arange(x.shape[1] + steps - 1)
    return Curve(np.hstack([x[:, :1], later]), {"beta1": 1 + growth, "beta2": beta2}, {"beta2": 1})


def ndgm(x: Floats, steps: int) -> Curve:
    """X(k + 1) = beta1·X(k) + beta2·k + beta3, so that x(k + 1) = beta1·x(k) + beta2 from k = 2 on."""
    count = x.shape[1]
    growth, beta2, beta3 = regress_with_line(x[:, 1:], x.cumsum(axis=1)[:, :-1], np.arange(1.0, count))
    powers = (1 + growth) ** np.arange(count + steps - 1)
    later = (growth * x[:, :1] + beta2 + beta3) * powers
    later[:, 1:] += beta2 * powers[:, :-1].cumsum(axis=1)
    params = {"beta1": 1 + growth, "beta2": beta2, "beta3": beta3}
    return Curve(np.hstack([x[:, :1], later]), params, {"beta2": 1, "beta3": 1})


def ngbm(x: Floats, steps: int, power: Floats) -> Curve:
    """x(k) + a·z(k) = b·z(k)^power. Then X^(1 − power) follows a linear equation."""
    z = background(x.cumsum(axis=1))
    growth, b = regress(x[:, 1:], z, bernoulli_term(z, power))
    rest, j = 1 - power, np.arange(1.0, x.shape[1] + steps)
    sums = bernoulli_sums(linear_response(x[:, :1] ** rest, rest * growth, rest * b, j), power)
    path = np.hstack([x[:, :1], np.diff(sums, axis=1, prepend=x[:, :1])])
    return Curve(path, {"a": -growth, "b": b, "power": power}, {"b": rest})


def bernoulli_term(z: Floats, power: Floats) -> Floats:
    return np.where((z > 0) | (power == 0), z**power, 0)


def linear_response(start: Floats | float, rate: Floats, force: Floats, times: Floats) -> Floats:
    """The solution of Y′ = rate·Y + force."""
    exponents = rate * times
    return start * np.exp(exponents) + force * times * phi1(exponents)


def bernoulli_sums(linear: Floats, power: Floats) -> Floats:
    """X, from X^(1 − power)."""
    sums: Floats = linear ** (1 / (1 - power))
    sums[(linear < 0) & (power != 0)] = np.nan
    return sums


def verhulst(x: Floats, steps: int) -> Curve:
    """The logistic curve: `ngbm` with power 2, on data that are taken as X."""
    z = background(x)
    b, growth = regress(np.diff(x, axis=1), z * z, z)
    j = np.arange(x.shape[1] + steps)
    divisor = np.exp(-growth * j) - b * x[:, :1] * j * phi1(-growth * j)
    # Where the divisor passes zero the curve has gone to infinity, and what follows means nothing.
    path = np.where(divisor > 0, x[:, :1] / divisor, np.nan)
    return Curve(path, {"a": -growth, "b": b}, {"b": -1})


def fgm(x: Floats, steps: int, order: Floats) -> Curve:
    """`gm` on the sum of this order. `gm` itself sums once, which leaves order − 1."""
    growth, b, second = _exponential(fractional_sum(x, order - 1))
    # After its first point the curve of `gm` is geometric, so the sum that undoes the order is a recurrence.
    weights = sum_weights(1 - order, x.shape[1] + steps)
    path = x[:, :1] * weights
    path[:, 1:] += second * geometric_sum(weights[:, :-1], np.exp(growth))
    return Curve(path, {"a": -growth, "b": b, "order": order}, {"b": 1})


def _exponential(x: Floats) -> tuple[Floats, Floats, Floats]:
    """−a and b of `gm`, and the second point of its curve."""
    growth, b = regress(x[:, 1:], background(x.cumsum(axis=1)), np.ones(x.shape[1] - 1))
    return growth, b, (b + growth * x[:, :1]) * phi1(growth)


def sum_weights(order: Floats, count: int) -> Floats:
    """C(j + order − 1, j), for j from 0."""
    j = np.arange(1.0, count)
    return np.hstack([np.ones_like(order), np.cumprod((j + order - 1) / j, axis=1)])


def fractional_sum(x: Floats, order: Floats) -> Floats:
    """Σⱼ C(j + order − 1, j)·x(k − j)."""
    count = x.shape[1]
    weights = sum_weights(order, count)
    if count <= LONGEST_DIRECT_SUM:
        return np.hstack([dot(weights[:, k::-1], x[:, : k + 1]) for k in range(count)])
    from scipy.fft import irfft, next_fast_len, rfft

    size = next_fast_len(2 * count - 1, real=True)
    sums: Floats = irfft(rfft(x, size) * rfft(weights, size), size)[:, :count]
    return sums
