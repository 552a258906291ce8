"""Where each operation is not defined, and what to say there. Each takes the ends of its operands."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fuzzylang.values.reals import Ends, anywhere


class Fault(NamedTuple):
    rows: Any  # a mask, or one truth value
    operand: Ends
    of_number: str  # with {} for the operand in the first bad row
    of_range: str
    hint: str

    def cause(self, row: Any) -> str:
        lo, hi = (float(np.broadcast_to(end, np.shape(self.rows))[row]) + 0.0 for end in self.operand)
        return (
            self.of_number.format(f"{lo:.6g}") if lo == hi else self.of_range.format(f"[{lo:.6g}, {hi:.6g}]")
        )


Domain: TypeAlias = Callable[..., Iterator[Fault]]


def divide(_: Ends, divisor: Ends) -> Iterator[Fault]:
    if anywhere(low := divisor[0] <= 0):
        yield Fault(
            low & (divisor[1] >= 0),
            divisor,
            "division by zero",
            "division by a value that could be zero: it spans {}",
            "a divisor must lie wholly above or wholly below zero",
        )


def sqrt(operand: Ends) -> Iterator[Fault]:
    yield Fault(
        operand[0] < 0,
        operand,
        "the square root of {} is not defined",
        "the square root of a value that could be negative: it spans {}",
        "`sqrt` takes values of 0 or more; `max(x, 0)` cuts off the rest",
    )


def log(operand: Ends) -> Iterator[Fault]:
    yield Fault(
        operand[0] <= 0,
        operand,
        "the logarithm of {} is not defined",
        "the logarithm of a value that could be zero or negative: it spans {}",
        "a logarithm takes only values above 0",
    )


def power(base: Ends, exponent: Ends) -> Iterator[Fault]:
    if anywhere(base[0] <= 0):
        yield Fault(
            (base[0] < 0) & ((exponent[0] < exponent[1]) | (exponent[0] % 1 > 0)),
            base,
            "the negative number {} has only whole powers",
            "a value that could be negative has only whole powers: it spans {}",
            "make the exponent one whole number, or the base 0 or more",
        )
        yield Fault(
            (base[0] <= 0) & (base[1] >= 0) & (exponent[0] < 0),
            base,
            "a negative power of 0 divides by zero",
            "a negative power of a value that could be zero: it spans {}",
            "the base must lie wholly above or wholly below zero",
        )
