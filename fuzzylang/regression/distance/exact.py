"""Least distance as an integer programme, which can prove a small optimum.

Each maximum t of pieces pₖ is stated as t ≥ pₖ and t ≤ pₖ + Mₖ(1 − zₖ), with binary zₖ that sum to 1. The
Mₖ come from a box that holds all the coefficients that fit as well as the best known ones.
"""

import math
import time
from typing import NamedTuple

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.regression.distance.losses import loss_for
from fuzzylang.regression.distance.pieces import Drastic, Minimum
from fuzzylang.regression.distance.sample import Sample
from fuzzylang.solvers import linear
from fuzzylang.solvers.least_absolute import add_absolute_errors
from fuzzylang.solvers.programme import Programme
from fuzzylang.values.arrays import Floats

MARGIN = 1e-5  # by which the box is widened, far above the solver's tolerance


class Box(NamedTuple):
    lower: Floats
    upper: Floats


class Proof(NamedTuple):
    numbers: Floats
    bound: float
    complete: bool


class Formulation:
    """The programme for a sample. Its first variables are the coefficients' numbers.

    With no box it has only t ≥ pₖ, which makes a linear programme with a lower optimum.
    """

    def __init__(
        self, sample: Sample, distance: str, arithmetic: Drastic | Minimum, box: Box | None, first: int = 0
    ) -> None:
        """`first` numbers the first coefficient's variables."""
        centers, spreads = sample.places()
        size, loss = centers.size + spreads.size, loss_for(distance, arithmetic.ends(sample))
        check_size(sample.rows * loss.forms.size * size, "this integer programme")
        self.programme = programme = Programme()
        self.pieces = observed, atoms, factors, present = arithmetic.pieces(sample)
        self.numbers = np.arange(size)
        is_center = self.numbers < sample.terms
        lower, upper = box or Box(np.where(is_center, -math.inf, 0), np.full(size, math.inf))
        names = ["center", *sample.spread_names()]
        for name, places in zip(names, self.numbers.reshape(-1, sample.terms), strict=True):
            programme.variables(name, sample.terms, 0, lower[places], upper[places], first=first)
        if len(spreads) == 2:
            programme.constrain((1, spreads[1].reshape(-1, 1)), (-1, spreads[0].reshape(-1, 1)), lower=0)

        outputs, groups, _, rows = factors.shape
        self.maxima = programme.variables("largest", outputs * groups * rows).reshape(outputs, groups, rows)
        output, group, piece, row = np.nonzero(present)
        slopes = atoms[output, group, piece] * factors[present][:, None]
        programme.constrain((1, self.maxima[output, group, row, None]), (-slopes, self.numbers), lower=0)

        # A row's errors are linear in the centers and in its own maxima.
        own = np.hstack([np.tile(centers, (rows, 1)), self.maxima.reshape(-1, rows).T])
        by_form = np.empty((len(loss.forms), *own.shape))
        by_form[..., : sample.terms] = loss.forms[:, :1, None] * sample.term_centers.T
        by_form[..., sample.terms :] = loss.forms[:, None, 1:].repeat(groups, axis=2)
        target = loss.forms @ np.vstack([sample.center, observed])
        self._errors = (
            loss.grouped(by_form),
            loss.grouped(np.broadcast_to(own, by_form.shape))[0],
            loss.grouped(target),
        )
        self.distances = add_absolute_errors(programme, "distance", *self._errors)
        if box:
            self._add_choices(box)

    def _add_choices(self, box: Box) -> None:
        _, atoms, factors, present = self.pieces
        at_corners = np.array([atoms * box.lower, atoms * box.upper])
        least = np.where(present, factors * at_corners.min(axis=0).sum(axis=-1, keepdims=True), -math.inf)
        most = np.where(present, factors * at_corners.max(axis=0).sum(axis=-1, keepdims=True), -math.inf)
        self.possible = possible = present & (most >= least.max(axis=2, keepdims=True))
        output, group, piece, row = np.nonzero(possible)
        self.choices = np.zeros(possible.shape, dtype=np.intp)
        self.choices[possible] = self.programme.variables("wins", len(row), 0, 0, 1, integer=True)
        slack = (most.max(axis=2)[output, group, row] - least[possible])[:, None]
        self.programme.constrain(
            (1, self.maxima[output, group, row, None]),
            (-atoms[output, group, piece] * factors[possible][:, None], self.numbers),
            (slack, self.choices[possible][:, None]),
            upper=slack[:, 0],
        )
        # Exactly one piece of each maximum wins.
        competes = possible.swapaxes(2, 3).reshape(-1, possible.shape[2])
        wins = self.choices.swapaxes(2, 3).reshape(competes.shape)
        self.programme.constrain((competes, wins), lower=1, upper=1)

    def values_at(self, numbers: Floats) -> Floats:
        """Every variable of the integer programme, for these coefficients."""
        _, atoms, factors, _ = self.pieces
        pieces = np.where(self.possible, (atoms @ numbers)[..., None] * factors, -math.inf)
        values = np.zeros(len(self.programme.cost))
        values[self.numbers], values[self.maxima] = numbers, pieces.max(axis=2)
        values[np.take_along_axis(self.choices, pieces.argmax(axis=2, keepdims=True), axis=2)] = 1
        matrix, places, target = self._errors
        values[self.distances] = np.abs(target - (matrix * values[places]).sum(axis=-1)).max(axis=0)
        return values


