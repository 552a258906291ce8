"""Settles a statement's method and t-norm, and evaluates its response under them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from fuzzylang.control import collecting_warnings, warn
from fuzzylang.errors import Error, listing
from fuzzylang.library.regression.method import Method
from fuzzylang.library.regression.methods import DEFAULTS, METHODS, NONLINEAR_DEFAULT
from fuzzylang.regression.columns import as_numeric
from fuzzylang.runtime.requests import Operand, RegressionRequest
from fuzzylang.values.kinds import describe, kind_of, plural
from fuzzylang.values.tnorms import TNORM, TNorm


class Settled(NamedTuple):
    method: Method
    options: Mapping[str, Any]
    tnorm: TNorm
    response: Operand


def settle(request: RegressionRequest) -> Settled:
    if request.method is None and not request.starts:
        return _by_response(request)
    method = METHODS[request.method.name if request.method else NONLINEAR_DEFAULT]
    tnorm = _tnorm(method, request)
    response = _response(request, tnorm)
    if request.method is None:
        return Settled(method, method.options(), tnorm, response)
    if request.starts and not method.family.nonlinear:
        able = listing((f"`{name}`" for name, each in METHODS.items() if each.family.nonlinear), "or")
        raise Error(f"`{method.name}` cannot be used with `fitting`", f"use {able}", request.method.span)
    if not method.takes(kind := kind_of(response.values)):
        able = listing((f"`{name}`" for name, each in METHODS.items() if each.takes(kind)), "or")
        message = f"`{method.name}` cannot fit a response of {plural(kind)}"
        raise Error(message, f"use {able}", request.method.span)
    return Settled(method, request.method.options, tnorm, response)


def _by_response(request: RegressionRequest) -> Settled:
    """The response's kind picks the method, whose own t-norm may then change the response's values."""
    tried = request.tnorm or TNORM.get()
    with collecting_warnings() as warnings:
        response = _response(request, tried)
    method = METHODS[DEFAULTS[kind_of(response.values)]]
    tnorm = _tnorm(method, request)
    if tnorm == tried:
        for warning in warnings:
            warn(warning.message, warning.hint, warning.span)
    else:
        response = _response(request, tnorm)
    return Settled(method, method.options(), tnorm, response)


def _tnorm(method: Method, request: RegressionRequest) -> TNorm:
    family = method.family
    if request.tnorm is None:
        return family.tnorm or TNORM.get()
    if family.tnorms is None or request.tnorm in family.tnorms:
        return request.tnorm
    allowed = listing((f"`{each.text}`" for each in family.tnorms), "or")
    raise Error(
        f"`{method.name}` works under {allowed}, not under `{request.tnorm.text}`",
        "`cutls` takes any t-norm",
        request.tnorm_span,
    )


def _response(request: RegressionRequest, tnorm: TNorm) -> Operand:
    given, span = request.response(tnorm)
    values = as_numeric(given)
    if values is None:
        raise Error(
            f"the response must be numeric, but `{span.text}` is {describe(given)}",
            "it needs a number, an interval, or a grey, fuzzy or intuitionistic number in each row",
            span,
        )
    return Operand(values, span)
