"""Least squares and exponentials on rows, in forms that stay exact on constants, zeros and lines."""

import numpy as np

from fuzzylang.values.arrays import Floats, Indices

ROUNDING = 32 * float(np.finfo(float).eps)


def phi1(u: Floats) -> Floats:
    """(eᵘ − 1)/u, which is 1 at 0."""
    return np.where(u == 0, 1.0, np.expm1(u) / u)


def phi2(u: Floats) -> Floats:
    """(eᵘ − 1 − u)/u², by its series where the difference would cancel."""
    series = 1 / 2 + u * (1 / 6 + u * (1 / 24 + u * (1 / 120 + u * (1 / 720 + u / 5040))))
    return np.where(np.abs(u) < 0.02, series, (np.expm1(u) - u) / (u * u))


def dot(a: Floats, b: Floats) -> Floats:
    """The inner product of each pair of rows, as a column."""
    product: Floats = np.einsum("...i,...i->...", a, b)
    return product[..., None]


def background(sums: Floats) -> Floats:
    """z(k) = (X(k) + X(k − 1))/2, for k = 2 … n."""
    return (sums[:, 1:] + sums[:, :-1]) / 2


def regress(response: Floats, term: Floats, *others: Floats, count: Indices | None = None) -> list[Floats]:
    """The coefficients of `term` and of `others`, which are orthogonal to each other, as columns.

    The others are removed from both sides first. The term's coefficient is the slope between what
    is left, or 0 if either is at the level of rounding. `count` is the number of points that each
    row stands for, if that is not its length.
    """
    response_left, term_left, projections = response, term, []
    for other in others:
        size = dot(other, other)
        size = np.where(size > 0, size, 1)
        of_response, of_term = dot(response_left, other) / size, dot(term_left, other) / size
        response_left, term_left = response_left - of_response * other, term_left - of_term * other
        projections.append((of_response, of_term))
    variation, covariation = dot(term_left, term_left), dot(term_left, response_left)
    noise = ROUNDING**2 * (response.shape[1] if count is None else count)
    is_noise = variation <= noise * dot(term, term)
    is_noise |= covariation**2 <= noise * variation * dot(response, response)
    slope = np.where(is_noise, 0.0, covariation / variation)
    return [slope, *(of_response - slope * of_term for of_response, of_term in projections)]


def regress_with_line(response: Floats, term: Floats, times: Floats) -> tuple[Floats, Floats, Floats]:
    """The coefficients of `term`, `times` and 1."""
    middle = times.mean()
    slope, level, trend = regress(response, term, np.ones(len(times)), times - middle)
    return slope, trend, level - trend * middle
