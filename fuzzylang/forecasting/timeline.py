"""The spacing of a series' times, its gaps, and the times that come next."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzylang.forecasting.groups import Groups
from fuzzylang.forecasting.times import QUARTER, Moments, number_scale, rises
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.quarters import write_quarters

DAY, MONTH = np.timedelta64(1, "D"), np.timedelta64(1, "M")
SHORTEST_MONTH = 25  # days from one month's last trading day to the next one's, at the least


class Timeline(ABC):
    """The rising times of series that lie end to end, as ticks on a scale where they are evenly spaced."""

    allows_gaps = False

    def __init__(self, ticks: NDArray[Any], lengths: Indices) -> None:
        self._ticks, self._lengths = ticks.astype(float), lengths
        self._ends = np.cumsum(lengths) - 1
        self._groups = Groups.of_lengths(lengths)
        self._rises = rises(self._ticks, lengths)
        # One point has no spacing, and two cannot tell theirs from a gap, so they borrow from the others.
        spacing = self._spacing()
        is_shown = (lengths > 1) & np.isin(spacing, spacing[lengths > 2])
        self.spacing = np.where(is_shown, spacing, np.nan_to_num(np.fmin.reduce(spacing), nan=1))

    def _spacing(self) -> Floats:
        return self._groups.least(self._rises)

    @abstractmethod
    def _times(self, ticks: Floats) -> NDArray[Any]:
        """The times of a matrix of ticks, which has a row for each series."""

    @property
    def gaps(self) -> Mask:
        """The points that come later than their series' spacing would have them."""
        return self._rises > self._slack * self.spacing[self._groups.codes]

    @property
    def sparser(self) -> Mask:
        """The series whose steps are longer than another's."""
        return np.asarray(self.spacing > self._slack * self.spacing.min())

    @property
    def _slack(self) -> float:
        """Fractions such as 2024.083 for February are rounded."""
        return 1.02 if (self._ticks % 1).any() else 1

    def following(self, steps: int) -> NDArray[Any]:
        """The next times of each series in turn; missing for an empty one."""
        ticks = self._ticks[self._ends, None] + self._stride()[:, None] * np.arange(1, steps + 1)
        return np.asarray(lists.blank(self._times(ticks).ravel(), np.repeat(self._lengths == 0, steps)))

    def _stride(self) -> Floats:
        return self.spacing


class Numbers(Timeline):
    def _stride(self) -> Floats:
        return np.where(self._lengths > 1, self._groups.mean(self._rises), self.spacing)

    def _times(self, ticks: Floats) -> NDArray[Any]:
        # Rounded, so that 0.1 and 0.2 go on to 0.3 itself.
        places = 13 - int(np.log10(np.abs(ticks).max() + self.spacing.max()))
        return ticks.round(places) if 0 < places < 30 else ticks


class Quarters(Timeline):
    def __init__(self, ticks: NDArray[Any], lengths: Indices, example: str) -> None:
        super().__init__(ticks, lengths)
        self._example = example

    def _times(self, ticks: Floats) -> NDArray[Any]:
        return lists.objects(write_quarters(ticks.astype(int).ravel().tolist(), like=self._example))


class Calendar(Timeline):
    """Times that are written as the given ones were: as ISO text, or as numbers such as 202401."""

    def __init__(self, ticks: NDArray[Any], lengths: Indices, moments: Moments, scale: int | None) -> None:
        """`scale` is that of times written as numbers."""
        super().__init__(ticks, lengths)
        self._moments, self._scale = moments, scale

    @abstractmethod
    def _moments_at(self, ticks: NDArray[np.int64]) -> Moments: ...

    def _times(self, ticks: Floats) -> NDArray[Any]:
        texts = self._moments_at(ticks.astype(np.int64)).astype(self._moments.dtype).astype(str)
        if self._scale is None:
            return texts.astype(object)
        return np.asarray(np.strings.replace(texts, "-", "").astype(float) / self._scale)


class Months(Calendar):
    def _moments_at(self, ticks: NDArray[np.int64]) -> Moments:
        days = self._moments.astype("M8[D]")
        day_of_month = (days - days.astype("M8[M]")).astype(float)
        always_last = self._groups.least(_is_month_end(days).astype(float)) == 1
        usual_day = np.where(always_last, 30, np.nan_to_num(self._groups.greatest(day_of_month))).astype(int)
        months = ticks.astype("M8[M]")
        last_days = (months + MONTH).astype("M8[D]") - DAY
        return np.asarray(np.minimum(months.astype("M8[D]") + DAY * usual_day[:, None], last_days))


class Days(Calendar):
    """Days, or a finer unit. Trading days have gaps, so the spacing is 1 if that occurs, or the median."""

    allows_gaps = True

    def _spacing(self) -> Floats:
        ordered = self._rises[np.lexsort([self._rises, self._groups.codes])]
        middles = self._ends - self._lengths + np.maximum(self._lengths // 2, 1)
        return np.where(super()._spacing() == 1, 1, ordered[np.minimum(middles, self._ends)])

    def _moments_at(self, ticks: NDArray[np.int64]) -> Moments:
        moments = ticks.astype(self._moments.dtype)
        if self._moments.dtype != "M8[D]":
            return moments
        last = self._moments[self._ends, None]
        works_weekends = self._groups.greatest((~np.is_busday(self._moments)).astype(float)) == 1
        skips_weekends = ~works_weekends & (self.spacing == 1) & (self._groups.greatest(self._rises) > 2)
        weekdays = np.busday_offset(last, np.arange(1, ticks.shape[1] + 1), roll="backward")
        return np.where(skips_weekends[:, None], weekdays, moments)


def timeline_of(times: NDArray[Any], moments: Moments | None, lengths: Indices) -> Timeline:
    if moments is None:
        return Numbers(times, lengths)
    if moments.dtype == QUARTER:
        return Quarters(moments, lengths, times[-1])
    scale = number_scale(times) if times.dtype == float else None
    days = moments.astype("M8[D]")
    if moments.dtype != "M8[M]" and (days == moments).all():
        moments = days
    if moments.dtype == "M8[M]" or (moments.dtype == "M8[D]" and _is_monthly(days, lengths)):
        return Months(moments.astype("M8[M]"), lengths, moments, scale)
    return Days(moments, lengths, moments, scale)


def _is_month_end(days: Moments) -> Mask:
    return np.asarray((days + DAY).astype("M8[M]") != days.astype("M8[M]"))


def _is_monthly(days: Moments, lengths: Indices) -> bool:
    """Whether dates stand for months, quarters or years: each in its own month, and near one day of it."""
    months = days.astype("M8[M]")
    day_rises, month_rises = rises(days.astype(float), lengths), rises(months.astype(float), lengths)
    later = ~np.isnan(day_rises)
    if not later.any() or day_rises[later].min() < SHORTEST_MONTH or month_rises[later].min() < 1:
        return False
    drift = np.abs(rises((days - months).astype(float), lengths)[later])
    if not drift.any() or _is_month_end(days).all():
        return True
    return bool(drift.max() <= 10 and np.ptp(day_rises[later]) > 0)
