"""A sum of coefficients times terms, as the special case of a curve that it is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import chain

import numpy as np

from fuzzylang.control import blocks, checkpoint, excusing, setting
from fuzzylang.regression.columns import each_coefficient
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.trials import BLOCK, Trials
from fuzzylang.regression.problem import Curve, Design, Expression, Problem
from fuzzylang.values import arithmetic, lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.ranges import images
from fuzzylang.values.table import Table
from fuzzylang.values.tnorms import TNORM, TNorm
from fuzzylang.values.uncertain.base import Uncertain


def predict(coef: Value, design: Design) -> List:
    """The linear model, in the language's arithmetic under the design's t-norm."""
    return _linear_sum(design.tnorm, _inputs(design), each_coefficient(coef))


def as_curve(problem: Problem) -> Curve:
    design = problem.design
    names = ("",) * design.intercept + design.names
    rows, start = np.arange(len(design)), np.ones(len(names))
    return Curve(problem.response, names, _sum_under, _inputs(design), rows, start, design.tnorm)


class SearchedSumError(CutError):
    """The error of a linear model under any other t-norm than `min`."""

    def quicker(self) -> CutError:
        """With the crisp terms added first, as triangles, so that fewer sums take a search."""
        curve = self.trials.curve
        order = np.argsort(
            [isinstance(term, Uncertain) for term in curve.inputs.columns.values()], stable=True
        )
        if (np.diff(order) > 0).all():
            return self
        reordered = replace(curve, expression=lambda tnorm: partial(_linear_sum, tnorm, order=order.tolist()))
        return CutError(Trials(reordered, by_row=True), self.read)


class SumError(CutError):
    """The error of a linear model under `min`, where the cuts of a sum are the sums of its terms' cuts.

    Points mostly differ from their median in one coefficient, so only that product is computed again.
    """

    def residuals(self, points: Floats) -> Iterator[Floats]:
        curve, count = self.trials.curve, len(points)
        terms = [curve.inputs[name] for name in curve.inputs.columns]
        # The median comes last. The axes of `ends` are coefficient, point and end.
        parts = np.vstack([points, np.median(points, axis=0)]).reshape(count + 1, self.parts, self.size).T
        with excusing(True):
            ends = self.read(self._triangles(parts.swapaxes(0, 1).reshape(self.parts, -1)))
        ends = ends.T.reshape(self.size, count + 1, -1, 1)
        differing = [np.flatnonzero((each[:, :count] != each[:, count:]).any(axis=0)) for each in parts]
        # Each term has a fixed cost for each block, so more terms get longer blocks.
        size = max(BLOCK * (1 + self.size // 6) // count, 8)
        for run in blocks(len(curve.rows), size):
            rows = curve.rows[run]
            usual = -self._observed_in(run)
            errors = np.zeros((count, *usual.shape))
            factors = [None] * (self.size - len(terms)) + terms
            for term, coefficient, others in zip(factors, ends, differing, strict=True):
                checkpoint()
                products = coefficient[[*others, count]]
                if term is not None:
                    products = self._times(products, lists.take(term, rows))
                usual += products[-1]
                errors[others] += products[:-1] - products[-1]
            errors += usual
            errors *= self.read.weights / self.trials.scale
            yield errors.reshape(count, -1)

    def _times(self, ends: Floats, term: List) -> Floats:
        """From the ends of some coefficients' cuts to those of their products with the term."""
        layout = (1 + self.read.intuitionistic, 2, len(self.read.levels), -1)
        lo, hi = np.moveaxis(ends.reshape(len(ends), *layout), 2, 0)
        if isinstance(term, np.ndarray):
            term_lo = term_hi = term
        else:
            term_lo, term_hi = self.read(term).reshape(layout).swapaxes(0, 1)
        products = np.stack(images.multiply((lo, hi), (term_lo, term_hi)), axis=2)
        return products.reshape(*ends.shape[:2], -1)


def _inputs(design: Design) -> Table:
    return Table({str(place): term for place, term in enumerate(design.terms)}, len(design))


def _sum_under(tnorm: TNorm) -> Expression:
    return partial(_linear_sum, tnorm)


def _linear_sum(
    tnorm: TNorm, inputs: Table, coefficients: Sequence[Value], order: Sequence[int] | None = None
) -> List:
    """A first coefficient beyond one for each input is the intercept."""
    first = len(coefficients) - len(inputs.columns)
    pairs = list(zip(coefficients[first:], inputs.columns.values(), strict=True))
    with setting(TNORM, tnorm):
        products = (arithmetic.multiply(*pairs[place]) for place in order or range(len(pairs)))
        return lists.as_list(reduce(arithmetic.add, chain(coefficients[:first], products)), len(inputs))
