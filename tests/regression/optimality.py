"""A proof that a point solves a convex programme, which shares no code with our solver."""

import numpy as np
from scipy.optimize import nnls


def assert_optimal(point, gradient, gradient_size, normals, bounds, tolerance=1e-8):
    """Karush–Kuhn–Tucker: normals · point ≥ bounds, and the binding normals' cone holds the gradient.

    `gradient_size` is, for each variable, the size of the terms that its gradient sums.
    """
    slack = normals @ point - bounds
    size = np.abs(normals) @ np.abs(point) + np.abs(bounds)
    allowed = tolerance * np.maximum(size, np.median(size))
    assert (slack >= -allowed).all(), "a constraint is broken"
    binding = (normals[slack <= allowed] / gradient_size).T
    lengths = np.linalg.norm(binding, axis=0)
    binding = binding[:, lengths > 0] / lengths[lengths > 0]
    scaled = gradient / gradient_size
    imbalance = nnls(binding, scaled)[1] if binding.size else np.linalg.norm(scaled)
    assert imbalance <= tolerance, "a feasible direction lowers the objective"


def assert_least_squares(point, matrix, target, normals, bounds, linear=0.0):
    """The point minimises ‖matrix · x − target‖² + linear · x under the constraints."""
    gradient = 2 * matrix.T @ (matrix @ point - target) + linear
    size = 2 * np.abs(matrix).T @ (np.abs(matrix) @ np.abs(point) + np.abs(target)) + np.abs(linear)
    assert_optimal(point, gradient, np.where(size > 0, size, 1), normals, bounds)
