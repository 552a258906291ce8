"""Simulated interval data, and fits of it through the language."""

import warnings
from typing import NamedTuple

import numpy as np

import fuzzylang as fz


class Sample(NamedTuple):
    centers: np.ndarray  # one column for each term
    radii: np.ndarray
    center: np.ndarray
    radius: np.ndarray

    @classmethod
    def simulated(cls, random, rows, terms, error=8.0):
        centers = random.uniform(20, 40, (rows, terms))
        center = 3 + centers @ random.uniform(-5, 5, terms) + random.uniform(-error, error, rows)
        return cls(centers, random.uniform(1, 5, (rows, terms)), center, random.uniform(1, 5, rows))

    def fit(self, method, intercept=True):
        terms = {
            f"x{place}": fz.interval(center - radius, center + radius)
            for place, (center, radius) in enumerate(zip(self.centers.T, self.radii.T, strict=True))
        }
        response = fz.interval(self.center - self.radius, self.center + self.radius)
        right_side = " + ".join(terms if intercept else ["0", *terms])
        return quietly(f"regress y ~ {right_side} using {method}", y=response, **terms)


def with_ones(columns, intercept=True):
    return np.column_stack([np.ones(len(columns)), columns]) if intercept else columns


def quietly(source, **variables):
    """A model keeps its warnings in a field, where the tests that want them look."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", fz.FuzzylangWarning)
        return fz.evaluate(source, **variables)
