"""Forecasts from the rules of all levels: their rows are met by minimum, and weigh the midpoints."""

from typing import NamedTuple

import numpy as np

from fuzzylang.control import blocks, checkpoint
from fuzzylang.forecasting.fts.rules import Relation, Rules, distinct
from fuzzylang.forecasting.fts.sets import Sets
from fuzzylang.forecasting.panel import BATCH_POINTS
from fuzzylang.values.arrays import Floats, Indices


class Outlook(NamedTuple):
    values: Floats  # series × steps
    fallbacks: Floats  # for each series, the steps at which no rule applied


class Inference:
    """The rules that a matrix of series gives on its sets."""

    def __init__(self, sets: Sets, values: Floats, levels: int, order: int, relation: Relation) -> None:
        self.sets, self.order = sets, order
        self.ranks, self.has_stray = sets.ranked(values, levels)
        self.levels = [Rules(ranks, self.ranks[0], sets.width, order, relation) for ranks in self.ranks]

    def fitted(self) -> Floats:
        """An estimate of each value after the first `order`."""
        count, length = self.levels[0].seen.shape
        estimates = np.empty((count, length))
        # If there are nearly as many left sides as points, stretches save memory and repeat few states.
        stretches = 16 if 8 * len(self.levels[0]) > estimates.size else 1
        for stretch in blocks(length, max(length // stretches, BATCH_POINTS // 8)):
            estimates[:, stretch] = self._fitted_in(stretch)
        return estimates

    def _fitted_in(self, stretch: slice) -> Floats:
        """Each distinct state is worked out once."""
        seen = [rules.seen[:, stretch] for rules in self.levels]
        found, states = distinct(seen[0], len(self.levels[0]))
        for rules, rows in zip(self.levels[1:], seen[1:], strict=True):
            checkpoint()
            found, states = distinct(states * len(rules) + rows, len(found) * len(rules))
        count = len(found)
        example = np.zeros(count, dtype=np.intp)
        example[states.ravel()] = np.arange(states.size)
        estimates = []
        # A state has several rules, and each of them several temporary numbers.
        for block in blocks(count, BATCH_POINTS // 16):
            series, points = np.divmod(example[block], states.shape[1])
            estimates.append(self._infer([rows[series, points] for rows in seen], series))
        return np.concatenate(estimates).take(states)

    def ahead(self, steps: int) -> Outlook:
        """Each forecast is fed back in as the next value."""
        series = np.arange(len(self.ranks[0]))
        recent = [ranks[:, -self.order :] for ranks in self.ranks]
        values, fallbacks = np.empty((len(series), steps)), np.zeros(len(series))
        for step in range(steps):
            checkpoint(step, steps)
            if step:
                latest, _ = self.sets.ranked(values[:, step - 1 : step], len(recent))
                recent = [np.hstack([old[:, 1:], new]) for old, new in zip(recent, latest, strict=True)]
            rows = [rules.rows_for(sets) for rules, sets in zip(self.levels, recent, strict=True)]
            inferred = self._infer(rows, series)
            no_rule = np.isnan(inferred)
            values[:, step] = np.where(no_rule, self.sets.midpoints[series, recent[0][:, -1]], inferred)
            fallbacks += no_rule
        return Outlook(values, fallbacks)

    def _infer(self, rows: list[Indices], series: Indices) -> Floats:
        """Σvᵢmᵢ/Σvᵢ for each state, which has one row at each level. NaN where v is all zero."""
        states, targets, weights = self.levels[0].entries(rows[0])
        for rules, level_rows in zip(self.levels[1:], rows[1:], strict=True):
            weights = np.minimum(weights, rules.weights_at(level_rows[states], targets))
        # Song's neighbours reach into the padding of a series that has fewer sets than the others.
        is_set = targets < self.sets.counts[series[states], 0]
        states, targets, weights = states[is_set], targets[is_set], weights[is_set]
        totals = np.bincount(states, weights, len(series))
        shares = weights / totals[states] * self.sets.midpoints[series[states], targets]
        return np.where(totals > 0, np.bincount(states, shares, len(series)), np.nan)
