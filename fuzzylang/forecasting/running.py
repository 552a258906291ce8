"""Sums and means of all points so far, in which older points weigh less."""

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values.arrays import Floats


def running_sum(values: Floats, memory: float) -> Floats:
    """Σ memoryʲ·values[t − j] along the last axis. Each pass doubles the number of terms."""
    checkpoint()
    if memory == 1:
        return values.cumsum(axis=-1)
    sums, reach = values.copy(), 1
    while reach < values.shape[-1] and memory**reach > 1e-18:
        sums[..., reach:] += memory**reach * sums[..., :-reach]
        reach *= 2
    return sums


def running_mean(values: Floats, memory: float) -> Floats:
    return running_sum(values, memory) / running_sum(np.ones(values.shape[-1]), memory)
