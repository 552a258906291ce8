"""Sums and means of all points so far, in which older points weigh less."""

import math

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values.arrays import Floats


def running_sum(values: Floats, memory: float) -> Floats:
    """Σ memoryʲ·values[t − j] along the last axis, less the terms that weigh under 1e-18."""
    checkpoint()
    if memory == 1:
        return values.cumsum(axis=-1)
    return geometric_sum(values, memory, math.log(1e-18, memory))


def geometric_sum(values: Floats, ratio: Floats | float, terms: float = math.inf) -> Floats:
    """Σ ratioʲ·values[t − j], to at least so many terms. Each pass doubles their number."""
    sums, reach = values.copy(), 1
    while reach < min(values.shape[-1], terms):
        checkpoint()
        sums[..., reach:] += ratio**reach * sums[..., :-reach]
        reach *= 2
    return sums


def running_mean(values: Floats, memory: float) -> Floats:
    return running_sum(values, memory) / running_sum(np.ones(values.shape[-1]), memory)
