"""One least-distance problem: from the user's values to the search or the proof, and back."""

import math
from collections.abc import Callable

import numpy as np

from fuzzylang.control import check_size, warn
from fuzzylang.errors import Error
from fuzzylang.regression.distance import exact
from fuzzylang.regression.distance.cells import settle
from fuzzylang.regression.distance.objective import Objective, orthonormal_basis
from fuzzylang.regression.distance.pieces import Drastic, Minimum
from fuzzylang.regression.distance.sample import Units
from fuzzylang.regression.distance.search import Found, search
from fuzzylang.regression.distance.variables import sample_of
from fuzzylang.regression.problem import Fit, Problem
from fuzzylang.regression.scaling import refuse_overflow
from fuzzylang.solvers.programme import Programme
from fuzzylang.values.kinds import Value
from fuzzylang.values.tnorms import DRASTIC
from fuzzylang.values.uncertain import construct

NOISE = 1e-10  # as a share of a typical distance
WIDEST = 1e15  # a term's spread, as a multiple of its largest center
TIGHT_BOX_ELEMENTS = 1_000  # rows times coordinates; beyond this a box by linear programmes is slow


class Fitting:
    def __init__(self, problem: Problem, distance: str, levels: int) -> None:
        self.problem = problem
        self.distance = distance
        sample, self.shape = sample_of(problem, distance)
        self.units = Units.of(sample, problem.design.intercept)
        sample = self.units.scaled(sample)
        term_sizes = np.abs(sample.term_centers).max(axis=1)
        if not (np.isfinite(sample.center).all() and term_sizes.min() > 1 / WIDEST):
            raise Error(
                f"the centers and spreads differ too much in size for `{distance}`",
                "look for a mistyped value, or express the data in other units",
            )
        drastic = problem.design.tnorm == DRASTIC
        if drastic and distance == "D1":
            levels = 2  # An end's error is then linear in the reach, and so largest at level 0 or 1.
        if not drastic:
            check_size((4 * levels) ** 2, f"the matrix for {levels:,} `levels` under `min`")
        reaches = np.asarray(self.shape.reach(np.linspace(0, 1, levels)))
        self.arithmetic = Drastic(reaches) if drastic else Minimum(reaches)
        basis = orthonormal_basis(sample, self.arithmetic)
        self.objective = Objective(sample, distance, self.arithmetic, basis)

    def search(self, seed: int, deadline: float, solver: str | None) -> Found:
        """A `solver` takes the last step again."""
        found = search(self.objective, np.random.default_rng(seed), deadline)
        if not found.complete:
            warn("the search stopped at `time_limit`, so a better fit may exist", "allow more time")
        if solver:
            return found._replace(point=settle(self.objective, found.point, found.scale, solver)[0])
        return found

    def fit(self, found: Found) -> Fit:
        basis, sample = self.objective.basis, self.objective.sample
        point = np.where(np.abs(found.point) < NOISE * found.scale, 0, found.point)
        numbers = self.units.restored(basis @ point)
        noise = NOISE * found.scale * self.units.response / self.units.terms
        centers, spreads = (numbers[places] for places in sample.places())
        centers[np.abs(centers) < noise] = 0
        refuse_overflow(self.distance, numbers)
        sides = [side for part in np.maximum.accumulate(spreads) for side in (part[0], part[-1])]
        make: Callable[..., Value] = construct.ifn if len(spreads) == 2 else construct.fuzzy
        total = float(self.objective.loss.of(self.objective.errors(point)).sum())
        return Fit(make(centers, *sides, shape=self.shape.name), total * self.units.response)

    def prove(self, found: Found, solver: str, deadline: float) -> Fit:
        objective, point, scale = self.objective, found.point, found.scale
        sample = objective.sample._replace(
            center=objective.sample.center / scale, spreads=objective.sample.spreads / scale
        )
        known = float(objective.loss.of(objective.errors(point)).sum()) / scale
        numbers = objective.basis @ point / scale
        proof = exact.prove(sample, self.distance, self.arithmetic, numbers, known, solver, deadline)
        proven = objective.feasible(np.linalg.inv(objective.basis) @ proof.numbers * scale)
        rival, value = settle(objective, proven, scale)
        fit = self.fit(found._replace(point=rival) if value < objective.at(point[None])[0] else found)
        bound = min(proof.bound * scale * self.units.response, fit.objective)
        slack = 1e-4 * scale * self.units.response
        if not proof.complete or not math.isclose(bound, fit.objective, rel_tol=1e-4, abs_tol=slack):
            warn(
                f"the optimum is not proven: it lies between {bound:.6g} and this fit's {fit.objective:.6g}",
                "a proof is quick only for a dozen rows or so; `time_limit` allows more seconds",
            )
        return Fit(fit.coef, fit.objective, {"bound": bound})

    def programme(self, known: float) -> Programme:
        """The integer programme in the data's own units, given an objective that some fit reaches."""
        sample, known = self.objective.sample, known / self.units.response
        if sample.rows * len(self.objective.basis) > TIGHT_BOX_ELEMENTS:
            box: exact.Box | None = exact.loose_box(sample, self.distance, self.arithmetic, known)
        else:
            box = exact.enclosing_box(exact.Formulation(sample, self.distance, self.arithmetic, None), known)
        assert box is not None
        sample, _ = sample_of(self.problem, self.distance)
        box = exact.Box(*map(self.units.restored, box))
        first = int(not self.problem.design.intercept)
        return exact.Formulation(sample, self.distance, self.arithmetic, box, first).programme
