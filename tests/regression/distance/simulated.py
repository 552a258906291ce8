"""Simulated regression problems, and their objective straight from the definitions.

A variable is an array of five rows: center, left, right, nu_left, nu_right.
"""

import numpy as np
from scipy.optimize import differential_evolution

import fuzzylang as fz
from fuzzylang.values.uncertain import construct

OTHER_SIDE = [2, 1, 4, 3]


def times(factor, number):
    """The four spreads of a crisp factor times a number."""
    return np.abs(factor) * np.where(factor >= 0, number[1:], number[OTHER_SIDE])


def drastic_fit(coef, terms):
    """The fitted variable. `coef` has a row of five for the intercept and for each term."""
    center, spreads = coef[0, 0], coef[0, 1:, None]
    for number, term in zip(coef[1:], terms, strict=True):
        center = center + number[0] * term[0]
        spreads = np.maximum(spreads, np.maximum(times(term[0], number[:, None]), times(number[0], term)))
    return np.vstack([center, spreads])


def total_distance(name, observed, fitted, levels=2):
    """The sum over rows of D1, D2 or D3 between triangular numbers."""
    error = observed - fitted
    reach = np.linspace(1, 0, levels)[:, None, None] * [[-1], [1]]
    mu, nu = error[0] + reach * error[1:3], error[0] + reach * error[3:]
    if name == "D1":
        return np.maximum(abs(mu), abs(nu)).max(axis=(0, 1)).sum()
    if name == "D2":
        return (abs(2 * mu - nu) + abs(2 * nu - mu)).sum() / (4 * levels)
    return (abs(mu) + abs(nu) + np.maximum(abs(mu), abs(nu))).sum() / (6 * levels)


def simulate(random, rows, term_count, ifn=True, symmetric=False, crisp_terms=False):
    """A response and its terms. The noise, the signs and the source of the spreads vary by draw."""

    def tidy(spreads):
        spreads[2:] = np.maximum(spreads[2:], spreads[:2]) if ifn else spreads[:2]
        return spreads[[0, 0, 2, 2]] if symmetric else spreads

    def spreads(most, count):
        inner = random.uniform(0.1 * most, most, (2, count))
        return tidy(np.vstack([inner, inner * random.uniform(1, 1.7, (2, count))]))

    terms = []
    for _ in range(term_count):
        centers = random.uniform(0, 12, rows) + random.choice([-12, -6, -3, 1, 1, 20])
        terms.append(np.vstack([centers, spreads(random.uniform(0.3, 1), rows) * (not crisp_terms)]))
    coef = np.vstack([random.normal(0, 2, term_count + 1), spreads(0.35, term_count + 1)]).T
    coef[0] *= 5
    response = drastic_fit(coef, terms)
    response[0] += random.choice([0.2, 0.6, 2]) * random.standard_t(random.choice([3, 30]), rows)
    if random.random() < 0.25:
        response[1:] = spreads(3, rows)
    else:
        response[1:] = tidy(response[1:] * random.lognormal(0, random.choice([0.1, 0.3]), (4, rows)))
    return response, terms


def value(variable, ifn=True, shape="linear"):
    """A variable as a value of the language."""
    if ifn:
        return construct.ifn(*variable, shape=shape)
    return construct.fuzzy(*variable[:3], shape=shape)


def fit(response, terms, method="D2", ifn=True, shape="linear"):
    """The model that `regress` gives. `method` may have options and further clauses."""
    named = {f"x{place}": value(term, ifn, shape) for place, term in enumerate(terms)}
    return fz.evaluate(
        f"regress y ~ {' + '.join(named)} using {method}", y=value(response, ifn, shape), **named
    )


def coefficients(model):
    """A row of five for each of a model's coefficients."""
    parts = fz.evaluate("spreads(m.coef)", m=model)
    outer = parts.get("nu_left", parts.left), parts.get("nu_right", parts.right)
    return np.column_stack([fz.evaluate("center(m.coef)", m=model), parts.left, parts.right, *outer])


def evolved(name, response, terms, **options):
    """The least objective that SciPy's differential evolution finds for IFN coefficients."""
    matrix = np.column_stack([np.ones(response.shape[1]), *(term[0] for term in terms)])
    centers = np.linalg.lstsq(matrix, response[0])[0]
    errors = np.std(response[0] - matrix @ centers) * np.linalg.norm(np.linalg.pinv(matrix), axis=1)
    widest = response[1:].max() / np.abs(matrix).mean(axis=0)
    bounds = [
        bound
        for center, error, most in zip(centers, errors, widest, strict=True)
        for bound in [(center - 5 * error, center + 5 * error), *[(0, most)] * 4]
    ]

    def objective(numbers):
        coef = numbers.reshape(-1, 5).copy()
        coef[:, 3:] += coef[:, 1:3]
        return total_distance(name, response, drastic_fit(coef, terms))

    return differential_evolution(objective, bounds, **options).fun
