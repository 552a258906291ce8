"""Into units in which a solver's tolerances mean the same for any data, and safely back."""

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.values.arrays import Floats


def whitening(matrix: Floats) -> Floats:
    """The W for which the columns of matrix·W are orthogonal, each with a mean square of 1."""
    return np.linalg.inv(np.linalg.qr(matrix, mode="r") / np.sqrt(len(matrix)))


def refuse_overflow(method_name: str, *results: Floats | float) -> None:
    if not all(np.isfinite(result).all() for result in results):
        raise Error(
            f"`{method_name}` gives a result that is too large for a number",
            "express the data in other units, so that they are nearer to 1",
        )
