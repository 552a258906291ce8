"""Measures of fit, for every kind of response."""

import math
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.regression.columns import centers
from fuzzylang.regression.cuts.error import cut_error
from fuzzylang.regression.interval.metrics import interval_metrics
from fuzzylang.regression.scaling import determination, root_mean_square
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.uncertain import distances, measures

Metrics: TypeAlias = dict[str, float | None]

BLOCK = 16384


class Measure(NamedTuple):
    meaning: str
    better: Literal["lower", "higher"]

    def __str__(self) -> str:
        return f"{self.meaning}; {self.better} is better"


MEASURES = {
    "rmse": Measure("root mean square error of the centers", "lower"),
    "mae": Measure("mean absolute error of the centers", "lower"),
    "r2": Measure("share of the centers' variation explained", "higher"),
    "mkb": Measure("Kim and Bishu's error in area", "lower"),
    "ms": Measure("similarity: common area over joint area", "higher"),
    "msm": Measure("similarity: common area over mean area", "higher"),
    "d1": Measure("mean distance D1", "lower"),
    "d2": Measure("mean distance D2", "lower"),
    "d3": Measure("mean distance D3", "lower"),
    "cut_error": Measure("weighted squared error of the cuts", "lower"),
    "rmse_lo": Measure("root mean square error of the lower ends", "lower"),
    "rmse_hi": Measure("root mean square error of the upper ends", "lower"),
    "rmse_h": Measure("root mean square Hausdorff distance", "lower"),
    "r2_lo": Measure("squared correlation of the lower ends", "higher"),
    "r2_hi": Measure("squared correlation of the upper ends", "higher"),
    "r2_center": Measure("share of the centers' variation explained", "higher"),
    "r2_radius": Measure("share of the radii's variation explained", "higher"),
    "accuracy": Measure("common width over joint width", "higher"),
    "observed_covered": Measure("share of the observed width that is predicted", "higher"),
    "predicted_covered": Measure("share of the predicted width that is observed", "higher"),
    "disjoint": Measure("rows with a gap between the two", "lower"),
    "touching": Measure("rows where the two meet in one point", "lower"),
}


@np.errstate(all="ignore")
def regression_metrics(observed: List, predicted: List) -> Metrics:
    """The measures of the higher of the two kinds, after those of numbers if numbers were observed.

    The lists have a row at least, and none missing.
    """
    kinds = {kind_of(observed), kind_of(predicted)}
    crisp = _crisp_metrics(centers(observed), centers(predicted))
    metrics = dict(crisp) if kind_of(observed) == "number" else {}
    if kinds & {"fuzzy", "ifn"}:
        metrics |= {**_fuzzy_metrics(observed, predicted), "rmse": crisp["rmse"], "r2": crisp["r2"]}
    elif kinds != {"number"}:
        metrics |= interval_metrics(observed, predicted)
    return {
        name: None if value is None or not math.isfinite(value) else float(value)
        for name, value in metrics.items()
    }


def _crisp_metrics(observed: Floats, predicted: Floats) -> Metrics:
    errors = observed / 2 - predicted / 2
    rmse = 2 * root_mean_square(errors)
    varies = np.ptp(observed) > 1e-14 * np.abs(observed).max()
    r2 = determination(np.square(rmse / root_mean_square(observed - _mean(observed)))) if varies else None
    return {"rmse": rmse, "mae": 2 * _mean(np.abs(errors)), "r2": r2}


def _fuzzy_metrics(observed: List, predicted: List) -> Metrics:
    count = lists.length(observed)
    means = np.zeros(6)
    for first in range(0, count, BLOCK):
        checkpoint(first, count)
        a, b = (lists.take(values, slice(first, first + BLOCK)) for values in (observed, predicted))
        by_row = [*measures.fit_measures(a, b), distances.d1(a, b), distances.d2(a, b), distances.d3(a, b)]
        means += (np.array(by_row) / count).sum(axis=1)
    return {
        **dict(zip(("mkb", "ms", "msm", "d1", "d2", "d3"), means, strict=True)),
        "cut_error": cut_error(observed, predicted),
    }


def _mean(values: Floats) -> float:
    return float((values / len(values)).sum())
