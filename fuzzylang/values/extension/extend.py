"""The range over each cut, for arguments of any numeric kind."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.extension.boxes import ranges, ranges_at_corners
from fuzzylang.values.extension.grids import MOST_AXES
from fuzzylang.values.extension.sampler import Sampler
from fuzzylang.values.forms.form import Form
from fuzzylang.values.forms.lr import is_upright, upright
from fuzzylang.values.forms.traced import trace
from fuzzylang.values.function import Function
from fuzzylang.values.overflow import finite
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.interval import Interval
from fuzzylang.values.uncertain.promotion import by_layer, extent, highest_kind


def extend(function: Function, arguments: Sequence[Any]) -> Any:
    count = lists.common_length(arguments)
    axes = [place for place, each in enumerate(arguments) if isinstance(each, Uncertain)]
    if len(axes) > MOST_AXES:
        raise Error(
            f"`extend` takes at most {MOST_AXES} uncertain arguments, but got {len(axes)}",
            "extend only over those that the function repeats; ordinary arithmetic is exact for the others",
        )
    columns: list[Any] = [lists.as_list(each, 1 if count is None else count) for each in arguments]
    present = ~np.any([lists.missing_rows(each) for each in columns], axis=0)
    if not present.any():
        return None if count is None else np.full(count, np.nan)
    columns = [lists.take(each, present) for each in columns]
    sampler, kind = Sampler(function), highest_kind(arguments)
    with np.errstate(all="ignore"):
        if kind is None:
            result: Any = sampler(columns)
        elif issubclass(kind, Interval):
            boxes = np.array([extent(each) for each in columns])
            result = kind(*ranges(sampler, boxes, axes)[0])
        else:
            result = by_layer(kind, columns, partial(_over_cuts, sampler, axes))
        result = finite(lists.scatter(result, present), "the range")
    return lists.element(result, 0) if count is None else result


def _over_cuts(sampler: Sampler, axes: list[int], forms: list[Form]) -> Form:
    if all(map(is_upright, forms)):
        return upright(tuple(ranges(sampler, np.array([form.support for form in forms]), axes)[0]))

    (count,) = forms[0].dimensions
    # For each row, the level down to which all the first cuts were found to hold no turn.
    monotone_from: Floats | None = None

    def cuts(rows: Indices, levels: Floats) -> Floats:
        nonlocal monotone_from
        boxes = np.array([form.take(rows).cuts(levels[None]) for form in forms])[:, :, 0]
        if monotone_from is None:
            ends, is_monotone = ranges(sampler, boxes, axes)
            so_far = np.logical_and.accumulate(is_monotone.reshape(-1, count))
            monotone_from = np.where(so_far, levels.reshape(-1, count), np.inf).min(axis=0)
            return ends
        ends, is_known = np.empty((2, len(rows))), levels >= monotone_from[rows]
        ends[:, is_known] = ranges_at_corners(sampler, boxes[..., is_known], axes)
        if not is_known.all():
            ends[:, ~is_known] = ranges(sampler, boxes[..., ~is_known], axes)[0]
        return ends

    traced = trace(cuts, count)
    return upright(traced.core) if np.array_equal(traced.core, traced.support) else traced
