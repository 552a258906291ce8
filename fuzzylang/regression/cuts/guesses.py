"""Guesses at coefficients of which nothing is known, on the scales that the data suggest."""

import numpy as np

from fuzzylang.control import checkpoint, collecting_warnings, excusing
from fuzzylang.errors import Error
from fuzzylang.regression.columns import as_numeric, centers
from fuzzylang.regression.problem import Expression
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Mask
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table

ATTEMPTS = 600


class Guesses:
    """A coefficient is usually an exponent, or a rate, a width or a place along one of the inputs."""

    def __init__(self, inputs: Table, response: List) -> None:
        self.generator = np.random.default_rng(0)
        columns = [inputs[name] for name in inputs.columns]
        ranges = [each for column in columns if (each := range_of(column))]
        self._ranges = np.array(ranges or [(0.0, 1.0)])
        self._response_size = np.abs(range_of(response) or 1.0).max()

    def draw(self, *shape: int) -> Floats:
        random = self.generator
        lo, hi = np.moveaxis(self._ranges[random.integers(len(self._ranges), size=shape)], -1, 0)
        width, size = hi - lo, np.maximum(-lo, hi)

        def decades(least: float, most: float) -> Floats:
            return 10 ** random.uniform(least, most, shape)

        def power() -> Floats:
            return random.integers(-1, 2, shape).astype(float)

        with np.errstate(all="ignore"):
            choices = [
                decades(-1, 0.7),
                decades(-0.7, 2) / width,
                decades(-1.7, 0.5) * width,
                lo + random.uniform(-0.2, 1.2, shape) * width,
                decades(-1.5, 1.5) * size ** power() * self._response_size ** power(),
                decades(-9, 9),
            ]
            kinds = random.choice(len(choices), shape, p=[0.2, 0.22, 0.18, 0.2, 0.14, 0.06])
            signs = random.choice([1.0, -1.0], shape, p=[0.65, 0.35])
            guesses: Floats = np.choose(kinds, choices) * signs
        return np.nan_to_num(guesses, nan=1, posinf=1, neginf=1)


def range_of(values: List) -> tuple[float, float] | None:
    if (numeric := as_numeric(values)) is None:
        return None
    numbers = centers(numeric)
    lo, hi = np.fmin.reduce(numbers, initial=np.inf), np.fmax.reduce(numbers, initial=-np.inf)
    return (lo, hi) if lo < hi else None


def defined_start(
    evaluate: Expression, inputs: Table, response: List, wanted: Mask, starts: Floats
) -> tuple[Floats, List]:
    """Crisp coefficients at which the expression is defined in the wanted rows, and its values there.

    NaN in `starts` marks a coefficient with no start. Rows that are missing in those values lack data: no
    error was excused in them.
    """
    unknown = np.isnan(starts)
    points = Guesses(inputs, lists.take(response, wanted)).draw(ATTEMPTS, len(starts))
    points[0] = 1
    points[: ATTEMPTS // 3 if unknown.any() else 1, ~unknown] = starts[~unknown]
    errors = []
    for point in points:
        checkpoint()
        try:
            with excusing(~wanted), collecting_warnings():
                return point, evaluate(inputs, point.tolist())
        except Error as error:
            errors.append(error)
    if errors[0].hint is None and len({error.message for error in errors}) > 1:
        errors[0].hint = "give starts at which the expression is defined, as in `fitting A = 100, B = 0.1`"
    raise errors[0]
