"""Uncertain values from their parts, checked. Each part is a number, `missing` or a list of numbers."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from fuzzylang.control import refuse_rows
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.shapes import LINEAR, Shape, shape_named
from fuzzylang.values.kinds import describe
from fuzzylang.values.overflow import finite
from fuzzylang.values.reals import Ends, Reals
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.fuzzy import Fuzzy
from fuzzylang.values.uncertain.ifn import IFN
from fuzzylang.values.uncertain.interval import Grey, Interval


class _Parts:
    """The parts of a literal, all floats or all arrays, and the rows that turn out to be missing."""

    def __init__(self, what: str, *given: Any) -> None:
        self.numbers = [part if type(part) is float else _crisp(part, what) for part in given]
        if any(type(part) is not float for part in self.numbers):
            count = lists.common_length(self.numbers) or 0
            self.numbers = [np.full(count, part) if type(part) is float else part for part in self.numbers]
        self.missing = reduce(lambda rows, part: rows | (part != part), self.numbers, False)

    def refuse(self, bad: Any, message: str, shown: Sequence[Reals], hint: str) -> None:
        def cause(row: Any) -> str:
            numbers = (float(np.asarray(part)[row]) for part in shown)
            return message.format(*(repr(x).removesuffix(".0") if x == x else "missing" for x in numbers))

        if bad is not False and refuse_rows(bad, cause, hint):
            self.missing = self.missing | bad

    def refuse_negative(self, spread: Reals, noun: str = "spread") -> None:
        hint = f"a {noun} is a distance from the center, so it is 0 or more"
        self.refuse(spread < 0, f"the {noun} {{}} is negative", [spread], hint)

    def make(self, build: Callable[..., Uncertain]) -> Any:
        if type(self.missing) is bool:
            return None if self.missing else finite(build(*self.numbers), "this value")
        with np.errstate(all="ignore"):
            return finite(lists.blank(build(*self.numbers), self.missing), "this value")


def _crisp(part: Any, what: str) -> Reals:
    if part is None or isinstance(part, int | float):
        return np.nan if part is None else float(part)
    if isinstance(part, np.ndarray) and (numbers := lists.as_numbers(part)) is not None:
        return numbers
    hint = "`lo(x)`, `hi(x)` and `center(x)` give numbers" if isinstance(part, Uncertain) else None
    raise Error(f"{what} must be numbers, but one is {describe(part)}", hint)


def interval(lo: Any, hi: Any) -> Any:
    return _between(Interval, "the ends of an interval", lo, hi)


def grey(lo: Any, hi: Any) -> Any:
    return _between(Grey, "the bounds of a grey number", lo, hi)


def _between(kind: type[Interval], what: str, lo: Any, hi: Any) -> Any:
    parts = _Parts(what, lo, hi)
    lo, hi = parts.numbers
    hint = "put the lower end first; `hull(a, b)` takes them in either order"
    parts.refuse(lo > hi, "the lower end {} is above the upper end {}", [lo, hi], hint)
    return parts.make(kind)


def plus_minus(center: Any, radius: Any) -> Any:
    """The interval from the float nearest to center − radius to that nearest to center + radius."""
    parts = _Parts("the two sides of `±`", center, radius)
    parts.refuse_negative(parts.numbers[1], "radius")
    return parts.make(lambda center, radius: Interval(center - radius, center + radius))


def tri(lo: Any, peak: Any, hi: Any) -> Any:
    parts = _corners("tri", lo, peak, hi)
    return parts.make(lambda lo, peak, hi: _by_corners(lo, peak, peak, hi))


def trap(lo: Any, core_lo: Any, core_hi: Any, hi: Any) -> Any:
    return _corners("trap", lo, core_lo, core_hi, hi).make(_by_corners)


def _corners(name: str, *corners: Any) -> _Parts:
    parts = _Parts(f"the corners of `{name}`", *corners)
    parts.refuse(
        reduce(lambda rows, pair: rows | (pair[0] > pair[1]), pairwise(parts.numbers), False),
        f"the corners of `{name}({', '.join(['{}'] * len(corners))})` are out of order",
        parts.numbers,
        "give them from least to greatest; a center and spreads are written `fuzzy(5; 1, 2)`",
    )
    return parts


def _by_corners(lo: Reals, core_lo: Reals, core_hi: Reals, hi: Reals) -> Fuzzy:
    return Fuzzy(LR((core_lo, core_hi), (lo, hi), core_lo - lo, hi - core_hi, LINEAR, LINEAR))


def fuzzy(center: Any, left: Any, right: Any, shape: Any = "linear") -> Any:
    """The center may be an interval, which gives a flat core. `shape` is one name, or the left and right."""
    shapes = _shapes(shape)
    parts = _by_spreads("a fuzzy number", center, left, right)
    return parts.make(lambda lo, hi, left, right: _layer((lo, hi), left, right, shapes))


def ifn(center: Any, left: Any, right: Any, nu_left: Any, nu_right: Any, shape: Any = "linear") -> Any:
    shapes = _shapes(shape)
    parts = _by_spreads("an IFN", center, left, right, nu_left, nu_right)
    for spread, nu_spread in zip(parts.numbers[2:4], parts.numbers[4:], strict=True):
        parts.refuse(
            nu_spread < spread,
            "the non-membership spread {} is below the membership spread {}",
            [nu_spread, spread],
            "both are measured from the center, and μ + ν ≤ 1 needs the second to reach at least as far",
        )

    def build(lo: Reals, hi: Reals, left: Reals, right: Reals, nu_left: Reals, nu_right: Reals) -> IFN:
        return IFN(_layer((lo, hi), left, right, shapes), _layer((lo, hi), nu_left, nu_right, shapes))

    return parts.make(build)


def _by_spreads(noun: str, center: Any, *spreads: Any) -> _Parts:
    core = center.core if isinstance(center, Interval) else (center, center)
    parts = _Parts(f"the center and spreads of {noun}", *core, *spreads)
    for spread in parts.numbers[2:4]:
        parts.refuse_negative(spread)
    return parts


def _layer(core: Ends, left: Reals, right: Reals, shapes: tuple[Shape, Shape]) -> Fuzzy:
    return Fuzzy(LR(core, (core[0] - left, core[1] + right), left, right, *shapes))


def _shapes(shape: Any) -> tuple[Shape, Shape]:
    names = list(shape) if isinstance(shape, np.ndarray | tuple | list) else [shape]
    if len(names) not in (1, 2) or not all(isinstance(name, str) for name in names):
        raise Error(
            "`shape` must be one name, or a list of two",
            'write `shape = "quadratic"`, or `shape = {"linear", "cosine"}` for left and right',
        )
    return shape_named(names[0]), shape_named(names[-1])
