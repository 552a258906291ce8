"""The LR form: a core, and on each side a spread and a shape."""

from collections.abc import Hashable, Sequence
from typing import Self

import numpy as np

from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.form import Form, Seen, chained_bounds
from fuzzylang.values.forms.shapes import LINEAR, Shape
from fuzzylang.values.reals import Ends, Pick, Reals, anywhere


class LR(Form):
    """The support is held beside the spreads, since `tri(0.1, 0.7, 1)` must start at exactly 0.1."""

    __slots__ = ("left", "left_shape", "right", "right_shape")

    def __init__(
        self, core: Ends, support: Ends, left: Reals, right: Reals, left_shape: Shape, right_shape: Shape
    ) -> None:
        self.core = core
        self.support = support
        self.left = left
        self.right = right
        self.left_shape = left_shape
        self.right_shape = right_shape

    @property
    def core_lo(self) -> Reals:
        return self.core[0]

    @property
    def core_hi(self) -> Reals:
        return self.core[1]

    @property
    def structure(self) -> Hashable:
        return self.left_shape.name, self.right_shape.name

    def ends(self, levels: Floats, seen: Seen) -> Ends:
        reach = self.left_shape.reach(levels)
        lo = np.maximum(self.core[0] - self.left * reach, self.support[0])
        if self.right_shape is not self.left_shape:
            reach = self.right_shape.reach(levels)
        return lo, np.minimum(self.core[1] + self.right * reach, self.support[1])

    def end(self, side: int, levels: Floats) -> Reals:
        if side:
            return np.minimum(self.core[1] + self.right * self.right_shape.reach(levels), self.support[1])
        return np.maximum(self.core[0] - self.left * self.left_shape.reach(levels), self.support[0])

    def rebuilt(self, pick: Pick, operands: tuple[Form, ...]) -> Self:
        core, support = reals.picked(self.core, pick), reals.picked(self.support, pick)
        return type(self)(core, support, pick(self.left), pick(self.right), self.left_shape, self.right_shape)

    def joined(self, parts: Sequence["LR"], counts: Sequence[int], operands: tuple[Form, ...]) -> Form:
        return LR(
            *chained_bounds(parts, counts),
            *reals.chain_ends([(part.left, part.right) for part in parts], counts),
            self.left_shape,
            self.right_shape,
        )


def upright(ends: Ends) -> LR:
    """A number or an interval as a fuzzy number."""
    zero = 0.0 if type(ends[0]) is float else 0.0 * ends[0] + 0.0
    return LR(ends, ends, zero, zero, LINEAR, LINEAR)


def is_upright(form: Form) -> bool:
    """Whether every row is a number or an interval, which every t-norm treats alike."""
    return type(form) is LR and not (anywhere(form.left > 0.0) or anywhere(form.right > 0.0))


def straightened(form: Form) -> LR:
    """The linear form with the same core and support."""
    (core_lo, core_hi), (lo, hi) = form.core, form.support
    return LR(form.core, form.support, core_lo - lo, hi - core_hi, LINEAR, LINEAR)
