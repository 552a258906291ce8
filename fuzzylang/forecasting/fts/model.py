"""A fuzzy time series: its universe, its sets, and the differences on which it works."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.forecasting.fts import cmeans, partitions
from fuzzylang.forecasting.fts.inference import Inference
from fuzzylang.forecasting.fts.report import describe_rules
from fuzzylang.forecasting.fts.rules import Relation
from fuzzylang.forecasting.fts.sets import Sets
from fuzzylang.forecasting.method import Caution, Fit, Method
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.report import Section

Partition: TypeAlias = Literal["uniform", "fcm", "quantile", "automatic"] | Floats

MOST_INTERVALS = 1_000_000
ROUNDING = 16 * float(np.finfo(float).eps)  # of a series' size: values nearer than this are equal

NOTES = {
    "k": "levels of rules",
    "fallbacks": "forecast steps that had no rule, and took the midpoint of the latest set",
}
STRAY = Caution(
    "a value lies in so wide an interval that it belongs to no set, and it counts as the lowest set",
    'use fewer intervals, or `partition = "uniform"`',
)


@dataclass
class FuzzyTimeSeries(Method):
    levels: int
    relation: Relation
    partition: Partition
    intervals: int
    length: float | None
    universe: tuple[float, float] | None
    difference: bool
    order: int

    def __post_init__(self) -> None:
        self.name, self.notes = "fts", NOTES
        self.lead_in = self.order + self.difference
        self.fewest = self.lead_in + 1

    def fit(self, series: Floats, steps: int) -> Fit:
        inference = self._learn(series)
        fitted = np.full(series.shape, np.nan)
        fitted[:, self.lead_in :] = inference.fitted()
        forecast, fallbacks = inference.ahead(steps)
        if self.difference:
            fitted[:, 1:] += series[:, :-1]
            forecast = series[:, -1:] + forecast.cumsum(axis=1)
        counts = inference.sets.counts[:, 0].astype(float)
        params = {"intervals": counts, "k": np.minimum(counts, self.levels), "fallbacks": fallbacks}
        return Fit(fitted, forecast, params, {STRAY: inference.has_stray})

    def extra_size(self, bounds: Floats) -> int:
        if self.length is None:
            return self.intervals if isinstance(self.partition, str) else len(self.partition)
        # The changes of a series span at most twice its range.
        lo, hi = self.universe or (float(np.nanmin(bounds)), float(np.nanmax(bounds)))
        return math.ceil(min(MOST_INTERVALS, 2 * (hi - lo) / self.length))

    def unusable(self, series: Floats) -> Mask:
        outside = super().unusable(series)
        if self.universe is not None:
            outside[:, int(self.difference) :] = self._outside(self._values(series), _rounding(series))
        return outside

    def point_error(self, series: Floats, point: int, noun: str) -> Error:
        assert self.universe is not None
        values = self._values(series[None])[0]
        given = "the universe" if isinstance(self.partition, str) else "the edges of `partition`,"
        subject = f"the change of the {noun}" if self.difference else f"the {noun}"
        message = f"{subject} is {values[point - self.difference]:.10g}, outside {given} "
        message += "[{:.10g}, {:.10g}]".format(*self.universe)
        if self.difference and not self._outside(series, 0.0).any():
            return Error(message, "`fts` models the changes by default; add `difference = false` for levels")
        return Error(message, f"widen it to hold [{values.min():.10g}, {values.max():.10g}], or leave it out")

    def for_diffusion(self) -> Method:
        if isinstance(self.partition, str):
            return replace(self, length=None, universe=None)
        return replace(self, partition="uniform", intervals=len(self.partition) - 1, universe=None)

    def lists(self, series: Floats) -> dict[str, Floats]:
        sets = self._sets(self._values(series[None]), _rounding(series[None]))
        return {"edges": sets.edges[0], "midpoints": sets.midpoints[0]}

    def describe(self, series: Floats, params: Mapping[str, Any], part: str) -> list[Section]:
        subject = f" of the changes{part}" if self.difference else part
        return describe_rules(self._learn(series[None]), subject, part)

    def _values(self, series: Floats) -> Floats:
        return np.diff(series, axis=1) if self.difference else series

    def _outside(self, values: Floats, rounding: Floats | float) -> Mask:
        assert self.universe is not None
        return (values < self.universe[0] - rounding) | (values > self.universe[1] + rounding)

    def _learn(self, series: Floats) -> Inference:
        values = self._values(series)
        sets = self._sets(values, _rounding(series))
        return Inference(sets, values, self.levels, self.order, self.relation)

    def _sets(self, values: Floats, rounding: Floats) -> Sets:
        if not isinstance(self.partition, str):
            return Sets(np.tile(self.partition, (len(values), 1)), rounding)
        if self.universe is None:
            lo, hi = values.min(axis=1, keepdims=True), values.max(axis=1, keepdims=True)
        else:
            lo, hi = (np.full((len(values), 1), end) for end in self.universe)
        if self.length is not None:
            if not ((hi - lo) / self.length <= MOST_INTERVALS).all():
                raise Error(
                    f"a `length` of {self.length:g} would make more than {MOST_INTERVALS:,} intervals",
                    "give a greater `length`, in the units of the series",
                )
            return Sets(partitions.multiples(lo, hi, self.length, rounding), rounding)
        if self.partition == "uniform":
            return Sets(partitions.uniform(lo, hi, self.intervals), rounding)
        if self.partition == "automatic":
            cuts = partitions.automatic(values, rounding)[:, 1:-1]
            cuts = np.where(cuts >= values.max(axis=1, keepdims=True) - rounding, hi, cuts)
        else:
            cuts = partitions.quantiles(values, self.intervals)
            cuts = cmeans.centers(values, cuts) if self.partition == "fcm" else cuts
        return Sets(np.hstack([lo, cuts, hi]), rounding)


def _rounding(series: Floats) -> Floats:
    size: Floats = np.maximum(series.max(axis=1, keepdims=True), -series.min(axis=1, keepdims=True))
    return ROUNDING * size
