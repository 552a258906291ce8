"""What the grey models share: the window, the shift, the scaling and the refusal of negative data."""

import math
from collections.abc import Callable, Mapping
from copy import copy
from typing import Any

from fuzzylang.errors import Error
from fuzzylang.forecasting.grey.curves import Curve
from fuzzylang.forecasting.grey.report import formulas, level_ratios
from fuzzylang.forecasting.method import Caution, Fit, Method
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.reals import binary_scale
from fuzzylang.values.report import Section

STUCK_AT_ZERO = Caution(
    "the logistic curve starts at zero, so it stays there", "leave out the leading zeros, or give a `shift`"
)


class GreyModel(Method):
    is_curve = True

    def __init__(
        self,
        name: str,
        curve: Callable[[Floats, int, Floats], Curve],
        fewest: int,
        window: int | None,
        shift: float,
        weight_count: int | None = None,
    ) -> None:
        """`curve` takes the shifted series, the steps, and the series as observed."""
        if window is not None and window < fewest:
            raise Error(
                f"`{name}` needs at least {fewest} points, but `window` is {window}",
                f"give a `window` of {fewest} or more",
            )
        self.name, self.curve, self.fewest = name, curve, fewest
        self.window, self.shift, self.weight_count = window, shift, weight_count

    def fit(self, series: Floats, steps: int) -> Fit:
        shifted = series + self.shift
        scale = binary_scale(shifted.max(axis=1, keepdims=True))  # which keeps squares within range
        path, params, units = self.curve(shifted / scale, steps, series / scale)
        path = path * scale - self.shift
        path[:, 0] = series[:, 0]
        in_units = {name: (value * scale ** units.get(name, 0))[:, 0] for name, value in params.items()}
        stuck = {STUCK_AT_ZERO: (shifted[:, 0] == 0) & shifted.any(axis=1)} if self.name == "verhulst" else {}
        return Fit(path[:, : series.shape[1]], path[:, series.shape[1] :], in_units, stuck)

    def takes_length(self, lengths: Indices) -> Mask:
        enough = super().takes_length(lengths)
        return enough if self.weight_count is None else enough & (lengths == self.weight_count)

    def length_error(self, length: int) -> Error:
        if length < self.fewest:
            return super().length_error(length)
        return Error(
            f"`weights` has length {self.weight_count:,}, but `{self.name}` fits {length:,} points",
            "give one weight for each point, the oldest first",
        )

    def unusable(self, series: Floats) -> Mask:
        return series + self.shift < 0

    def point_error(self, series: Floats, point: int, noun: str) -> Error:
        enough = math.floor(-series.min()) + 1
        after_shift = f", which a `shift` of {self.shift:g} leaves below zero" if self.shift else ""
        return Error(
            f"`{self.name}` cannot fit negative data, but the {noun} is {series[point]:g}{after_shift}",
            f"lift the series with `{self.name}(shift = {enough:.15g})`, or use `auto`, which takes any sign",
        )

    def for_diffusion(self) -> Method:
        # A shift that lowers the level would take the much smaller diffusion below zero.
        lifted = copy(self)
        lifted.shift = max(self.shift, 0.0)
        return lifted

    def describe(self, series: Floats, params: Mapping[str, Any], part: str) -> list[Section]:
        shifted = series + self.shift
        return [
            *formulas(self.name, params, float(shifted[0]), self.shift, part),
            level_ratios(shifted, part),
        ]
