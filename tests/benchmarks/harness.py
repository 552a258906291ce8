"""How a row of the speed table is stated and measured.

A module in this folder lists its rows in `BENCHMARKS`.
"""

import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple


class Contest(NamedTuple):
    """Two ways to do one job, with their inputs made and ready."""

    ours: Callable
    peer: Callable
    agree: Callable  # given our answer and the peer's, whether ours is the same or as good


class Benchmark(NamedTuple):
    work: str
    peer: str
    target: float  # the least that the peer's time over ours may be: 0.5 is "at most twice its time"
    prepare: Callable  # from a numpy Generator to a Contest


class Measurement(NamedTuple):
    ours: float
    peer: float
    agree: bool
    peak_bytes: int


def best_time(work, budget=1.0):
    """The answer, and the least time for one call among as many rounds as fit in the budget."""
    started = time.perf_counter()
    answer = work()
    best = time.perf_counter() - started
    calls = max(1, int(0.02 / best))
    while time.perf_counter() - started < budget:
        before = time.perf_counter()
        for _ in range(calls):
            work()
        best = min(best, (time.perf_counter() - before) / calls)
    return answer, best


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def measure(contest):
    # Taken first, so that no timing includes an import.
    contest.ours()
    peak_bytes = peak_memory(contest.ours)
    our_answer, ours = best_time(contest.ours)
    peer_answer, peer = best_time(contest.peer)
    return Measurement(ours, peer, bool(contest.agree(our_answer, peer_answer)), peak_bytes)


def duration(seconds):
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"
