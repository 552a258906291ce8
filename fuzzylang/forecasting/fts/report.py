"""The partition and the rules of one fuzzy time series, as sections of its report."""

import numpy as np

from fuzzylang.forecasting.fts.inference import Inference
from fuzzylang.values import lists
from fuzzylang.values.report import Note, Section, TitledTable
from fuzzylang.values.table import Table

MOST_LEFT_SIDES = 30  # at each level
MOST_TARGETS = 8


def describe_rules(inference: Inference, subject: str, part: str) -> list[Section]:
    sets = inference.sets
    partition = {
        "set": lists.objects([f"A{place + 1}" for place in range(sets.width)]),
        "from": sets.edges[0, :-1],
        "to": sets.edges[0, 1:],
        "midpoint": sets.midpoints[0],
        "points": np.bincount(inference.ranks[0][0], minlength=sets.width).astype(float),
    }
    levels, lefts, rights, left_out = [], [], [], 0
    for level, (rules, (ranks,)) in enumerate(zip(inference.levels, inference.ranks, strict=True), start=1):
        rows, first_times = np.unique(rules.seen[0], return_index=True)
        left_out += max(0, len(rows) - MOST_LEFT_SIDES)
        tuples = ranks[first_times[:, None] + np.arange(inference.order)]
        for place in np.lexsort(tuples.T[::-1])[:MOST_LEFT_SIDES]:
            _, targets, weights = rules.entries(rows[place : place + 1])
            pairs = zip(targets[:MOST_TARGETS].tolist(), weights.tolist(), strict=False)
            shown = [f"A{each + 1}" + (f" ({weight:.15g})" if weight != 1 else "") for each, weight in pairs]
            more = f" and {len(targets) - len(shown):,} more" if len(targets) > len(shown) else ""
            levels.append(float(level))
            lefts.append(", ".join(f"A{each + 1}" for each in tuples[place]))
            rights.append(", ".join(shown) + more)
    rule_table = Table({"level": np.array(levels), "if": lists.objects(lefts), "then": lists.objects(rights)})
    return [
        TitledTable(f"Partition{subject}", Table(partition)),
        TitledTable(f"Rules{part}, with each weight other than 1 in brackets", rule_table),
        *([Note(f"The rules of {left_out:,} more left sides are not shown.")] if left_out else []),
    ]
