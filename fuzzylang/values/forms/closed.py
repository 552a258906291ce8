"""The operations whose results stay in LR form. Each gives the result's sides, or None if they are curved."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from fuzzylang.values import operations
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.shapes import Shape
from fuzzylang.values.operations import Operation
from fuzzylang.values.reals import Ends, Reals, anywhere, choose, greatest, least, plain
from fuzzylang.values.tnorms import DRASTIC, MIN, TNorm, Yager


class Side(NamedTuple):
    spread: Reals
    shape: Shape


Sides = tuple[Side, Side]


def closed_sides(operation: Operation, tnorm: TNorm, operands: list[LR], flat: list[bool]) -> Sides | None:
    """`flat` tells which operands have no spread. If any has none, the t-norm is `min`."""
    a, b = operands[0], operands[-1]
    if operation is operations.ADD:
        return _both(_sum(tnorm, x, y) for x, y in zip(_sides(a), _sides(b), strict=True))
    if operation is operations.SUBTRACT:
        return _both(_sum(tnorm, x, y) for x, y in zip(_sides(a), _sides(b)[::-1], strict=True))
    if operation is operations.MULTIPLY:
        if flat[0] or flat[1]:
            return _scaled(b, a.core) if flat[0] else _scaled(a, b.core)
        if tnorm is DRASTIC and (first := _scaled(a, b.core)) and (second := _scaled(b, a.core)):
            return _both(_sum(DRASTIC, x, y) for x, y in zip(first, second, strict=True))
    elif operation is operations.DIVIDE:
        return _scaled(a, b.core[::-1], dividing=True) if flat[1] else None
    elif operation is operations.NEGATE:
        return _sides(a)[::-1]
    elif operation is operations.ABS:
        straddles = anywhere((a.support[0] < 0) & (a.support[1] > 0))
        return None if straddles else _scaled(a, (choose(a.support[0] < 0, -1.0, 1.0),) * 2)
    elif operation is operations.POWER:
        return _scaled(a, b.core) if flat[1] and not anywhere((b.core[0] < 1) | (b.core[1] > 1)) else None
    elif operation.selects and tnorm is MIN:
        return _both(_chosen(operation, a, b, side) for side in (0, 1))
    return None


def _sides(form: LR) -> Sides:
    return Side(form.left, form.left_shape), Side(form.right, form.right_shape)


def _both(sides: Iterable[Side | None]) -> Sides | None:
    left, right = sides
    return (left, right) if left and right else None


def common_shape(a: Side, b: Side) -> Shape | None:
    """The shape of both, where a side with no spread can have any."""
    if a.shape is b.shape or not anywhere(b.spread > 0):
        return a.shape
    return None if anywhere(a.spread > 0) else b.shape


def _sum(tnorm: TNorm, a: Side, b: Side) -> Side | None:
    if (shape := common_shape(a, b)) is None:
        return None
    if tnorm is MIN:
        return Side(a.spread + b.spread, shape)
    larger = greatest(a.spread, b.spread)
    if tnorm is DRASTIC:
        return Side(larger, shape)
    if not isinstance(tnorm, Yager) or shape.root is None:
        return None
    # The greatest s₁u₁ + s₂u₂ with u₁ᵖ + u₂ᵖ = uᵖ is u times the dual norm of the spreads (Hölder).
    p = tnorm.p * shape.root
    if p <= 1:
        return Side(larger, shape)
    q = 1 / (1 - 1 / p)
    ratio = least(a.spread, b.spread) / greatest(larger, 5e-324)
    return Side(larger * plain(np.power(1 + np.power(ratio, q), 1 / q)), shape)


def _scaled(form: LR, factor: Ends, dividing: bool = False) -> Sides | None:
    """Times a number or an interval or, if `dividing`, times the interval of the inverses of these ends."""
    lower, upper = factor
    left, right = _sides(form)
    if lower is not upper and anywhere(wide := lower != upper):
        negative = form.support[0] < 0
        if anywhere(wide & negative & (form.support[1] > 0)):
            return None
        # A negative number has its least product with the factor's upper end.
        lower, upper = choose(negative, upper, lower), choose(negative, lower, upper)
    return _both([_times(left, right, lower, dividing), _times(right, left, upper, dividing)])


def _times(own: Side, opposite: Side, factor: Reals, dividing: bool) -> Side | None:
    """A negative factor brings the opposite side over."""
    side: Side | None = own
    if anywhere(negative := factor < 0):
        shape = common_shape(own, opposite) if anywhere(factor > 0) else opposite.shape
        side = shape and Side(choose(negative, opposite.spread, own.spread), shape)
    return side and Side(side.spread / abs(factor) if dividing else side.spread * abs(factor), side.shape)


def _chosen(operation: Operation, a: LR, b: LR, side: int) -> Side | None:
    """For `min`, `hull` and the like: the side of whichever operand gives this end at every level."""
    x, y = _sides(a)[side], _sides(b)[side]
    if (shape := common_shape(x, y)) is None:
        return None
    core, foot = operation.image(a.core, b.core)[side], operation.image(a.support, b.support)[side]
    not_a = (abs(core - a.core[side]) > 0) | (abs(foot - a.support[side]) > 0)
    not_b = (abs(core - b.core[side]) > 0) | (abs(foot - b.support[side]) > 0)
    return None if anywhere(not_a & not_b) else Side(choose(not_a, y.spread, x.spread) + 0.0 * core, shape)
