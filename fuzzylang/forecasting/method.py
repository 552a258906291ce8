"""What every forecasting method offers. A method works on a matrix with one series in each row."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.errors import Error, counted
from fuzzylang.forecasting.panel import Panel
from fuzzylang.values.arrays import Floats, Indices, Mask
from fuzzylang.values.report import Section

GREATEST = 1e300  # of a value, which leaves room for its sums and differences


class Caution(NamedTuple):
    """A warning that applies to some of the series."""

    message: str
    hint: str


class Fit(NamedTuple):
    """A series that the method cannot fit has values that are not finite."""

    fitted: Floats  # series × points
    forecast: Floats  # series × steps
    params: Mapping[str, Floats]
    cautions: Mapping[Caution, Mask] = {}


class Method(ABC):
    """A method with its options set."""

    name: str
    fewest: int = 1  # points that it needs
    lead_in: int = 1  # first points whose fitted values are missing, or are no estimates
    window: int | None = None  # it uses only this many of the last points
    is_causal = False  # each fitted value is the forecast from the points before it
    is_curve = False  # fitted values and forecasts lie on one curve
    notes: Mapping[str, str] = MappingProxyType({})  # what each parameter means, for the report

    @abstractmethod
    def fit(self, series: Floats, steps: int) -> Fit:
        """Fit every row. NumPy's floating-point warnings are off."""

    def extra_size(self, bounds: Floats) -> int:
        """About how many numbers a fit holds for each series, beyond its points and steps."""
        return 0

    def takes_length(self, lengths: Indices) -> Mask:
        return lengths >= self.fewest

    def length_error(self, length: int) -> Error:
        return Error(
            f"`{self.name}` needs at least {counted(self.fewest, 'point')}, but the series has {length:,}",
            "`auto` works with any number of points" if length else "every value of it is missing",
        )

    def unusable(self, series: Floats) -> Mask:
        """The points that this method refuses."""
        return np.zeros(series.shape, dtype=bool)

    def point_error(self, series: Floats, point: int, noun: str) -> Error:
        """Why a point of one series is unusable. `noun` is "value" or "kernel"."""
        raise NotImplementedError

    def for_diffusion(self) -> "Method":
        """This method without the options that are stated in the units of the series' level."""
        return self

    def for_origins(self, past: Panel) -> "Method":
        """This method, having done once the work that these series share. They are a backtest's, in order.

        No series' result may depend on a later point.
        """
        return self

    def lists(self, series: Floats) -> dict[str, Floats]:
        """The parameters of one series that are lists, and so have no place in a table of groups."""
        return {}

    def describe(self, series: Floats, params: Mapping[str, Any], part: str) -> list[Section]:
        """The report's sections on one series. `part` ends their titles, as in " of the kernel"."""
        return []
