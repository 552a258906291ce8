"""The triangle R of matrix = Q R, which is all that least squares needs of a tall matrix."""

import math
from bisect import bisect_left

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.values.arrays import Floats

BLOCK_ROWS = 16_384


def triangle_of(matrices: Floats) -> Floats:
    """The R of each matrix's QR factors."""
    return np.asarray(np.linalg.qr(matrices, mode="r"))


def mean_triangle(matrix: Floats) -> Floats:
    """The square R of matrix = Q R, where the columns of Q are orthogonal with a mean square of 1."""
    count, size = matrix.shape
    # A block at a time stays in the cache, which is three times as fast.
    triangles = [triangle_of(matrix[rows]) for rows in blocks(count, BLOCK_ROWS)]
    return triangle_of(np.vstack([*triangles, np.zeros((size, size))]) / math.sqrt(count))


def first_dependence(triangle: Floats) -> list[int]:
    """The first column that earlier ones explain, after those that explain it; or nothing.

    The columns come as the R of their QR factors, each in units of its own noise.
    """

    def dependent(count: int) -> bool:
        return bool(np.linalg.svd(triangle[:count, :count], compute_uv=False)[-1] < 1)

    size = triangle.shape[1]
    if not dependent(size):
        return []
    count = bisect_left(range(size), True, lo=1, key=dependent)
    weights = np.abs(np.linalg.svd(triangle[:count, :count])[2][-1])
    shares = weights * np.linalg.norm(triangle[:, :count], axis=0)
    return [*np.flatnonzero(shares[:-1] > max(10, 1e-7 * shares.max())).tolist(), count - 1]
