"""Coordinates for the coefficients in which a solver's tolerances mean the same for any terms."""

import numpy as np

from fuzzylang.values.arrays import Floats


def whitening(matrix: Floats) -> Floats:
    """The W for which the columns of matrix·W are orthogonal, each with a mean square of 1."""
    return np.linalg.inv(np.linalg.qr(matrix, mode="r")) * len(matrix) ** 0.5
