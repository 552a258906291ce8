"""What a grey model adds to its report: the response formula, the level ratios and the grades."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from fuzzylang.errors import counted
from fuzzylang.forecasting.metrics import finite_or_nan
from fuzzylang.values.arrays import Floats
from fuzzylang.values.report import Equation, Fact, Facts, Note, Section, Symbol

_GRADES = ((0.35, "grade 1, good"), (0.5, "grade 2, acceptable"), (0.65, "grade 3, marginal"))

_SUM = Symbol("X(k) = ", r"\hat X(k) =")
_NEXT_SUM = Symbol("X(k + 1) = ", r"\hat X(k+1) =")
_TIMES_SUM = Symbol("*X(k)", r"\,\hat X(k)")
_TIMES_K = Symbol("*k", r"\,k")
_OPEN, _CLOSE = Symbol("(", "("), Symbol(")", ")")


def grade(c_ratio: float) -> str:
    return next((words for most, words in _GRADES if c_ratio <= most), "grade 4, poor")


@np.errstate(all="ignore")
def formulas(name: str, params: Mapping[str, Any], first: float, shift: float, part: str) -> list[Section]:
    """The fitted curve. Where a = 0 the usual form divides by zero, and its limit is shown."""
    parts = _response(name, {key: np.float64(np.nan if x is None else x) for key, x in params.items()}, first)
    if not all(np.isfinite(each) for each in parts if not isinstance(each, Symbol)):
        return []
    series = "the series" if not part else part.removeprefix(" of ")
    series += f" plus {shift:g}" if shift else ""
    meaning = {"verhulst": series, "fgm": f"the running sum of {series}, of the order above"}
    return [
        Equation(tuple(x if isinstance(x, Symbol) else float(x) + 0.0 for x in parts), f"Response{part}"),
        Note(f"X is {meaning.get(name, f'the running sum of {series}')}; k is 1 at the first point fitted."),
    ]


def _response(name: str, params: Mapping[str, Any], first: float) -> list[Any]:
    if name == "dgm":
        return [_NEXT_SUM, params["beta1"], _TIMES_SUM, *_plus(params["beta2"])]
    if name == "ndgm":
        trend = [*_plus(params["beta2"]), _TIMES_K]
        return [_NEXT_SUM, params["beta1"], _TIMES_SUM, *trend, *_plus(params["beta3"])]
    a, b = params["a"], params["b"]
    if name == "ngm":
        if a == 0:
            square, constant = Symbol("*k^2", r"\,k^2"), Symbol(" + constant", r"+ \mbox{constant}")
            return [_SUM, b / 2, square, *_plus(params["c"]), _TIMES_K, constant]
        line = [*_plus(b / a), _TIMES_K, *_plus(params["c"] / a - b / a**2)]
        return [_SUM, params["D"], *_exponential(-a, "k"), *line]
    # X^rest is linear, with rest = 1 for `gm` and `fgm`.
    rest = -1.0 if name == "verhulst" else 1 - params.get("power", 0.0)
    start = np.float64(first) ** rest
    if a == 0:
        linear = [start, *_plus(rest * b), Symbol("*(k - 1)", r"\,(k-1)")]
    else:
        linear = [start - b / a, *_exponential(-a * rest, "(k - 1)"), *_plus(b / a)]
    if rest == 1:
        return [_SUM, *linear]
    if rest == -1:
        return [_SUM, Symbol("1/", "1/"), _OPEN, *linear, _CLOSE]
    return [_SUM, _OPEN, *linear, _CLOSE, Symbol("^", "^{"), 1 / rest, Symbol("", "}")]


def _plus(number: float) -> list[Any]:
    return [Symbol(" - ", "-") if number < 0 else Symbol(" + ", "+"), abs(number)]


def _exponential(rate: float, variable: str) -> list[Any]:
    return [Symbol("*exp(", r"\exp("), rate, Symbol(f"*{variable})", rf"\,{variable})")]


@np.errstate(all="ignore")
def level_ratios(series: Floats, part: str) -> Section:
    """The customary test of whether a series suits an exponential curve."""
    ratios = finite_or_nan(series[:-1] / series[1:])
    lo, hi = np.exp(np.array([-2, 2]) / (len(series) + 1)).tolist()
    outside = int((~((ratios > lo) & (ratios < hi))).sum())
    known = ratios[~np.isnan(ratios)].tolist()
    return Facts(
        f"Level ratios x(k - 1)/x(k){part}",
        (
            Fact("least", min(known, default=None), f"should be above exp(-2/(n + 1)) = {lo:.6g}"),
            Fact("greatest", max(known, default=None), f"should be below exp(2/(n + 1)) = {hi:.6g}"),
            Fact("outside", float(outside), f"of {counted(len(ratios), 'ratio')}"),
        ),
    )
