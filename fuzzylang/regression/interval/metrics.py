"""How well predicted intervals match observed ones."""

import math

import numpy as np

from fuzzylang.regression.columns import support
from fuzzylang.regression.scaling import NOISE, ROUNDING, column_scales, determination
from fuzzylang.values.arrays import Floats
from fuzzylang.values.lists import List


def interval_metrics(observed: List, predicted: List) -> dict[str, float | None]:
    """Every measure by name. One whose denominator is zero, rounding aside, is None."""
    ends = np.array([*support(observed), *support(predicted)])
    unit = float(column_scales(ends.ravel()))
    ends /= unit
    lo, hi, fitted_lo, fitted_hi = ends
    magnitude = max(-lo.min(), hi.max())
    noise = NOISE * magnitude
    # Data far from 0, such as timestamps, have the scale of their range and not of their size.
    tolerance = max(ROUNDING * min(magnitude, 1000 * (hi.max() - lo.min())), noise)

    lo_errors, hi_errors = lo - fitted_lo, hi - fitted_hi
    width, fitted_width = hi - lo, fitted_hi - fitted_lo
    shared = np.maximum(np.minimum(hi, fitted_hi) - np.maximum(lo, fitted_lo), 0)
    gaps = np.maximum(lo - fitted_hi, fitted_lo - hi)
    return {
        "rmse_lo": _root_mean_square(lo_errors, unit),
        "rmse_hi": _root_mean_square(hi_errors, unit),
        "r2_lo": _squared_correlation(lo, fitted_lo),
        "r2_hi": _squared_correlation(hi, fitted_hi),
        # |c − ĉ| + |r − r̂| is the larger of the two ends' errors.
        "rmse_h": _root_mean_square(np.maximum(np.abs(lo_errors), np.abs(hi_errors)), unit),
        "r2_center": _determination(lo + hi, lo_errors + hi_errors, noise),
        "r2_radius": _determination(width, hi_errors - lo_errors, noise),
        "accuracy": _mean_share(shared, width + fitted_width - shared),
        "observed_covered": _mean_share(shared, width),
        "predicted_covered": _mean_share(shared, fitted_width, noise),
        "disjoint": float(np.count_nonzero(gaps > tolerance)),
        "touching": float(np.count_nonzero(np.abs(gaps) <= tolerance)),
    }


def _root_mean_square(errors: Floats, unit: float) -> float | None:
    root = math.sqrt(errors @ errors / len(errors)) * unit
    return root if math.isfinite(root) else None


def _squared_correlation(first: Floats, second: Floats) -> float | None:
    if any(np.ptp(each) <= NOISE * np.abs(each).max() for each in (first, second)):
        return None
    first, second = (_deviations(each) / np.ptp(each) for each in (first, second))
    return min(float((first @ second) ** 2 / (first @ first) / (second @ second)), 1.0)


def _determination(observed: Floats, errors: Floats, noise: float) -> float | None:
    """1 − SSE/SST."""
    deviations = _deviations(observed)
    total = float(deviations @ deviations)
    if np.abs(deviations).max() <= noise or not total:
        return None
    share = float(errors @ errors) / total
    return determination(share) if math.isfinite(share) else None


def _deviations(values: Floats) -> Floats:
    # The mean of numbers far from 0 would be rounded to their last bit.
    deviations: Floats = values - values[0]
    deviations -= deviations.mean()
    return deviations


def _mean_share(part: Floats, whole: Floats, noise: float = 0) -> float | None:
    return float(np.mean(part / whole)) if whole.min() > noise else None
