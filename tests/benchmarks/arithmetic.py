"""One compiled expression on triangles and on intervals."""

from functools import partial

import numpy as np

import fuzzylang as fz
from tests.benchmarks.harness import Benchmark, Contest

SOURCE = "a * b + c / d"
LEVELS = np.arange(11) / 10


def formula(a, b, c, d):
    return a * b + c / d


def triangles(count, generator):
    from FuzzyMath import FuzzyNumberFactory

    corners = np.sort(generator.uniform(1, 10, (4, count, 3)))
    peers = [
        [FuzzyNumberFactory.triangular(*map(str, each), number_of_cuts=len(LEVELS)) for each in row]
        for row in corners.transpose(1, 0, 2).tolist()
    ]
    values = {
        name: fz.tri(*(each.T if count > 1 else each[0])) for name, each in zip("abcd", corners, strict=True)
    }
    compiled = fz.compile(SOURCE)

    def agree(ours, theirs):
        ends = [[(float(cut.min), float(cut.max)) for cut in each.alpha_cuts] for each in theirs]
        return np.allclose(np.reshape(ours, (2, len(LEVELS), count)), np.transpose(ends), rtol=1e-9, atol=0)

    return Contest(lambda: compiled(**values).cuts(LEVELS), lambda: [formula(*row) for row in peers], agree)


def intervals(least, generator):
    import ival

    ends = np.sort(generator.uniform(least, 10, (4, 2, 1_000_000)), axis=1)
    # The divisor keeps clear of zero, on either side of it if the signs are mixed.
    signs = generator.choice([np.sign(least), 1], ends.shape[-1])
    ends[3] = np.sort(signs * generator.uniform(1, 10, ends[3].shape), axis=0)
    values = {name: fz.interval(*each) for name, each in zip("abcd", ends, strict=True)}
    peers = [ival.Interval(*each) for each in ends]
    compiled = fz.compile(SOURCE)

    def agree(ours, theirs):
        slack = 1e-13  # a few floats at the size of the products
        outward = np.array([theirs.inf - ours.lo, ours.hi - theirs.sup])
        return (outward >= 0).all() and (outward <= slack).all()

    return Contest(lambda: compiled(**values), lambda: formula(*peers), agree)


BENCHMARKS = [
    Benchmark(f"`{SOURCE}`, one set of triangles, 11 cuts", "FuzzyMath", 2, partial(triangles, 1)),
    Benchmark(f"`{SOURCE}`, 10,000 triangles, 11 cuts", "FuzzyMath", 200, partial(triangles, 10_000)),
    Benchmark(f"`{SOURCE}`, a million positive intervals", "crival", 1 / 4, partial(intervals, 1)),
    Benchmark(f"`{SOURCE}`, a million intervals of mixed signs", "crival", 1 / 10, partial(intervals, -10)),
]
