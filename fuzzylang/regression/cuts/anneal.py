"""The simulated annealing of Peng, Guo and Mao, on the error of the cuts. Its steps are reconstructed."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Annotated

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error
from fuzzylang.regression.cuts.cutls import Levels
from fuzzylang.regression.cuts.descent import least_squares
from fuzzylang.regression.cuts.error import CutError
from fuzzylang.regression.cuts.fitting import fit_on_cuts
from fuzzylang.regression.cuts.start import Start, as_corners, as_point
from fuzzylang.regression.cuts.surroundings import Surroundings, sample_for
from fuzzylang.regression.problem import Curve, Fit, Problem
from fuzzylang.values.arrays import Floats
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import Value

SCALES = np.array([100.0, 500.0, 1000.0])
WALKERS = 100  # that share the moves of one chain, so that they are evaluated as arrays
FINALISTS = 10
COLDEST = 1e-12
PROGRESS = 1e-4  # the share by which a new best must beat the last, to count as one


def anneal(
    problem: Problem | Curve,
    *,
    levels: Levels = 10,
    temperature: Annotated[float, Bounds(above=0)] = 0.001,
    cooling: Annotated[float, Bounds(above=0, below=1)] = 0.98,
    chain: Annotated[int, Bounds(at_least=1)] = 200,
    scales: Floats = SCALES,
    patience: Annotated[int, Bounds(at_least=1)] = 10,
    seed: Annotated[int, Bounds(at_least=0)] = 0,
    polish: bool = True,
) -> Fit:
    """Simulated annealing on the error of `cutls`, with moves that shrink in stages.

    A move shifts a corner of some coefficients by up to their size over the current one of `scales`.
    `temperature` is a share of the starting error, and falls by `cooling` after each `chain` moves. After
    `patience` chains with no new best, the next scale takes over. `polish` finishes with `cutls`.
    """
    if not len(scales) or not (scales > 0).all():
        raise Error("`scales` of `anneal` must be numbers above 0", "write `scales = {100, 500, 1000}`")

    def search(error: CutError, start: Start) -> tuple[Floats, dict[str, Value]]:
        walk = _Walk(error.quicker() if polish else error, start, seed)
        history = walk.cool(temperature, cooling, chain, scales.tolist(), patience)
        point = as_point(walk.best)
        if polish:
            point = least_squares(error, start, np.stack([point, start.points[0]]))
        return point, {"history": history * error.trials.scale * error.trials.scale}

    return fit_on_cuts(problem, levels, search)


class _Walk:
    """A state is the coefficients' corners, in rising order along its first axis."""

    def __init__(self, error: CutError, start: Start, seed: int) -> None:
        self._error = error
        self._surroundings = partial(Surroundings, error, sample_for(error), start.steps)
        self._random = np.random.default_rng(seed)
        self.best = self._state = as_corners(start.points[0], error.parts)
        self._around = self._surroundings(start.points[:1])
        self._best_cost = self._around.cost
        # A coefficient near 0 would hardly move, so its size is at least what shifts the fit by the error.
        self._least_sizes = start.units * math.sqrt(self._best_cost / len(error.trials.curve.rows))

    def cool(
        self, temperature: float, cooling: float, chain: int, scales: Sequence[float], patience: int
    ) -> Floats:
        """Run the schedule, and give the best error after each chain."""
        starting_cost = self._best_cost
        history: list[float] = []
        for stage, scale in enumerate(scales):
            stalled = 0
            while stalled < patience and (temperature >= COLDEST or not history):
                checkpoint(stage + stalled / patience, len(scales))
                before = self._best_cost
                self._run_chain(chain, scale, temperature * starting_cost)
                history.append(self._best_cost)
                stalled = 0 if self._best_cost < before * (1 - PROGRESS) else stalled + 1
                temperature *= cooling
        return np.array(history)

    def _run_chain(self, moves: int, scale: float, temperature: float) -> None:
        """The walkers leave from one state, and the lowest of them at the end gives the next."""
        count, around = min(WALKERS, moves), self._around
        states, costs = np.repeat(self._state[None], count, axis=0), np.full(count, around.cost)
        for done in range(0, moves, count):
            checkpoint()
            moved = self._moved(states[: moves - done], scale)
            points = as_point(moved)
            # A rise of Δ is taken with probability exp(−Δ/t), that of an exponential variable exceeding Δ/t.
            allowed = temperature * self._random.standard_exponential(len(moved))
            rises = around.least_rise(as_point(states[: len(moved)]), points)
            tried = np.flatnonzero(rises <= allowed)
            if done + count >= moves:  # Only the lowest walker goes on, so only the likeliest need move.
                tried = tried[np.argsort(costs[tried] + np.minimum(rises[tried], 0))[:FINALISTS]]
            if not len(tried):
                continue
            tried_costs = around.costs(points[tried])
            taken = tried_costs - costs[tried] <= allowed[tried]
            states[tried[taken]], costs[tried[taken]] = moved[tried[taken]], tried_costs[taken]
            if costs.min() < self._best_cost:
                self._offer(states[costs.argmin()].copy(), float(costs.min()))
        if (states[costs.argmin()] != self._state).any():
            self._go_to(states[costs.argmin()])

    def _offer(self, state: Floats, cost: float) -> None:
        if not self._around.is_exact:
            cost = float(self._error(as_point(state[None]))[0])
        if cost < self._best_cost:
            self.best, self._best_cost = state, cost

    def _go_to(self, state: Floats) -> None:
        around = self._surroundings(as_point(state[None]))
        if around.cost < math.inf:  # A sample may lack the row that puts the state outside the domain.
            self._state, self._around = state, around

    def _moved(self, states: Floats, scale: float) -> Floats:
        count, parts, size = states.shape
        lots = self._random.random((count, size))
        picked = lots <= lots[np.arange(count), self._random.integers(size, size=count), None]
        sizes = np.maximum(np.abs(states).max(axis=1), self._least_sizes)
        shifts = picked * self._random.uniform(-1, 1, (count, size)) * sizes / scale
        corners = self._random.integers(parts, size=(count, 1, size))
        places = np.arange(parts)[:, None]
        target = np.take_along_axis(states, corners, axis=1) + shifts[:, None]
        # The corner pushes along any other that it meets, which keeps the triangle valid.
        below, above = np.minimum(states, target), np.maximum(states, target)
        moved: Floats = np.select([places < corners, places > corners], [below, above], target)
        return moved