def enclosing_box(relaxed: Formulation, known: float, deadline: float = math.inf) -> Box | None:
    """The range of each number over all fits within `known` in the relaxed programme. None if time runs out.

    This uses the formulation up.
    """
    programme, ends = relaxed.programme, []
    programme.constrain((1, relaxed.distances[None]), upper=known * (1 + MARGIN) + MARGIN)
    for sign in (1, -1):
        for place in relaxed.numbers:
            programme.cost = sign * (np.arange(len(programme.cost)) == place).astype(float)
            if (values := _optimum(programme, deadline)) is None:
                return None
            ends.append(values[place] - sign * MARGIN * (1 + abs(values[place])))
    lower, upper = np.reshape(ends, (2, -1))
    return Box(np.maximum(lower, programme.lower[relaxed.numbers]), upper)


def loose_box(sample: Sample, distance: str, arithmetic: Drastic | Minimum, known: float) -> Box:
    """A wider box with the same promise, from inequalities alone.

    A form in a row's errors is a combination of the loss's own forms, so the row's distance limits it. That
    limits the total error of the centers, and that of the widest cuts' widths. A fitted width is at least
    |x| times any coefficient's.
    """
    ends = arithmetic.ends(sample)
    loss = loss_for(distance, ends)
    forms = np.array([ends[-1, 0, 1], ends[0, -1].sum(axis=0) / arithmetic.reaches[0]])
    center_errors, width_errors = known * loss.limits(forms @ np.linalg.pinv(loss.forms))
    inverse = np.linalg.pinv(sample.term_centers.T, rcond=0)
    middle = inverse @ sample.center
    radii = center_errors * np.abs(inverse).max(axis=1)
    widest = (sample.spreads[-1, [0, -1]].sum() + width_errors) / np.abs(sample.term_centers).sum(axis=1)
    upper = np.concatenate([middle + radii, np.broadcast_to(widest, sample.spread_layout).ravel()])
    lower = np.zeros(len(upper))
    lower[: sample.terms] = middle - radii - MARGIN * (1 + np.abs(middle) + radii)
    return Box(lower, upper + MARGIN * (1 + np.abs(upper)))


def prove(
    sample: Sample,
    distance: str,
    arithmetic: Drastic | Minimum,
    numbers: Floats,
    known: float,
    solver: str,
    deadline: float,
) -> Proof:
    """Try to prove or to beat `numbers`, whose objective is `known`. Scale the distances to about 1."""
    relaxed = Formulation(sample, distance, arithmetic, None)
    values = _optimum(relaxed.programme, deadline)
    bound = 0.0 if values is None else max(float(values[relaxed.distances].sum()), 0.0)
    if bound >= known - 1e-8 * max(known, 1):
        return Proof(numbers, bound, True)
    if (box := enclosing_box(relaxed, known, deadline)) is None:
        return Proof(numbers, bound, False)
    formulation = Formulation(sample, distance, arithmetic, box)
    solution = linear.attempt(
        formulation.programme, solver, formulation.values_at(numbers), deadline - time.monotonic()
    )
    if solution.status not in ("optimal", "stopped"):
        raise linear.stopped_short(solver)
    found = numbers if solution.values is None else solution.values[formulation.numbers]
    return Proof(found, max(bound, solution.bound), solution.status == "optimal")


def _optimum(programme: Programme, deadline: float) -> Floats | None:
    solution = linear.attempt(programme, seconds=deadline - time.monotonic())
    if solution.status not in ("optimal", "stopped"):
        raise linear.stopped_short(None)
    return solution.values if solution.status == "optimal" else None
