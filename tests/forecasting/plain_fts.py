"""Fuzzy time series step by step as defined, with every membership, in exact fractions."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import pairwise, product


def ranking(x, edges):
    midpoints = [(a + b) / 2 for a, b in pairwise(edges)]
    reach = 2 * (edges[-1] - edges[0]) / len(midpoints)
    memberships = [max(0, 1 - abs(x - m) / reach) for m in midpoints]
    if x <= midpoints[0]:
        memberships[0] = 1
    if x >= midpoints[-1]:
        memberships[-1] = 1
    return sorted(range(len(midpoints)), key=lambda i: (-memberships[i], i))


def matrix(rules, relation, count):
    entries, times, leaving = defaultdict(lambda: [0] * count), Counter(), Counter()
    for left, right in rules:
        times[left, right] += 1
        leaving[left] += 1
        c, before = times[left, right], entries[left][right]
        by_name = {"lee": c, "cheng": c * (c + 1) // 2, "yu": before + leaving[left]}
        entries[left][right] = by_name.get(relation, 1)
    if relation == "song":
        for (left, right), down, across in product(times, (-1, 0, 1), (-1, 0, 1)):
            if 0 <= left[-1] + down < count and 0 <= right + across < count:
                row = entries[*left[:-1], left[-1] + down]
                row[right + across] = row[right + across] or Fraction(1, 2)
    return dict(entries)


def plain_fts(values, edges, k, relation, order, steps):
    """The fitted values after the first `order`, the forecasts, and the number of fallbacks."""
    edges = [Fraction(edge) for edge in edges]
    midpoints = [(a + b) / 2 for a, b in pairwise(edges)]
    ranks = [ranking(Fraction(x), edges) for x in values]

    def left(j, t, size):
        return tuple(rank[j] for rank in ranks[t - size + 1 : t + 1])

    def rules(j):
        times = [(t, size) for size in range(1, order + 1) for t in range(size - 1, len(values) - 1)]
        return [(left(j, t, size), ranks[t + 1][0]) for t, size in times]

    matrices = [matrix(rules(j), relation, len(midpoints)) for j in range(min(k, len(midpoints)))]

    def after(t):
        rows = []
        for j, entries in enumerate(matrices):
            seen = [entries[key] for size in range(order, 0, -1) if (key := left(j, t, size)) in entries]
            rows.append(seen[0] if seen else [0] * len(midpoints))
        v = [min(column) for column in zip(*rows, strict=True)]
        if not any(v):
            return midpoints[ranks[t][0]], True
        return sum(w * m for w, m in zip(v, midpoints, strict=True)) / sum(v), False

    fitted = [float(after(t)[0]) for t in range(order - 1, len(values) - 1)]
    forecasts, fallbacks = [], 0
    for _ in range(steps):
        value, fell_back = after(len(ranks) - 1)
        forecasts.append(float(value))
        fallbacks += fell_back
        ranks.append(ranking(value, edges))
    return fitted, forecasts, fallbacks
