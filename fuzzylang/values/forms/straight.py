"""The peak along the curve T(a, b) = α in closed form, for + − × ÷ on straight sides.

Some t-norms have the curve b = (p + q·a)/m, where m = s + t·a. Then db/da = D/m², with D = qs − pt. The ends
x and y move by X along a and by Y along b, and the operation's slopes along them go as e + f·b and g + h·a.
So its slope along the curve has the sign of X·(e + f·b)·m² + Y·(g + h·a)·D, which is a quadratic in a.
"""

from typing import TypeGuard

import numpy as np

from fuzzylang.values import operations
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.form import Form
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.path import Path
from fuzzylang.values.forms.shapes import LINEAR
from fuzzylang.values.reals import Reals

_RATIONAL = operations.ADD, operations.SUBTRACT, operations.MULTIPLY, operations.DIVIDE
_LEAST_LEVEL = 1e-40  # Lower levels have the same cuts, to rounding, and their fourth powers underflow.


def peak(path: Path, levels: Floats) -> Floats | None:
    """The height at the one peak between the curve's ends, or None if this path has no formula for it.

    Without such a peak, it is NaN or the height somewhere else.
    """
    first, second, (a_side, b_side, _) = path.a, path.b, path.corner
    if not (_is_straight(first, a_side) and _is_straight(second, b_side) and path.operation in _RATIONAL):
        return None
    levels = np.maximum(levels, _LEAST_LEVEL)
    if (curve := path.tnorm.rational_curve(levels)) is None:
        return None
    p, q, s, t = curve
    e, f, g, h = _slopes(path, first, second)
    determinant, constant, rate = q * s - p * t, e * s + f * p, e * t + f * q
    square = t * rate
    linear = s * rate + t * constant + determinant * h
    constant = s * constant + determinant * g
    root = np.sqrt(linear * linear - 4 * square * constant)
    # The root at which the quadratic falls, in whichever form does not cancel.
    a = np.where(linear > 0, (linear + root) / (-2 * square), 2 * constant / (root - linear))
    a = np.clip(a, levels, 1.0)
    return path.height_at(a, np.clip((p + q * a) / (s + t * a), levels, 1.0))


def _is_straight(form: Form, side: int) -> TypeGuard[LR]:
    return type(form) is LR and (form.right_shape if side else form.left_shape) is LINEAR


def _slopes(path: Path, first: LR, second: LR) -> list[Reals]:
    """X·e, X·f, Y·g and Y·h of the height, scaled alike to about 1 so that no product overflows."""
    (a_side, b_side, side), slopes = path.corner, path.operation.slopes
    assert slopes is not None
    e, g = slopes(first.support[a_side], second.support[b_side])
    e_at_core, g_at_core = slopes(first.core[a_side], second.core[b_side])
    e_size, g_size = np.maximum(abs(e), abs(e_at_core)), np.maximum(abs(g), abs(g_at_core))
    x_move = (-first.right if a_side else first.left) / g_size
    y_move = (-second.right if b_side else second.left) / e_size
    size = np.maximum(abs(x_move), abs(y_move)) * (1 if side else -1)
    x_move, y_move = x_move / size, y_move / size
    return [
        *(x_move * (each / e_size) for each in (e, e_at_core - e)),
        *(y_move * (each / g_size) for each in (g, g_at_core - g)),
    ]
