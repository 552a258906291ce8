"""The built-ins that compare or combine values: distances, degrees and sets."""

from typing import Annotated, Any, TypeAlias

import numpy as np

from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Numeric
from fuzzylang.library.skipping import counted_values, is_one_list
from fuzzylang.values import lists, logic, reals
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.function import Function
from fuzzylang.values.kinds import Value
from fuzzylang.values.uncertain import distances, parts, sets

Levels: TypeAlias = Annotated[int, Bounds(at_least=2, at_most=100_000)]
Tolerance: TypeAlias = Annotated[float, Bounds(at_least=0)]


@builtin("between values", example="D1(ifn(6; 3, 1; 4, 2), ifn(4; 1, 2; 2, 3))", name="D1")
def d1(a: Numeric, b: Numeric, levels: Levels = 2) -> Any:
    """The largest difference between the ends of two values' cuts, for μ and for 1 − ν.

    The cuts are taken at `levels` evenly spaced levels from 0 to 1.
    """
    return distances.d1(a, b, levels)


@builtin("between values", example="D2(ifn(6; 3, 1; 4, 2), ifn(4; 1, 2; 2, 3))", name="D2")
def d2(a: Numeric, b: Numeric, levels: Levels = 2) -> Any:
    """A distance on cuts that gives extra weight to a difference in hesitation.

    With l and u the differences between the lower and between the upper ends for μ, and L and U those for
    1 − ν, it is the mean over the levels of (|2l − L| + |2u − U| + |2L − l| + |2U − u|)/4.
    """
    return distances.d2(a, b, levels)


@builtin("between values", example="D3(ifn(6; 3, 1; 4, 2), ifn(4; 1, 2; 2, 3))", name="D3")
def d3(a: Numeric, b: Numeric, levels: Levels = 2) -> Any:
    """A distance on cuts that blends their mean and their largest differences.

    With l, u, L and U as for `D2`, it is the mean over the levels of
    (|l| + |u| + |L| + |U| + max(|l|, |L|) + max(|u|, |U|))/6.
    """
    return distances.d3(a, b, levels)


@builtin("between values", example="hausdorff([1, 4], [2, 7])")
def hausdorff(a: Numeric, b: Numeric) -> Any:
    """The larger of the differences between two supports' lower ends and between their upper ends."""
    return distances.hausdorff(a, b)


@builtin("between values", example="possibility(tri(90, 100, 130) > 120)")
def possibility(comparison: Value) -> Any:
    """How possible a comparison is: the highest level at which some values in the cuts satisfy it."""
    return reals.as_value(logic.as_degree(comparison).possibility)


@builtin("between values", example="necessity(tri(90, 100, 130) <= 120)")
def necessity(comparison: Value) -> Any:
    """How certain a comparison is: 1 less the possibility of its opposite."""
    return reals.as_value(logic.as_degree(comparison).necessity)


@builtin("between values", example="hull({3, 9, 4})", summarises=True)
def hull(*values: Numeric, skip: bool = False) -> Any:
    """The least interval that holds two values, or all of one list. For fuzzy numbers, that at every level.

    `skip = true` leaves a list's missing values out.
    """
    if not is_one_list("hull", values, skip):
        return sets.hull(*values)
    counted = counted_values(values[0], skip)
    return None if counted is None or not lists.length(counted) else sets.hull_of_list(counted)


@builtin("between values", example="intersect([1, 5], [3, 8])")
def intersect(a: Numeric, b: Numeric) -> Any:
    """What two values share, or `missing` if they share nothing. Fuzzy numbers need cores that meet."""
    return sets.intersect(a, b)


@builtin("between values", example="contains([1, 5], {0, 3})")
def contains(outer: Numeric, inner: Numeric) -> Any:
    """Whether `inner` lies within `outer`. For fuzzy numbers and IFNs, whether it does at every level."""
    return logic.truth_value(sets.contains(outer, inner))


@builtin("between values", example="approximate(tri(1, 2, 3) * tri(1, 2, 3))")
def approximate(x: Numeric) -> Any:
    """The fuzzy number or IFN with straight sides that has the same core and supports."""
    return parts.approximate(x)


@builtin("between values", example="f(x) = x * x - x\nextend(f, [0, 1])", does_arithmetic=True)
def extend(f: Function, x: Numeric, *more: Numeric) -> Any:
    """The true range of a function of numbers over uncertain arguments, at every level, under `min`.

    Stepwise arithmetic takes each occurrence of a variable as a separate operand, which widens the result.
    This searches for the least and the greatest value instead, for up to four uncertain arguments.
    """
    from fuzzylang.values.extension.extend import extend

    return extend(f, [x, *more])


@builtin("between values", example="close(0.1 + 0.2, 0.3)")
def close(a: Numeric, b: Numeric, tol: Tolerance = 1e-9, rel: Tolerance = 0.0) -> bool | None:
    """Whether every element of `a` is within `tol + rel * abs(b)` of `b`.

    Uncertain values are compared by the ends of their cuts at 0, 0.1, …, 1, for both μ and 1 − ν. It is
    `missing` when a missing element would decide.
    """
    verdicts = np.asarray(sets.close(a, b, tol, rel))
    if (verdicts == 0).any():
        return False
    return None if np.isnan(verdicts).any() else True
