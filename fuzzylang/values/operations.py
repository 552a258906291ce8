"""One declaration for each operation: what it does to numbers, to cuts and to intervals."""

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.values import reals
from fuzzylang.values.ranges import domains, enclosures, images, outward
from fuzzylang.values.reals import Ends, Reals


class Operation(NamedTuple):
    name: str  # as it is written
    result: str  # what a message calls its result
    on_floats: Callable[..., float]  # may raise Python's own errors, or overflow
    on_arrays: Callable[..., Reals]
    image: Callable[..., Ends]
    enclosure: Callable[..., Ends]
    domain: domains.Domain | None = None
    # For two operands x and y, numbers with the signs of the slopes along x and along y. The first depends
    # on y alone and the second on x alone. Without it, the operation ignores the t-norm.
    slopes: Callable[[Reals, Reals], tuple[Reals, Reals]] | None = None
    positive_image: Callable[..., Ends] | None = None  # quicker, for operands that are never negative
    selects: bool = False  # whether each end of its result is an end of an operand

    def __reduce__(self) -> tuple[Any, ...]:
        return operation_named, (self.name,)


def _rising(*_: Reals) -> tuple[float, float]:
    return 1.0, 1.0


ADD = Operation("+", "the sum", operator.add, np.add, images.add, outward.add, slopes=_rising)
SUBTRACT = Operation(
    "-",
    "the difference",
    operator.sub,
    np.subtract,
    images.subtract,
    outward.subtract,
    slopes=lambda x, y: (1.0, -1.0),
)
MULTIPLY = Operation(
    "*",
    "the product",
    operator.mul,
    np.multiply,
    images.multiply,
    outward.multiply,
    slopes=lambda x, y: (y, x),
    positive_image=images.multiply_positive,
)
DIVIDE = Operation(
    "/",
    "the quotient",
    operator.truediv,
    np.divide,
    images.divide,
    outward.divide,
    domains.divide,
    slopes=lambda x, y: (y, -x),
    positive_image=images.divide_positive,
)
POWER = Operation(
    "^",
    "the power",
    math.pow,
    images.raised,
    images.power,
    enclosures.power,
    domains.power,
    lambda x, y: (y, x - 1),
)
MINIMUM = Operation(
    "min", "the minimum", min, np.minimum, images.minimum, images.minimum, slopes=_rising, selects=True
)
MAXIMUM = Operation(
    "max", "the maximum", max, np.maximum, images.maximum, images.maximum, slopes=_rising, selects=True
)
ABS = Operation("abs", "the result", abs, np.abs, images.absolute, images.absolute)
SQRT = Operation(
    "sqrt", "the root", math.sqrt, np.sqrt, images.rising(np.sqrt), enclosures.sqrt, domains.sqrt
)
EXP = Operation("exp", "the exponential", math.exp, np.exp, images.rising(np.exp), enclosures.exp)
LOG = Operation("log", "the logarithm", math.log, np.log, images.rising(np.log), enclosures.log, domains.log)
LOG10 = Operation(
    "log10", "the logarithm", math.log10, np.log10, images.rising(np.log10), enclosures.log10, domains.log
)
SIN = Operation("sin", "the sine", math.sin, np.sin, images.sin, enclosures.sin)
COS = Operation("cos", "the cosine", math.cos, np.cos, images.cos, enclosures.cos)
NEGATE = Operation("unary -", "the result", operator.neg, np.negative, images.negate, images.negate)
# Numbers are promoted to intervals before these two, which never see a float.
HULL = Operation("hull", "the hull", min, np.minimum, reals.hull, reals.hull, selects=True)
INTERSECT = Operation(
    "intersect", "the result", min, np.minimum, images.intersect, images.intersect, selects=True
)

FUNCTIONS = SQRT, EXP, LOG, LOG10, SIN, COS  # which NumPy knows by the same names
_BY_NAME = {each.name: each for each in list(globals().values()) if isinstance(each, Operation)}


def operation_named(name: str) -> Operation:
    if name not in _BY_NAME:
        raise Error(f"there is no operation `{name[:40]}`")
    return _BY_NAME[name]
