"""The built-ins that read the parts of a value, or make one number of it."""

from typing import Any

from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Crisp, Numeric
from fuzzylang.values.kinds import Value, kind_of
from fuzzylang.values.record import Record
from fuzzylang.values.uncertain import parts


@builtin("parts", example="lo(tri(4, 5, 7))")
def lo(x: Numeric) -> Any:
    """The lower end of an interval, or of the support. For an IFN, that of the membership."""
    return parts.lo(x)


@builtin("parts", example="hi(tri(4, 5, 7))")
def hi(x: Numeric) -> Any:
    """The upper end of an interval, or of the support. For an IFN, that of the membership."""
    return parts.hi(x)


@builtin("parts", example="center(trap(1, 2, 3, 5))")
def center(x: Numeric) -> Any:
    """The midpoint of an interval, or of the core."""
    return parts.center(x)


@builtin("parts", example="radius([1, 4])")
def radius(x: Numeric) -> Any:
    """Half the width."""
    return parts.radius(x)


@builtin("parts", example="width(tri(4, 5, 7))")
def width(x: Numeric) -> Any:
    """`hi(x) - lo(x)`."""
    return parts.width(x)


@builtin("parts", example="support(fuzzy(5; 1, 2))")
def support(x: Numeric) -> Any:
    """The interval over which the membership is above 0, with its ends.

    For an IFN, `betacut(x, 1)` gives the wider one, of 1 − ν.
    """
    return parts.support(x)


@builtin("parts", example="core(trap(1, 2, 3, 5))")
def core(x: Numeric) -> Any:
    """The interval over which the membership is 1."""
    return parts.core(x)


@builtin("parts", example="cut(tri(4, 5, 7), {0, 0.5, 1})")
def cut(x: Numeric, alpha: Crisp) -> Any:
    """The α-cut: the interval over which the membership is at least `alpha`. At 0 it is the support.

    Give one value and a list of levels, a list and one level, or a level for each element.
    """
    return parts.cut(x, alpha)


@builtin("parts", example="betacut(ifn(6; 3, 1; 4, 2), 0.25)")
def betacut(x: Numeric, beta: Crisp) -> Any:
    """The β-cut: the interval over which the non-membership is at most `beta`."""
    return parts.betacut(x, beta)


@builtin("parts", example="membership(tri(4, 5, 7), {4.5, 6, 8})")
def membership(x: Numeric, z: Crisp) -> Any:
    """μ(z): the degree, from 0 to 1, to which the number z belongs to x."""
    return parts.membership(x, z)


@builtin("parts", example="nonmembership(ifn(6; 3, 1; 4, 2), 7)")
def nonmembership(x: Numeric, z: Crisp) -> Any:
    """ν(z): the degree to which z does not belong to x. For any kind but an IFN it is 1 − μ(z)."""
    return parts.nonmembership(x, z)


@builtin("parts", example="hesitation(ifn(6; 3, 1; 4, 2), 7)")
def hesitation(x: Numeric, z: Crisp) -> Any:
    """1 − μ(z) − ν(z): what an IFN leaves undecided about z."""
    return parts.hesitation(x, z)


@builtin("parts", example="spreads(ifn(6; 3, 1; 4, 2))")
def spreads(x: Numeric) -> Record:
    """The reach beyond the core: a record of `left` and `right` and, for an IFN, `nu_left` and `nu_right`."""
    return parts.spreads(x)


@builtin("parts", example="kind(grey(1, 2) + [1, 2])")
def kind(x: Value) -> str:
    """The kind of a value, or of a list's elements: "number", "interval", "fuzzy", "ifn" and so on."""
    return kind_of(x)


@builtin("to one number", example="centroid(tri(0, 3, 9))")
def centroid(x: Numeric) -> Any:
    """The center of gravity of the area under the membership."""
    return parts.centroid(x)


@builtin("to one number", example="expected(tri(0, 3, 9))")
def expected(x: Numeric) -> Any:
    """The midpoint of the cuts, averaged over all levels. `sort` ranks uncertain values by it."""
    return parts.expected(x)


@builtin("to one number", example="kernel(grey(80, 92))")
def kernel(x: Numeric) -> Any:
    """The midpoint of a grey number's bounds, or of any value's support."""
    return parts.kernel(x)


@builtin("to one number", example="diffusion(grey(80, 92))")
def diffusion(x: Numeric) -> Any:
    """A sixth of the width: the standard deviation of a normal distribution that fills the bounds."""
    return parts.diffusion(x)


@builtin("to one number", example="greyness(grey(80, 92), [0, 100])")
def greyness(x: Numeric, domain: Numeric) -> Any:
    """The width, as a share of the width of the domain in which the quantity lies."""
    return parts.greyness(x, domain)


@builtin("to one number", example="whiten(grey(80, 92), 0.25)")
def whiten(x: Numeric, weight: Crisp = 0.5) -> Any:
    """The number at this share of the way from `lo(x)` to `hi(x)`."""
    return parts.whiten(x, weight)
