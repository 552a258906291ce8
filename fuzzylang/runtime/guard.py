"""Runs a piece of work under limits, so that whatever goes wrong comes out as an `Error`."""

import sys
import threading
from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar

from fuzzylang.control import BUDGET, ON_WARNING, Budget, Limits, OutOfTime
from fuzzylang.errors import Error, FuzzylangWarning
from fuzzylang.runtime.host import HOST, Host

T = TypeVar("T")

_FRAMES_PER_LEVEL = 50
_MOST_FRAMES = 200_000


class _DeepStack:
    """Raises Python's recursion limit while any program runs: one call of ours takes several of Python's."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._outer_limit = 0

    def enter(self, depth: int | None) -> None:
        frames = _MOST_FRAMES
        if depth is not None:
            frames = min(int(_FRAMES_PER_LEVEL * max(depth, 200)), frames)
        with self._lock:
            current = sys.getrecursionlimit()
            self._outer_limit = self._outer_limit if self._users else current
            self._users += 1
            sys.setrecursionlimit(max(current, frames))

    def leave(self) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._outer_limit)


_DEEP_STACK = _DeepStack()


def guarded(work: Callable[[], T], limits: Limits, host: Host) -> T:
    # In a context of its own, nothing that the program sets outlives it.
    return copy_context().run(_run, work, Budget(limits, host.progress), host)


def sealed(work: Callable[[], T]) -> T:
    """Run with no files and no output, under the caller's limits or, from plain Python, the default ones."""
    if BUDGET.get() is None:
        return guarded(work, Limits(), Host())
    context = copy_context()
    context.run(HOST.set, Host())
    return context.run(work)


def _run(work: Callable[[], T], budget: Budget, host: Host) -> T:
    given: set[tuple[str, int]] = set()

    def on_warning(warning: FuzzylangWarning) -> None:
        warning.span = span = warning.span or budget.place
        key = (warning.message, span.start if span else 0)
        if key not in given:  # A loop would repeat it.
            given.add(key)
            host.warn(warning)

    BUDGET.set(budget)
    HOST.set(host)
    ON_WARNING.set(on_warning)
    _DEEP_STACK.enter(budget.limits.depth)
    try:
        return work()
    except Error as error:
        error.span = error.span or budget.place
        raise
    except (FuzzylangWarning, BrokenPipeError):  # These come from the host: its warning filter, its output.
        raise
    except OutOfTime:
        message = f"the program ran past its limit of {budget.limits.seconds:g} seconds"
        raise Error(message, "do less work, or raise `Limits(seconds=...)`", budget.place) from None
    except RecursionError:
        hint = "give the inner parts names of their own, or write a recursion as a loop"
        raise Error("this is nested too deeply", hint, budget.place) from None
    except MemoryError:
        raise Error("there is not enough memory for this", "work on a smaller part", budget.place) from None
    except Exception as fault:
        hint = "this is a fault in fuzzylang, not in your program; please report it"
        raise Error(f"internal error: {type(fault).__name__}: {fault}", hint, budget.place) from fault
    finally:
        _DEEP_STACK.leave()
