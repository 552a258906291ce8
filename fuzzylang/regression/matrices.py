"""A design's terms as a matrix, and their sum under given coefficients."""

from collections.abc import Iterable

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.regression.columns import centers, has_spread
from fuzzylang.regression.problem import Design
from fuzzylang.regression.scaling import SUMMABLE
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value, kind_of, plural


def center_matrix(design: Design) -> Floats:
    """A new n × p matrix of the terms' centers, after the intercept's ones. Each column is contiguous."""
    matrix = np.empty((len(design), design.intercept + len(design.terms)), order="F")
    matrix[:, : int(design.intercept)] = 1
    for place, term in enumerate(design.terms, start=int(design.intercept)):
        matrix[:, place] = centers(term)
    return matrix


def crisp_matrix(design: Design, method_name: str) -> Floats:
    """The same matrix, for a method that could not use a term's spread."""
    for name, term in zip(design.names, design.terms, strict=True):
        if has_spread(term):
            raise Error(
                f"`{method_name}` needs crisp terms, but `{name}` holds {plural(kind_of(term))}",
                f"`cutls` takes terms of any kind, and `center({name})` drops the spread",
            )
    return center_matrix(design)


def crisp_terms(design: Design, method_name: str) -> list[Floats]:
    return list(crisp_matrix(design, method_name).T[int(design.intercept) :])


def combination(coefficients: Value, columns: Iterable[Floats], design: Design) -> Floats:
    """The intercept, if the design has one, plus each coefficient times its column."""
    factors = np.asarray(coefficients, dtype=float).tolist()
    total = np.full(len(design), factors.pop(0) if design.intercept else 0.0)
    with np.errstate(over="ignore", invalid="ignore"):
        for factor, column in zip(factors, columns, strict=True):
            total += factor * column
    if not (held := np.abs(total) < SUMMABLE).all():
        row = design.row_numbers[held.argmin()]
        raise Error(f"row {row}: the prediction is too large to hold", "check the terms in that row")
    return total
