"""An interval series as a kernel and a diffusion, which are forecast apart and joined again."""

import numpy as np

from fuzzylang.forecasting.method import Caution, Fit, Method
from fuzzylang.values.arrays import Floats, Mask

EPSILON = float(np.finfo(float).eps)


HELD = Caution(
    "the modelled width falls below zero, so its last good value is held",
    "this keeps the bounds from crossing; `naive` or `auto` may suit these widths better",
)


def split(method: Method, bounds: Floats) -> dict[str, tuple[Method, Floats]]:
    """The parts that are forecast, by name, each with its method. Numbers are one part, with no name."""
    if len(bounds) == 1:
        return {"": (method, bounds[0])}
    lo, hi = bounds
    kernel, diffusion = lo / 2 + hi / 2, hi / 6 - lo / 6
    if method.is_curve:
        # A constant width carries the rounding errors of the bounds, which a curve could magnify.
        rounding = EPSILON * np.abs(kernel).max(axis=-1, keepdims=True)
        constant = np.ptp(diffusion, axis=-1, keepdims=True) <= rounding
        diffusion = np.where(constant, diffusion[..., :1], diffusion)
    return {"kernel": (method, kernel), "diffusion": (method.for_diffusion(), diffusion)}


def join(parts: list[Floats]) -> Floats:
    if len(parts) == 1:
        return parts[0][None]
    kernel, diffusion = parts
    return np.stack([kernel - 3 * diffusion, kernel + 3 * diffusion])


def never_negative(method: Method, fit: Fit, observed: Floats) -> Fit:
    """The fit of a diffusion, with its last good value held where it falls below zero."""
    rounding = 1e-12 * observed.max(axis=1, keepdims=True)
    if method.is_curve:
        path, held = _hold(np.hstack([fit.fitted, fit.forecast]), rounding)
        fitted, forecast = np.hsplit(path, [observed.shape[1]])
    else:
        # Each fitted value is a step from the observation before it, which is thus its last good value.
        below = fit.fitted < -rounding
        fitted = np.where(below, np.roll(observed, 1, axis=1), np.maximum(fit.fitted, 0))
        path, held = _hold(np.hstack([observed[:, -1:], fit.forecast]), rounding)
        forecast, held = path[:, 1:], held | below.any(axis=1)
    return Fit(fitted, forecast, fit.params, {**fit.cautions, HELD: held})


def _hold(path: Floats, rounding: Floats) -> tuple[Floats, Mask]:
    # NaN is where a curve has no value, as when a logistic has come back from infinity below zero.
    fallen = np.logical_or.accumulate((path < -rounding) | np.isnan(path), axis=1)
    last_good = np.take_along_axis(path, fallen.argmax(axis=1, keepdims=True) - 1, axis=1)
    return np.maximum(np.where(fallen, last_good, path), 0), fallen[:, -1]
