"""The `regress` statement: from its evaluated parts to a fitted model."""

from collections.abc import Sequence

import numpy as np

from fuzzylang.control import collecting_warnings, warn
from fuzzylang.errors import Error
from fuzzylang.library.regression.choice import settle
from fuzzylang.library.regression.linear import LinearRegression
from fuzzylang.library.regression.model import Model, Selection
from fuzzylang.library.regression.nonlinear import NonlinearRegression, starting_point
from fuzzylang.library.regression.regression import Regression, Specification
from fuzzylang.regression.columns import chosen, complete_rows
from fuzzylang.runtime.requests import Operand, RegressionRequest
from fuzzylang.values import lists
from fuzzylang.values.arrays import Mask


def regress(request: RegressionRequest) -> Model:
    with collecting_warnings() as warnings:
        regression, selection = _prepare(request)
        fit = regression.fit()
        fitted = None if regression.specification.method.family.constrained else regression.fitted(fit)
    distinct = {warning.message: warning for warning in warnings}.values()
    for warning in distinct:
        warn(warning.message, warning.hint, warning.span)
    texts = tuple(each.message + (f"; {each.hint}" if each.hint else "") for each in distinct)
    return Model(regression, selection, fit, fitted, texts)


def _prepare(request: RegressionRequest) -> tuple[Regression, Selection]:
    method, options, tnorm, response = settle(request)
    count = lists.length(response.values)
    kept = np.ones(count, dtype=bool) if request.kept is None else request.kept
    formula, inputs, terms = request.right_side(tnorm, count)
    specification = Specification(method, options, formula, " ".join(response.span.text.split()))
    used = kept & complete_rows([each.values for each in (response, *terms)], count)
    _refuse_no_rows(kept, used, [response, *terms])
    regression: Regression
    if request.starts:
        start, used = starting_point(formula, inputs, response.values, used, request.starts)
        _refuse_no_rows(kept, used, [])
        regression = NonlinearRegression.of(specification, chosen(response.values, used), inputs, used, start)
    elif terms or request.intercept:
        regression = LinearRegression.of(specification, response.values, terms, request.intercept, used)
    else:
        raise Error("this model has no terms and no intercept", "add a term, as in `y ~ 0 + x`")
    return regression, Selection(chosen(response.values, kept), kept, used)


def _refuse_no_rows(kept: Mask, used: Mask, operands: Sequence[Operand]) -> None:
    if used.any():
        return
    if not len(kept):
        raise Error("there are no rows to fit", "the data are empty")
    for values, span in operands:
        if lists.missing_rows(values)[kept].all():
            raise Error(
                f"`{span.text}` is missing in every row", "a row is fitted only if it has every value", span
            )
    raise Error("every row has a missing value", "a row is fitted only if it has every value")
