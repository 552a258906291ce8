"""The grey models as users name them, with their options."""

from typing import Annotated, Literal, TypeAlias

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.forecasting.grey import curves, prefixes
from fuzzylang.forecasting.grey.model import GreyModel
from fuzzylang.forecasting.grey.searched import Family, SearchedModel
from fuzzylang.forecasting.method import Method
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds

Window: TypeAlias = Annotated[int, Bounds(at_least=4)] | None
Weights: TypeAlias = Literal["harmonic", "linear", "first", "last"] | Floats

# The error changes fastest with the power near 1, and with the order near 0, where its
# valleys are as narrow as a few percent of the order.
POWERS = np.append(np.arange(-20, 20) / 20, 0.999)
ORDERS = np.concatenate([[0], np.geomspace(0.001, 0.5, 120), np.arange(11, 41) / 20])


def gm(*, window: Window = None, shift: float = 0.0) -> Method:
    """GM(1,1), the classical grey model: exponential growth or decay."""
    return GreyModel("gm", lambda x, steps, _: curves.gm(x, steps), 4, window, shift)


def ngm(*, weights: Weights = "harmonic", window: Window = None, shift: float = 0.0) -> Method:
    """NGM(1,1): an exponential plus a constant, from an initial condition that favours new points."""
    if not isinstance(weights, str) and not ((weights >= 0).all() and weights.any()):
        raise Error(
            "`weights` must be numbers that are at least 0, with some above 0 and none missing",
            'give one for each point, or a name such as "linear"',
        )

    def curve(x: Floats, steps: int, _: Floats) -> curves.Curve:
        return curves.ngm(x, steps, _point_weights(weights, x.shape[1]))

    return GreyModel("ngm", curve, 5, window, shift, None if isinstance(weights, str) else len(weights))


def dgm(*, window: Window = None, shift: float = 0.0) -> Method:
    """DGM(1,1), the discrete grey model, which is exact on a geometric series."""
    return GreyModel("dgm", lambda x, steps, _: curves.dgm(x, steps), 4, window, shift)


def ndgm(*, window: Window = None, shift: float = 0.0) -> Method:
    """NDGM(1,1), the discrete grey model that is exact on a geometric series plus a constant."""
    return GreyModel("ndgm", lambda x, steps, _: curves.ndgm(x, steps), 5, window, shift)


def verhulst(*, window: Window = None, shift: float = 0.0) -> Method:
    """The grey Verhulst model: a logistic curve, for a series that levels off."""
    return GreyModel("verhulst", lambda x, steps, _: curves.verhulst(x, steps), 4, window, shift)


def ngbm(
    power: Annotated[float, Bounds(at_least=-1, below=1)] | None = None,
    *,
    window: Window = None,
    shift: float = 0.0,
) -> Method:
    """The nonlinear grey Bernoulli model. Unless given, `power` minimises the in-sample MAPE."""
    return _with_setting("ngbm", Family(curves.ngbm, prefixes.ngbm, POWERS, plain=0), power, window, shift)


def fgm(
    order: Annotated[float, Bounds(at_least=0, at_most=2)] | None = None,
    *,
    window: Window = None,
    shift: float = 0.0,
) -> Method:
    """`gm` on a running sum of fractional order. Unless given, `order` minimises the in-sample MAPE."""
    return _with_setting("fgm", Family(curves.fgm, prefixes.fgm, ORDERS, plain=1), order, window, shift)


def _with_setting(name: str, family: Family, given: float | None, window: int | None, shift: float) -> Method:
    """The curve at the given power or order, or else at each series' best."""
    if given is None:
        return SearchedModel(name, family, window, shift, {})
    return GreyModel(
        name, lambda x, steps, _: family.curve(x, steps, np.full((len(x), 1), given)), 4, window, shift
    )


def _point_weights(weights: Weights, count: int) -> Floats:
    k = np.arange(1.0, count + 1)
    if isinstance(weights, str):
        named = {"harmonic": 1 / k[::-1], "linear": k, "first": 1.0 * (k == 1), "last": 1.0 * (k == count)}
        shares = named[weights]
    else:
        # The backtest fits fewer points than the list has, so the list's shape is squeezed onto them.
        shares = np.interp(np.linspace(1, len(weights), count), np.arange(1, len(weights) + 1), weights)
    scaled: Floats = shares / shares.max()
    return scaled / float(scaled.sum())
