"""Uncertain values as sets: equality, closeness, inclusion, hull and intersection."""

from collections.abc import Callable
from typing import Any

import numpy as np

from fuzzylang.control import refuse_rows
from fuzzylang.values import arithmetic, lists, operations, reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.closed import Side, common_shape
from fuzzylang.values.forms.form import Form, row_blocks, rows_of
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.tabulated import spaced_levels
from fuzzylang.values.overflow import without
from fuzzylang.values.reals import Ends, Reals
from fuzzylang.values.uncertain.ifn import IFN
from fuzzylang.values.uncertain.interval import Interval
from fuzzylang.values.uncertain.promotion import extent, highest_kind, layer, promote

_TENTHS = np.arange(11) / 10


def layer_pairs(a: Any, b: Any) -> list[tuple[Form, Form]]:
    """The two values' μ and, if either is an IFN, their 1 − ν."""
    lists.common_length([a, b])
    layers = (False, True) if highest_kind([a, b]) is IFN else (False,)
    return [(layer(a, wide), layer(b, wide)) for wide in layers]


def over_cuts(
    pairs: list[tuple[Form, Form]],
    levels: Floats,
    summarise: Callable[..., Floats],
    outputs: tuple[int, ...] = (),
) -> Reals:
    """A number for each row, from the cuts of each form in turn, which come by level and row."""
    forms = [form for pair in pairs for form in pair]
    dimensions = forms[0].dimensions or forms[1].dimensions
    result = np.empty(outputs + (dimensions or (1,)))
    column = levels[:, None]
    shared = {id(form): form.cuts(column) for form in forms if not form.dimensions}
    with np.errstate(all="ignore"):
        for rows in row_blocks(result.shape[-1], len(levels)):
            result[..., rows] = summarise(
                *(shared.get(id(x)) or rows_of(x, rows).cuts(column) for x in forms)
            )
    return result if dimensions else reals.plain(result[..., 0])


def _verdict(holds: Any, a: Any, b: Any) -> Reals:
    """1 or 0, and NaN in a missing row."""
    x, y = extent(a)[0], extent(b)[0]
    return reals.plain(reals.choose((x != x) | (y != y), np.nan, holds * 1.0))


def _same_shapes(a: Form, b: Form) -> bool:
    """Whether the cores and supports say all about how two forms lie."""
    return (
        isinstance(a, LR)
        and isinstance(b, LR)
        and common_shape(Side(a.left, a.left_shape), Side(b.left, b.left_shape)) is not None
        and common_shape(Side(a.right, a.right_shape), Side(b.right, b.right_shape)) is not None
    )


def equal(a: Any, b: Any) -> Reals:
    holds: Any = True
    for x, y in layer_pairs(a, b):
        if isinstance(x, LR) and isinstance(y, LR) and _same_shapes(x, y):
            # A side is given by its spread or by its foot, and the other of the two is rounded.
            holds &= (x.core[0] == y.core[0]) & ((x.left == y.left) | (x.support[0] == y.support[0]))
            holds &= (x.core[1] == y.core[1]) & ((x.right == y.right) | (x.support[1] == y.support[1]))
        else:
            same = over_cuts(
                [(x, y)], spaced_levels(48), lambda p, q: ((p[0] == q[0]) & (p[1] == q[1])).all(0)
            )
            holds &= same == 1
    return _verdict(holds, a, b)


def close(a: Any, b: Any, absolute: float, relative: float) -> Reals:
    """For each row, whether the cuts at the tenths agree."""

    def agree(p: Ends, q: Ends) -> Any:
        lower, upper = (abs(x - y) <= absolute + relative * abs(y) for x, y in zip(p, q, strict=True))
        return lower & upper

    if _are_bounds(a, b):
        lists.common_length([a, b])
        with np.errstate(over="ignore"):
            return _verdict(agree(extent(a), extent(b)), a, b)
    layers = [over_cuts([pair], _TENTHS, lambda p, q: agree(p, q).all(axis=0)) for pair in layer_pairs(a, b)]
    return _verdict(np.all(layers, axis=0), a, b)


def contains(outer: Any, inner: Any) -> Reals:
    holds: Any = True
    for x, y in layer_pairs(outer, inner):
        holds &= _covers(x.core, y.core)
        if _same_shapes(x, y):
            holds &= _covers(x.support, y.support)
            continue
        # Two ways to the same cut differ by their rounding, or by the error of a search.
        share = 1e-12 if x.exact and y.exact else 1e-6

        def nested(p: Ends, q: Ends, share: float = share) -> Any:
            lo, hi = p[0][-1], p[1][-1]
            slack = share * (hi - lo) + 4 * np.spacing(np.maximum(-lo, hi))
            return _covers((p[0] - slack, p[1] + slack), q).all(axis=0)

        holds &= over_cuts([(x, y)], spaced_levels(384 if x.exact and y.exact else 48), nested) == 1
    return _verdict(holds, outer, inner)


def _covers(outer: Ends, inner: Ends) -> Any:
    return (outer[0] <= inner[0]) & (inner[1] <= outer[1])


def _are_bounds(a: Any, b: Any) -> bool:
    return issubclass(highest_kind([a, b]) or Interval, Interval)


def hull(a: Any, b: Any) -> Any:
    return arithmetic.apply(operations.HULL, promote(a, "interval"), promote(b, "interval"))


def hull_of_list(values: Any) -> Any:
    """For a list that is neither empty nor missing in any row."""
    if isinstance(values, np.ndarray):
        return Interval(float(values.min()), float(values.max()))
    return arithmetic.fold(operations.HULL, promote(values, "interval"))


def intersect(a: Any, b: Any) -> Any:
    """What two values share: `missing` if nothing, and an error if it would be no fuzzy number."""
    a, b = promote(a, "interval"), promote(b, "interval")
    if a is not None and b is not None:
        lists.common_length([a, b])
        apart = (a.core[0] > b.core[1]) | (b.core[0] > a.core[1])
        refuse_rows(
            apart & (a.extent[0] <= b.extent[1]) & (b.extent[0] <= a.extent[1]),
            "the cores do not meet, so what these share has no point of membership 1 and is no fuzzy number",
            "intersect their cuts, as in `intersect(cut(a, 0.5), cut(b, 0.5))`",
        )
        if reals.anywhere(apart):
            a = without(a, apart)
    return arithmetic.apply(operations.INTERSECT, a, b)
