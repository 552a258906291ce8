"""The global search: many descents on a small version of the problem, and fewer on ever larger ones."""

import time
from typing import NamedTuple

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.regression.distance.cells import settle
from fuzzylang.regression.distance.descent import descend, polish
from fuzzylang.regression.distance.moves import Moves
from fuzzylang.regression.distance.objective import Objective
from fuzzylang.regression.distance.population import Population
from fuzzylang.values.arrays import Floats

GROWTH = 8  # in rows, from one stage to the next
FIRST_ROWS = 400
FIRST_LEVELS = 6
FINISHED_ROWS = 5_000  # Beyond this, cells are so small that linear programmes gain nothing.
STARTS_WORK, ROUND_WORK = 2e7, 3e6  # the most for one batch of points, in units of `Objective.work`
CHILDREN = 36
PATIENCE = 5, 8  # the fewest and the most rounds with no gain that end a stage
HASTY_PATIENCE = 3
MOST_ROUNDS = 135
GAIN = 1e-5  # A smaller share of the objective is no improvement.


class Found(NamedTuple):
    point: Floats
    scale: float  # a typical row's distance
    complete: bool  # False if time ran out


def search(objective: Objective, random: np.random.Generator, deadline: float) -> Found:
    stages = _stages(objective, random)
    point, scale = _rough_fit(stages[0], random)
    elite, complete = point[None], True
    _, sides, terms = objective.sample.spread_layout  # Each side of each term brings its own local optima.
    for number, stage in enumerate(stages):
        first, last = number == 0, stage is objective
        finishing = first or (last and stage.sample.rows <= FINISHED_ROWS)
        population = Population(stage, Moves(stage, random, scale), finishing)
        if first:
            starts = _affordable(stage, STARTS_WORK, 12, 64 + 15 * sides * terms)
            population.start(point, starts)
            if stage.distance == "D1":  # It sees only one end in each row, and has more local optima.
                population.start(population.elite[0], starts)
        else:
            _carry(population, elite)
        children = _affordable(stage, ROUND_WORK, 4 * first, CHILDREN)
        patience = int(np.clip(sides * terms - 2, *PATIENCE)) if last else HASTY_PATIENCE
        gain, stalled = (GAIN if last else 10 * GAIN) * scale * stage.sample.rows, 0
        for round_number in range(MOST_ROUNDS * children // CHILDREN if children >= 4 else 0):
            if stalled >= patience or population.best < gain:
                break
            if time.monotonic() > deadline:
                complete = False
                break
            checkpoint(number + 1 - 0.85**round_number, len(stages))
            before = population.best
            population.breed(children)
            stalled = 0 if population.best < before - gain else stalled + 1
        checkpoint(number + 0.95, len(stages))
        elite = population.elite
    if objective.sample.rows > FINISHED_ROWS:
        return Found(polish(objective, elite[0], scale), scale, complete)
    return Found(settle(objective, elite[0], scale)[0], scale, complete)


def _carry(population: Population, elite: Floats) -> None:
    """Bring the best points of the stage before to this one."""
    objective = population.objective
    points = population.moves.lifted(elite[: _affordable(objective, 2 * ROUND_WORK, 1, len(elite))])
    blurs = np.geomspace(0.08, 0.02, 4 if len(points) == 1 else 8)
    population.admit(np.vstack([elite[0], descend(objective, points, population.scale, blurs)]), 3)


def _affordable(objective: Objective, work: float, least: int, most: int) -> int:
    return int(np.clip(work // objective.work, least, most))


def _stages(objective: Objective, random: np.random.Generator) -> list[Objective]:
    """Versions of the problem with ever more rows and levels, ending with the problem itself."""
    sample, stages = objective.sample, [objective]
    coarse = objective.with_levels(FIRST_LEVELS)
    if coarse.work < objective.work / 2:
        stages.append(coarse)
    whole = stages[-1]
    least = max(FIRST_ROWS // GROWTH * 2, 4 * len(objective.basis))
    # A sample must not lack a rare level of a text term, so it starts with each term's extreme rows.
    priority = random.random(sample.rows)
    priority[sample.term_centers.argmax(axis=1)] = priority[sample.term_centers.argmin(axis=1)] = -1
    order, rows = np.argsort(priority), sample.rows
    while rows > max(FIRST_ROWS, 2 * least):
        rows = max(rows // GROWTH, least)
        stages.append(whole.on(order[:rows]))
    return stages[::-1]


def _rough_fit(objective: Objective, random: np.random.Generator) -> tuple[Floats, float]:
    """A fair point and a typical row's distance there, whatever outliers did to least squares."""
    sample, point = objective.sample, np.zeros(len(objective.basis))
    terms = sample.term_centers.T @ objective.basis[: sample.terms, : sample.terms]
    point[: sample.terms] = np.linalg.lstsq(terms, sample.center)[0]
    point = min(point, 0 * point, key=lambda each: objective.at(each[None])[0])
    floor = 1e-6 * float(np.median(sample.spreads)) + 1e-9 * float(np.median(np.abs(sample.center)))

    def typical(point: Floats) -> float:
        distances = objective.loss.of(objective.errors(point))
        clipped = np.minimum(distances, 10 * np.quantile(distances, 0.7))
        return max(float(clipped.mean()), floor) or float(distances.mean()) or 1.0

    scale = typical(point)
    for _ in range(30):
        starts = np.vstack([point, Moves(objective, random, 0.1 * scale).starts(point, 2)])
        points = np.vstack([point, descend(objective, starts, scale, np.geomspace(0.5, 0.05, 6))])
        point = points[objective.at(points).argmin()]
        scale, before = typical(point), scale
        if scale > before / 2:
            break
    return point, scale
