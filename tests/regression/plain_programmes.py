"""The optima of the classical programmes, each stated plainly for SciPy's `linprog`."""

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

import fuzzylang as fz


def tanaka_optimum(matrix, lo, hi, reach=1):
    size, widths = matrix.shape[1], reach * np.abs(matrix)
    return linprog(
        np.concatenate([np.zeros(size), np.abs(matrix).sum(axis=0)]),
        np.block([[matrix, -widths], [-matrix, -widths]]),
        np.concatenate([lo, -hi]),
        bounds=[(None, None)] * size + [(0, None)] * size,
    ).fun


def least_absolute_optimum(matrix, target, free, method="highs"):
    """The first `free` variables may be negative."""
    rows, size = matrix.shape
    identity = sparse.eye_array(rows)
    return linprog(
        np.concatenate([np.zeros(size), np.ones(2 * rows)]),
        A_eq=sparse.hstack([sparse.csr_array(matrix), identity, -identity]),
        b_eq=target,
        bounds=[(None, None)] * free + [(0, None)] * (size - free + 2 * rows),
        method=method,
    ).fun


def flar_optimum(matrix, center, left, right):
    positive, negative = np.maximum(matrix, 0), np.maximum(-matrix, 0)
    whole = sparse.block_diag([matrix, np.block([[positive, negative], [negative, positive]])])
    return least_absolute_optimum(whole, np.concatenate([center, left, right]), matrix.shape[1])


def simulate(random, rows, term_count):
    """A matrix with its intercept, and a response's centers and spreads."""
    matrix = np.column_stack([np.ones(rows), random.uniform(-4, 10, (rows, term_count))])
    center = matrix @ random.normal(0, 2, term_count + 1) + random.standard_t(5, rows)
    left, right = (
        random.uniform(0, 0.4, (2, term_count + 1)) @ np.abs(matrix).T * random.lognormal(0, 0.3, (2, rows))
    )
    return matrix, center, left, right


def fit(matrix, center, left, right, method):
    """The model that `regress` gives for the same data."""
    terms = {f"x{place}": column for place, column in enumerate(matrix.T[1:])}
    source = f"regress fuzzy(y; l, r) ~ {' + '.join(terms)} using {method}"
    return fz.evaluate(source, y=center, l=left, r=right, **terms)
