"""The parts of any numeric value, and the ways to make one number of it. `missing` passes through."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylang.control import refuse_rows
from fuzzylang.values import arithmetic, lists, reals
from fuzzylang.values.forms.form import BLOCK, Form, row_blocks
from fuzzylang.values.forms.levels import possibly_below
from fuzzylang.values.forms.lr import LR, straightened
from fuzzylang.values.forms.moments import Moments, moments
from fuzzylang.values.overflow import finite, without
from fuzzylang.values.reals import Ends, Reals
from fuzzylang.values.record import Record
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.fuzzy import Fuzzy
from fuzzylang.values.uncertain.ifn import IFN
from fuzzylang.values.uncertain.interval import Interval
from fuzzylang.values.uncertain.promotion import by_layer, layer


def _support(x: Any) -> Ends:
    return x.support if isinstance(x, Uncertain) else layer(x).support


def _core(x: Any) -> Ends:
    return x.core if isinstance(x, Uncertain) else layer(x).core


def _interval(lo: Reals, hi: Reals) -> Interval | None:
    return None if reals.as_value(lo) is None else Interval(reals.plain(lo), reals.plain(hi))


def lo(x: Any) -> Any:
    return reals.as_value(_support(x)[0])


def hi(x: Any) -> Any:
    return reals.as_value(_support(x)[1])


def center(x: Any) -> Any:
    return reals.as_value(reals.midpoint(*_core(x)))


def width(x: Any) -> Any:
    lo, hi = _support(x)
    with np.errstate(over="ignore"):
        return reals.as_value(finite(hi - lo, "the width"))


def radius(x: Any) -> Any:
    lo, hi = _support(x)
    return reals.as_value(hi / 2 - lo / 2)


def support(x: Any) -> Interval | None:
    return _interval(*_support(x))


def core(x: Any) -> Interval | None:
    return _interval(*_core(x))


def spreads(x: Any) -> Record:
    def of(form: Form) -> list[Any]:
        sides = form if isinstance(form, LR) else straightened(form)
        return [reals.as_value(spread + 0.0 * form.core[0]) for spread in (sides.left, sides.right)]

    found = of(layer(x)) + (of(layer(x, wide=True)) if isinstance(x, IFN) else [])
    return Record(dict(zip(("left", "right", "nu_left", "nu_right"), found, strict=False)))


def share(given: Any, name: str) -> Reals:
    """A number or a list from 0 to 1, with NaN for missing."""
    numbers = np.nan if given is None else given
    outside = (numbers < 0) | (numbers > 1)
    if reals.anywhere(outside) and refuse_rows(
        outside, lambda row: f"`{name}` must be from 0 to 1, not {np.asarray(numbers)[row]:.15g}"
    ):
        return reals.choose(outside, np.nan, numbers)
    return numbers


def cut(x: Any, alpha: Any) -> Interval | None:
    return _cut(layer(x), share(alpha, "alpha"), x)


def betacut(x: Any, beta: Any) -> Interval | None:
    return _cut(layer(x, wide=True), 1.0 - share(beta, "beta"), x)


def _cut(form: Form, levels: Reals, x: Any) -> Interval | None:
    count = lists.common_length([x, levels])
    unknown = levels != levels
    if blanks := reals.anywhere(unknown):
        levels = reals.choose(unknown, 0.0, levels)
    ends = form.cuts(np.reshape(levels, (1, -1)))
    lo, hi = (np.where(unknown, np.nan, end[0]) if blanks else end[0] for end in ends)
    return _interval(lo[0], hi[0]) if count is None else Interval(lo, hi)


def membership(x: Any, z: Any) -> Any:
    return reals.as_value(_height(x, z, wide=False))


def nonmembership(x: Any, z: Any) -> Any:
    return reals.as_value(1.0 - _heights(x, z)[1])


def hesitation(x: Any, z: Any) -> Any:
    mu, wide = _heights(x, z)
    return reals.as_value(wide - mu)


def _height(x: Any, z: Any, wide: bool) -> Reals:
    lists.common_length([x, z])
    form, point = layer(x, wide), layer(z)
    return np.minimum(possibly_below(form, point), possibly_below(point, form))


def _heights(x: Any, z: Any) -> tuple[Reals, Reals]:
    """μ and 1 − ν. Each has its own rounding, which must not make μ + ν exceed 1."""
    mu = _height(x, z, wide=False)
    return mu, np.maximum(mu, _height(x, z, wide=True)) if isinstance(x, IFN) else mu


def expected(x: Any) -> Any:
    if not isinstance(x, Fuzzy | IFN):
        return center(x)
    return _of_moments(layer(x), lambda found: found.middle)


def centroid(x: Any) -> Any:
    if not isinstance(x, Fuzzy | IFN):
        return center(x)
    return _of_moments(layer(x), lambda found: np.where(found.area > 0, found.moment / found.area, 0))


def _of_moments(form: Form, offset: Callable[[Moments], Reals]) -> Any:
    if isinstance(form, LR) and form.dimensions and form.dimensions[0] > BLOCK:
        # In blocks, since the moments take a dozen arrays.
        return np.concatenate(
            [_of_moments(form.take(rows), offset) for rows in row_blocks(form.dimensions[0], 1)]
        )
    with np.errstate(all="ignore"):
        found = moments(form)
        return reals.as_value(found.center + found.unit * offset(found))


def approximate(x: Any) -> Any:
    def linear(forms: list[Form]) -> Form:
        (form,) = forms
        return form if isinstance(form, LR) and form.structure == ("linear", "linear") else straightened(form)

    return by_layer(type(x), [x], linear) if isinstance(x, Fuzzy | IFN) else x


def kernel(x: Any) -> Any:
    return reals.as_value(reals.midpoint(*_support(x)))


def diffusion(x: Any) -> Any:
    return None if x is None else radius(x) / 3


def greyness(x: Any, domain: Any) -> Any:
    whole = radius(domain)
    hint = "give all that the quantity could be, as in `greyness(x, [0, 100])`"
    if whole is not None and refuse_rows(whole == 0, "the domain has no width", hint):
        whole = without(whole, whole == 0)
    return arithmetic.divide(radius(x), whole)


def whiten(x: Any, weight: Any) -> Any:
    lists.common_length([x, weight])
    (lo, hi), weight = _support(x), share(weight, "weight")
    half = hi / 2 - lo / 2
    # From the nearer end, so that weights of 0 and 1 give the ends exactly.
    with np.errstate(over="ignore"):
        return reals.as_value(np.where(weight <= 0.5, lo + 2 * weight * half, hi - 2 * (1 - weight) * half))
