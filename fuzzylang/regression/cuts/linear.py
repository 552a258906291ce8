"""A sum of coefficients times terms, as the special case of a curve that it is."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from itertools import chain

import numpy as np

from fuzzylang.control import setting
from fuzzylang.regression.columns import each_coefficient
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.trials import Trials
from fuzzylang.regression.problem import Curve, Design, Expression, Problem
from fuzzylang.values import arithmetic, lists
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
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
    """The error of a linear model under a t-norm for which a sum of curved terms takes a search."""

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
