"""The built-ins that make uncertain values."""

from typing import Any

from fuzzylang.library.builtin import builtin
from fuzzylang.values.kinds import Value
from fuzzylang.values.uncertain import construct


@builtin("constructors", example="interval({1, 2}, {3, 5})")
def interval(lo: Value, hi: Value) -> Any:
    """All the numbers from `lo` to `hi`. It is also written `[lo, hi]`, or `center ± radius`."""
    return construct.interval(lo, hi)


@builtin("constructors", example="grey(80, 92)")
def grey(lo: Value, hi: Value) -> Any:
    """A grey number: one unknown true value between two bounds."""
    return construct.grey(lo, hi)


@builtin("constructors", example="tri(4, 5, 7)")
def tri(lo: Value, peak: Value, hi: Value) -> Any:
    """A triangular fuzzy number by its corners: the least, the most plausible and the greatest value."""
    return construct.tri(lo, peak, hi)


@builtin("constructors", example="trap(1, 2, 3, 5)")
def trap(lo: Value, core_lo: Value, core_hi: Value, hi: Value) -> Any:
    """A trapezoidal fuzzy number by its corners. Its membership is 1 between the middle two."""
    return construct.trap(lo, core_lo, core_hi, hi)


@builtin("constructors", example='fuzzy(5; 1, 2; shape = "quadratic")')
def fuzzy(center: Value, left: Value, right: Value, *, shape: Value = "linear") -> Any:
    """A fuzzy number by its center and spreads, written `fuzzy(5; 1, 2)`, or `fuzzy(5; 1)` if symmetric.

    `shape` is "linear", "quadratic", "cosine" or "gaussian", or a list of two for the left and the right.
    An interval as the center gives a flat core.
    """
    return construct.fuzzy(center, left, right, shape)


@builtin("constructors", example="ifn(6; 3, 1; 4, 2)")
def ifn(
    center: Value, left: Value, right: Value, nu_left: Value, nu_right: Value, *, shape: Value = "linear"
) -> Any:
    """An intuitionistic fuzzy number, written `ifn(6; 3, 1; 4, 2)`, or `ifn(6; 1; 2)` if symmetric.

    The center comes first, then the spreads of the membership, then those of the non-membership, which are
    at least as wide. The center and `shape` are as for `fuzzy`.
    """
    return construct.ifn(center, left, right, nu_left, nu_right, shape)
