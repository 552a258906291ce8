"""What went wrong or looks doubtful in a fit: an error for a lone series, and warnings for groups."""

from collections.abc import Iterator

import numpy as np

from fuzzylang.errors import Error, listing
from fuzzylang.forecasting.fitting import PanelFit
from fuzzylang.forecasting.method import Caution, Method
from fuzzylang.forecasting.parts import split
from fuzzylang.forecasting.series import Data, Series, label_text
from fuzzylang.values.arrays import Mask

_WAY_OUT = "read the backtest, and try fewer steps or another method"
NEGATIVE = Caution("the forecast goes below zero, though the data never do", _WAY_OUT)
TENFOLD = Caution("the forecast passes ten times the greatest size of the data", _WAY_OUT)
SPARSER = Caution(
    "the times are further apart than in another group, and so are the forecasts",
    "if periods are absent from the data, fill them in",
)
MOST_NAMES = 5


def review(method: Method, data: Data, series: Series, fit: PanelFit) -> Iterator[Caution]:
    if fit.failed.any():
        yield from _failures(method, data, series, fit)
    found = {**fit.cautions, **_runaways(series, fit)}
    if series.timeline and not series.timeline.allows_gaps:
        found[SPARSER] = series.timeline.sparser
    for caution, applies in found.items():
        if applies.any():
            place = "" if series.names is None else f"in {_groups(series, applies)}, "
            yield Caution(place + caution.message, caution.hint)


def _failures(method: Method, data: Data, series: Series, fit: PanelFit) -> Iterator[Caution]:
    """One warning for each kind of failure, with the cause in the first group that has it."""
    wrong_length = ~method.takes_length(series.panel.last(method.window).lengths)
    refused = fit.refused >= 0
    for failed in wrong_length, refused, fit.failed & ~wrong_length & ~refused:
        if failed.any():
            first = int(failed.argmax())
            error = _cause(method, data, series, fit, first)
            if series.names is None:
                raise error
            which = f"in {label_text(np.asarray(series.names)[first])}, " if failed.sum() > 1 else ""
            yield Caution(
                f"no forecast for {_groups(series, failed)}: {which}{error.message}", error.hint or ""
            )


def _cause(method: Method, data: Data, series: Series, fit: PanelFit, group: int) -> Error:
    bounds, starts, lengths = series.panel.last(method.window)
    start, length, point = int(starts[group]), int(lengths[group]), int(fit.refused[group])
    if not method.takes_length(lengths)[group]:
        return method.length_error(length)
    if point < 0:
        other = "another method" if method.name == "auto" else "`auto`"
        return Error(
            f"the values that `{method.name}` gives for this series are not all finite",
            f"they run off to infinity; forecast fewer steps, or use {other}",
        )
    part, (_, values) = next(iter(split(method, bounds[:, start : start + length]).items()))
    with np.errstate(all="ignore"):
        error = method.point_error(values, point, part or "value")
    return Error(f"row {data.row_numbers[series.rows][start + point]}: {error.message}", error.hint)


@np.errstate(over="ignore")
def _runaways(series: Series, fit: PanelFit) -> dict[Caution, Mask]:
    bounds, starts, lengths = series.panel
    least, greatest = np.full((2, len(starts)), np.nan)
    least[lengths > 0] = np.minimum.reduceat(bounds[0], starts[lengths > 0])
    greatest[lengths > 0] = np.maximum.reduceat(bounds[-1], starts[lengths > 0])
    size = np.maximum(-least, greatest)
    return {
        NEGATIVE: (least >= 0) & (fit.forecast[0].min(axis=1) < -1e-9 * size),
        TENFOLD: (size > 0) & (np.abs(fit.forecast).max(axis=(0, 2)) > 10 * size),
    }


def _groups(series: Series, chosen: Mask) -> str:
    names = np.asarray(series.names)[chosen]
    shown = [label_text(name) for name in names[:MOST_NAMES]]
    more = [f"{len(names) - MOST_NAMES:,} more"] if len(names) > MOST_NAMES else []
    return f"group{'s' * (len(names) > 1)} {listing([*shown, *more])}"
