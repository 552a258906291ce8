"""The search under any t-norm but `min`, which keeps mainly the largest of the spreads that it combines.

The error then has a basin for each choice of the coefficients that carry the spread, and a kink wherever
two of them tie in a row. A descent alone would stop in the first basin, at the first kink.
"""

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.start import Start
from fuzzylang.solvers.marquardt import EXACT_FIT, Descent, descend, linearise
from fuzzylang.values.arrays import Floats
from fuzzylang.values.tnorms import DRASTIC, MIN

SAMPLE_ROWS = 300  # with more, each kink is too slight to stop a descent
COSTLY_ROWS = 40  # the same, under a t-norm for which each cut takes a search
STARTS, SURVIVORS = 28, 4
POPULATION, GENERATIONS = 80, 300
EVOLVED_ROWS = 9000  # rows times generations: more rows make each kink slighter, and each generation slower
MOST_ROUNDS, FRUITLESS_ROUNDS = 15, 4


def search_past_kinks(error: CutError, start: Start, point: Floats) -> Floats:
    """A t-norm lies between `drastic` and `min`, so basins are sought under those two, which are quick."""
    sample = error.sample(SAMPLE_ROWS)
    candidates = [point, *_best_basins(sample.under(DRASTIC), start)]
    costly = error.trials.curve.tnorm != DRASTIC
    if costly:
        candidates.append(_descents(sample.under(MIN), start, start.points[:1], 30).best()[0])
        sample = error.sample(COSTLY_ROWS)
    quick = error.quicker()
    found = _descents(quick, start, np.array(candidates), 20)
    if sample is error:
        ends = [
            _along_kinks(quick, start, found.points[place], 30 if costly else 150)
            for place in np.argsort(found.costs)[: 1 if costly else 2]
        ]
    elif quick is error:
        return _descents(error, start, found.best()[0][None], 40).best()[0]
    else:
        ends = [_descents(quick, start, found.best()[0][None], 40).best()[0]]
    return _descents(error, start, np.array(ends), 10).best()[0]


def _best_basins(error: CutError, start: Start) -> Floats:
    """Descents from the best few points so far with other spreads, until they stop finding better."""
    random = np.random.default_rng(0)
    size, shape = error.size, (STARTS, len(start.lone_spreads))
    survivors, cost, fruitless = start.points[:1], np.inf, 0
    for done in range(MOST_ROUNDS):
        checkpoint(done, MOST_ROUNDS)
        starts = survivors[random.integers(len(survivors), size=STARTS)]
        fresh = start.lone_spreads * random.uniform(0.3, 1.3, shape) * (random.random(shape) < 0.6)
        shares = random.choice([0.2, 0.5, 1], (STARTS, 1)) if done else 1
        starts[:, size:] = np.where(random.random(shape) < shares, fresh, starts[:, size:])
        starts[::3, :size] = start.center
        starts[: len(survivors)] = survivors
        found = _descents(error, start, starts, 10)
        order = np.argsort(found.costs)
        # Descents that end at one cost have ended in one place.
        distinct = np.diff(np.log(found.costs[order] + EXACT_FIT), prepend=-np.inf) > 1e-3
        survivors = found.points[order[distinct][:SURVIVORS]]
        fruitless = 0 if found.costs.min() < cost * (1 - 1e-4) else fruitless + 1
        cost = found.costs.min()
        if fruitless == FRUITLESS_ROUNDS or cost <= EXACT_FIT:
            break
    return np.vstack([survivors, _evolved(error, start, found.points)])


def _evolved(error: CutError, start: Start, points: Floats) -> Floats:
    """Differential evolution from these centers with any spreads, for basins in which descents stall."""
    random, size = np.random.default_rng(0), error.size
    points = points[random.integers(len(points), size=POPULATION)]
    points[:, size:] = start.lone_spreads * random.uniform(0, 1.5, points[:, size:].shape)
    costs = error(points)
    generations = min(GENERATIONS, EVOLVED_ROWS // len(error.trials.curve.rows))
    for generation in range(generations):
        checkpoint(generation, generations)
        if costs.max() <= costs.min() * (1 + 1e-5) + EXACT_FIT:
            break
        base, ahead, behind = points[random.integers(POPULATION, size=(3, POPULATION))]
        mutants = base + random.uniform(0.5, 1, (POPULATION, 1)) * (ahead - behind)
        mutants[:, size:] = np.abs(mutants[:, size:])
        mutants = np.where(random.random(points.shape) < 0.9, mutants, points)
        mutant_costs = error(mutants)
        better = mutant_costs <= costs
        points[better], costs[better] = mutants[better], mutant_costs[better]
    best: Floats = points[costs.argmin()]
    return best


def _descents(error: CutError, start: Start, points: Floats, iterations: int) -> Descent:
    bounded = points.shape[1] - error.size
    return descend(
        error.residuals,
        points,
        start.steps,
        bounded=bounded,
        damping=1e-2,
        tolerance=1e-9,
        iterations=iterations,
    )


def _along_kinks(error: CutError, start: Start, point: Floats, generations: int) -> Floats:
    """The cross-entropy method: a cloud of points takes the shape of its best fifth, and so of a ridge."""
    random = np.random.default_rng(0)
    best, best_cost = point, error(point[None])[0]
    units, count = np.tile(start.units, error.parts), 60 + 4 * len(point)
    # At first each axis of the cloud raises the error alike. The ridge bounds those of hidden spreads.
    slopes = linearise(error.residuals, point[None], start.steps(point[None]))[1][0, :-1, :-1] * units
    ridge = 0.01 * len(error.trials.curve.rows) * np.eye(len(point))
    covariance = np.linalg.inv(slopes.T @ slopes + ridge) * 0.1 * best_cost / len(point)
    for generation in range(generations):
        checkpoint(generation, generations)
        moves = random.multivariate_normal(0 * point, covariance, count, method="eigh", check_valid="ignore")
        cloud = point + moves * units
        cloud[:, error.size :] = np.abs(cloud[:, error.size :])
        costs = error(cloud)
        chosen = np.argsort(costs)[: count // 5]
        if costs[chosen[0]] < best_cost:
            best, best_cost = cloud[chosen[0]], costs[chosen[0]]
        if not costs[chosen[-1]] - costs[chosen[0]] > 1e-8 * best_cost + EXACT_FIT:
            break
        moves = (cloud[chosen] - point) / units
        covariance = 0.6 * covariance + 0.4 * moves.T @ moves / len(moves)
        point = cloud[chosen].mean(axis=0)
    return best
