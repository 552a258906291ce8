"""The grey models exactly as published, in 60-digit arithmetic, where their cancellation does no harm."""

from itertools import accumulate, pairwise

import mpmath

mp = mpmath.mp.clone()
mp.dps = 60


def least_squares(rows, response):
    design = mp.matrix(rows)
    return list(mp.lu_solve(design.T * design, design.T * mp.matrix(response)))


def means(sums):
    return [(a + b) / 2 for a, b in pairwise(sums)]


def differences(sums):
    return [after - before for before, after in pairwise(sums)]


def ngbm(x, total, power):
    sums, power = list(accumulate(x)), mp.mpf(power)
    a, b = least_squares([[-z, z**power] for z in means(sums)], x[1:])
    rest = 1 - power
    curve = [((x[0] ** rest - b / a) * mp.exp(-a * rest * k) + b / a) ** (1 / rest) for k in range(total)]
    return [x[0], *differences(curve)]


def gm(x, total):
    return ngbm(x, total, 0)


def ngm(x, total, weights=None):
    sums, count = list(accumulate(x)), len(x)
    weights = weights or [mp.mpf(1) / (count - k) for k in range(count)]
    a, b, c = least_squares([[-z, k - 0.5, 1] for k, z in enumerate(means(sums), start=2)], x[1:])
    each = [(s - b / a * k + b / a**2 - c / a) * mp.exp(a * k) for k, s in enumerate(sums, start=1)]
    constant = mp.fdot(weights, each) / sum(weights)
    return [x[0], *(constant * (1 - mp.exp(a)) * mp.exp(-a * k) + b / a for k in range(2, total + 1))]


def dgm(x, total, trend=False):
    sums = list(accumulate(x))

    def terms(before, k):
        return [before, k, 1] if trend else [before, 1]

    betas = least_squares([terms(s, k) for k, s in enumerate(sums[:-1], start=1)], sums[1:])
    curve = [x[0]]
    for k in range(1, total):
        curve.append(mp.fdot(betas, terms(curve[-1], k)))
    return [x[0], *differences(curve)]


def ndgm(x, total):
    return dgm(x, total, trend=True)


def verhulst(x, total):
    a, b = least_squares([[-z, z**2] for z in means(x)], differences(x))
    return [a * x[0] / (b * x[0] + (a - b * x[0]) * mp.exp(a * k)) for k in range(total)]


def fgm(x, total, order):
    def summed(values, r):
        weights = [mp.binomial(j + mp.mpf(r) - 1, j) for j in range(len(values))]
        return [mp.fdot(weights[: k + 1], values[k::-1]) for k in range(len(values))]

    sums = summed(x, order)
    a, b = least_squares([[-z, 1] for z in means(sums)], differences(sums))
    return summed([(x[0] - b / a) * mp.exp(-a * k) + b / a for k in range(total)], -order)


def path(name, x, steps, **options):
    """The fitted values and then the forecasts."""
    return [float(each) for each in globals()[name]([mp.mpf(v) for v in x], len(x) + steps, **options)]
