"""Into units in which a solver's tolerances mean the same for any data, and safely back."""

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.solvers.triangles import triangle_of
from fuzzylang.values.arrays import Floats
from fuzzylang.values.reals import binary_scale

ROUNDING = 1e-9  # as a share of the data's scale
NOISE = 5e-15  # what a spreadsheet's 15 digits lose, as a share of a number
LARGEST = 1e140  # squares of responses up to this, and their sums, can be held
SUMMABLE = float(np.finfo(float).max) / 2  # two numbers below this have a finite sum


def column_scales(matrix: Floats) -> Floats:
    """For each column, the power of two that brings its largest magnitude to between 1 and 2.

    A list of numbers gives one scale, and zeros give 1.
    """
    largest = np.maximum(matrix.max(axis=0), -matrix.min(axis=0))
    return np.where(largest > 0, binary_scale(largest), 1.0)


def root_mean_square(values: Floats) -> float:
    scale = column_scales(values)
    return float(scale * np.sqrt(np.square(values / scale).mean()))


def determination(unexplained: float) -> float:
    """R² from the share that is left. A fit of the mean alone gives 0, not its rounding error."""
    return 0.0 if abs(1 - unexplained) < 1e-13 else 1 - unexplained


def whitening(matrix: Floats) -> Floats:
    """The W for which the columns of matrix·W are orthogonal, each with a mean square of 1."""
    return np.linalg.inv(triangle_of(matrix) / np.sqrt(len(matrix)))


def refuse_overflow(method_name: str, *results: Floats | float) -> None:
    if not all(np.isfinite(result).all() for result in results):
        raise Error(
            f"`{method_name}` gives a result that is too large for a number",
            "express the data in other units, so that they are nearer to 1",
        )


def refuse_huge_response(magnitude: float) -> None:
    if magnitude > LARGEST:
        raise Error("the response is too large for its squared errors to be held", "use larger units")
