"""What a running program may spend, and how the back end reports progress, warnings and bad rows."""

import math
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from fuzzylang.errors import Error, FuzzylangWarning, Span

T = TypeVar("T")


class Limits(NamedTuple):
    """Bounds on one run of a program. `None` lifts a bound."""

    source_size: int | None = 10_000_000
    depth: int | None = 200
    elements: int | None = 10_000_000
    seconds: float | None = 60


TRUSTED_LIMITS = Limits(elements=200_000_000, seconds=None)


class OutOfTime(BaseException):
    """The time limit passed. Like Ctrl-C it is no `Exception`, so nothing takes it for a failed fit."""


class Budget:
    """The limits of one run, and where its progress goes."""

    __slots__ = ("call_depth", "deadline", "limits", "place", "progress")

    def __init__(self, limits: Limits, progress: Callable[[float, float], None] | None = None) -> None:
        self.limits = limits
        self.progress = progress
        self.deadline = math.inf if limits.seconds is None else time.monotonic() + limits.seconds
        self.call_depth = 0
        self.place: Span | None = None


def warn_in_python(warning: FuzzylangWarning) -> None:
    warnings.warn(warning, stacklevel=2)


BUDGET: ContextVar[Budget | None] = ContextVar("budget", default=None)
ON_WARNING: ContextVar[Callable[[FuzzylangWarning], None]] = ContextVar("on_warning", default=warn_in_python)
_EXCUSED: ContextVar[NDArray[np.bool_] | bool] = ContextVar("excused", default=False)


@contextmanager
def setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    """Give a context variable a value for the length of a block."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def limits() -> Limits:
    budget = BUDGET.get()
    return budget.limits if budget else TRUSTED_LIMITS


def seconds_left() -> float:
    budget = BUDGET.get()
    return budget.deadline - time.monotonic() if budget else math.inf


def now_at(span: Span) -> None:
    """Say what is running, so that a warning or an interruption can point at it."""
    if budget := BUDGET.get():
        budget.place = span


def checkpoint(done: float = 0, total: float = 0) -> None:
    """Enforce the time limit and, given a `total`, report progress. Every long loop calls this."""
    budget = BUDGET.get()
    if budget is None:
        return
    if time.monotonic() > budget.deadline:
        raise OutOfTime
    if total and budget.progress:
        budget.progress(done, total)


def blocks(length: int, size: int = 50_000) -> Iterator[slice]:
    """The places up to `length`, so many at a time, with a checkpoint before each block."""
    for start in range(0, length, size):
        checkpoint()
        yield slice(start, start + size)


def check_size(elements: float, what: str = "this list") -> None:
    """Refuse a size past the limit. Call it before taking the memory."""
    most = limits().elements
    if most is not None and elements > most:
        size = f"{elements:,.0f}" if elements < 1e15 else "over 1e15"
        raise Error(f"{what} would have {size} elements, and the limit is {most:,}", "work on a smaller part")


def warn(message: str, hint: str | None = None, span: Span | None = None) -> None:
    ON_WARNING.get()(FuzzylangWarning(message, hint, span))


@contextmanager
def collecting_warnings() -> Iterator[list[FuzzylangWarning]]:
    """Gather the block's warnings in a list, in place of showing them."""
    collected: list[FuzzylangWarning] = []
    with setting(ON_WARNING, collected.append):
        yield collected


def refuse_rows(bad: Any, cause: str | Callable[[Any], str], hint: str | None = None) -> bool:
    """Raise an error that names the first row where `bad` is true.

    `bad` is a mask, or one truth value for a single value. A callable `cause` gets the offender's
    index, which is `()` for a single value. This returns True if there are bad rows but all of them are
    excused: the caller must then make them missing.
    """
    bad = np.asarray(bad)
    if not bad.any():
        return False
    excused = _EXCUSED.get()
    if np.shape(excused) in ((), bad.shape):
        bad = bad & np.logical_not(excused)
        if not bad.any():
            return True
    index = int(bad.argmax()) if bad.ndim else ()
    message = cause if isinstance(cause, str) else cause(index)
    raise Error(f"row {index + 1}: {message}" if isinstance(index, int) else message, hint)


@contextmanager
def excusing(rows: NDArray[np.bool_] | bool) -> Iterator[None]:
    """Let an error in these rows (True: in any row) give a missing value."""
    with setting(_EXCUSED, rows):
        yield
