"""A grey model whose power or order is searched for, and the work that a backtest's searches share."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from fuzzylang.control import blocks, checkpoint
from fuzzylang.forecasting.grey.curves import Curve
from fuzzylang.forecasting.grey.model import GreyModel
from fuzzylang.forecasting.grey.search import (
    Curves,
    Prefixes,
    best_setting,
    errors_of_prefixes,
    errors_of_rows,
    inverse_sizes,
)
from fuzzylang.forecasting.method import Method
from fuzzylang.forecasting.panel import Panel
from fuzzylang.forecasting.parts import split
from fuzzylang.values.arrays import Floats, Indices
from fuzzylang.values.reals import binary_scale

# Searches share their work if the series are so long, and from so few to so many are beginnings of one.
LEAST_POINTS, FEWEST_SHARING, MOST_SHARING = 500, 8, 128
MOST_RANGE = 1000  # the greatest value over the harmonic mean


class Family(NamedTuple):
    """A curve with one setting."""

    curve: Curves
    prefixes: Prefixes
    grid: Floats
    plain: float  # the setting that gives `gm`


class SearchedModel(GreyModel):
    def __init__(
        self, name: str, family: Family, window: int | None, shift: float, known: Mapping[bytes, float]
    ) -> None:
        """`known` are settings that have been found, by the digest of the very numbers that were searched."""

        def curve(x: Floats, steps: int, observed: Floats) -> Curve:
            digests = map(_digest, x, observed) if known and x.shape[1] >= LEAST_POINTS else [b""]
            settings = np.array([[known.get(digest, np.nan)] for digest in digests])
            if np.isnan(settings).any():
                errors = errors_of_rows(family.curve, x, observed)
                settings = best_setting(errors, len(x), x.shape[1], family.grid, family.plain)
            return family.curve(x, steps, settings)

        super().__init__(name, curve, 5, window, shift)
        self.family = family

    @np.errstate(all="ignore")
    def for_origins(self, past: Panel) -> Method:
        bounds, starts, lengths = past.last(self.window)
        known: dict[bytes, float] = {}
        long = lengths >= LEAST_POINTS
        firsts, places, counts = np.unique(starts[long], return_index=True, return_counts=True)
        for start, place, count in zip(firsts, places, counts, strict=True):
            checkpoint(place, long.sum())
            if count >= FEWEST_SHARING:
                own = lengths[long][place : place + count]
                for method, series in split(self, bounds[:, start : start + own[-1]]).values():
                    assert isinstance(method, SearchedModel)
                    known.update(method._settings(series, own))
        return SearchedModel(self.name, self.family, self.window, self.shift, known)

    def _settings(self, series: Floats, lengths: Indices) -> Iterator[tuple[bytes, float]]:
        shifted = series + self.shift
        scales = binary_scale(np.maximum.accumulate(shifted)[lengths - 1])
        # Where a few points make the whole error, rounding may decide, and it must be that of a lone search.
        weights = inverse_sizes(series[None])[0]
        is_tame = scales * weights.cumsum()[lengths - 2] <= MOST_RANGE * lengths
        is_tame &= 2 * (weights > 0).cumsum()[lengths - 2] > lengths
        for scale in np.unique(scales[is_tame]):
            alike = lengths[is_tame & (scales == scale)]
            for block in blocks(len(alike), MOST_SHARING):
                yield from self._shared_search(shifted / scale, series / scale, alike[block])

    def _shared_search(self, x: Floats, observed: Floats, lengths: Indices) -> Iterator[tuple[bytes, float]]:
        _, prefixes, grid, plain = self.family
        errors = errors_of_prefixes(prefixes, x[None, : lengths[-1]], observed[None, : lengths[-1]], lengths)
        settings = best_setting(errors, len(lengths), lengths[0], grid, plain)
        for length, setting in zip(lengths, settings[:, 0].tolist(), strict=True):
            yield _digest(x[:length], observed[:length]), setting


def _digest(x: Floats, observed: Floats) -> bytes:
    from hashlib import sha256

    return sha256(x.tobytes() + observed.tobytes()).digest()
