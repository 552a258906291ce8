"""The rows of a problem as centers and spreads."""

from typing import NamedTuple, Self

import numpy as np

from fuzzylang.regression.scaling import column_scales
from fuzzylang.values.arrays import Floats, Indices, Rows


class Sample(NamedTuple):
    """Spreads have an axis of parts (μ, and 1 − ν if any variable is an IFN) and then an axis of sides
    (left and right, or one if all the data are symmetric). The intercept is a term of ones.
    """

    center: Floats  # rows
    spreads: Floats  # parts × sides × rows
    term_centers: Floats  # terms × rows
    term_spreads: Floats  # parts × sides × terms × rows

    @property
    def rows(self) -> int:
        return len(self.center)

    @property
    def terms(self) -> int:
        return len(self.term_centers)

    @property
    def spread_layout(self) -> tuple[int, ...]:
        """The shape of the coefficients' spreads: parts × sides × terms."""
        return self.term_spreads.shape[:3]

    @property
    def term_widths(self) -> Floats:
        """The widest spread of each term in each row."""
        widths: Floats = self.term_spreads.max(axis=(0, 1))
        return widths

    def take(self, rows: Rows) -> Self:
        return type(self)(*(each[..., rows] for each in self))

    def places(self) -> tuple[Indices, Indices]:
        """Where the centers and the spreads stand in a vector of all the coefficients' numbers."""
        spreads = np.arange(np.prod(self.spread_layout)).reshape(self.spread_layout)
        return np.arange(self.terms), self.terms + spreads

    def spread_names(self) -> list[str]:
        parts, sides, _ = self.spread_layout
        names = ["left", "right"] if sides == 2 else ["spread"]
        return [prefix + name for prefix in ("", "nu_")[:parts] for name in names]


class Units(NamedTuple):
    """An exact change of units, and of the response's origin, which brings every variable to about 1."""

    origin: float
    response: float
    terms: Floats

    @classmethod
    def of(cls, sample: Sample, intercept: bool) -> Self:
        origin = float(np.quantile(sample.center, 0.5, method="lower")) if intercept else 0.0
        response = column_scales(np.maximum(np.abs(sample.center - origin), sample.spreads.max(axis=(0, 1))))
        terms = column_scales(np.maximum(np.abs(sample.term_centers), sample.term_widths).T)
        return cls(origin, float(response), terms)

    def scaled(self, sample: Sample) -> Sample:
        origin, response, terms = self.origin, self.response, self.terms[:, None]
        return Sample(
            (sample.center - origin) / response,
            sample.spreads / response,
            sample.term_centers / terms,
            sample.term_spreads / terms,
        )

    def restored(self, numbers: Floats) -> Floats:
        """The coefficients' numbers for the scaled sample, in the data's own units."""
        restored = (numbers.reshape(-1, len(self.terms)) * self.response / self.terms).ravel()
        restored[0] += self.origin
        return restored
