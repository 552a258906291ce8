"""Finds the terms whose coefficients the data cannot determine, whatever the terms' units."""

import numpy as np

from fuzzylang.errors import Error, listing
from fuzzylang.regression.columns import has_spread, support
from fuzzylang.regression.matrices import center_matrix
from fuzzylang.regression.problem import Design
from fuzzylang.regression.scaling import column_scales
from fuzzylang.solvers.triangles import first_dependence, triangle_of

# A term's variation is noise below these shares of its variation and of its magnitude.
OF_VARIATION, OF_MAGNITUDE = 1e-8, 1e-13
SAMPLE_ROWS = 1000


def refuse_collinear_terms(design: Design) -> None:
    """Raise an error that names a constant term, or terms whose centers depend on each other."""
    if not design.terms or _sample_suffices(design):
        return
    matrix = center_matrix(design)[:, int(design.intercept) :]
    matrix /= column_scales(matrix)
    magnitudes = np.linalg.norm(matrix, axis=0)
    if design.intercept:
        matrix -= matrix.mean(axis=0)
    noise = np.maximum(OF_VARIATION * np.linalg.norm(matrix, axis=0), OF_MAGNITUDE * magnitudes)
    matrix /= np.where(noise > 0, noise, 1)
    dependent = first_dependence(triangle_of(matrix))
    if not dependent:
        return
    *earlier, name = (design.names[place] for place in dependent)
    subject = f"the center of `{name}`" if has_spread(design.terms[dependent[-1]]) else f"term `{name}`"
    if not earlier:
        state = "the same" if design.intercept else "0"
        hint = "leave it out" + ": the intercept already fits a constant" * design.intercept
        raise Error(f"{subject} is constant: it is {state} in every row that is fitted", hint)
    raise Error(
        f"{subject} is collinear with {listing(f'`{each}`' for each in earlier)}",
        "their coefficients cannot be told apart, so leave one out; for powers of a variable that is far "
        "from 0, such as a year, first subtract a typical value",
    )


def _sample_suffices(design: Design) -> bool:
    """More rows only make terms more independent, so a sample can clear them of all rows' noise."""
    stride = len(design) // (SAMPLE_ROWS + 10 * len(design.terms))
    if stride < 2:
        return False
    matrix = center_matrix(design.take(slice(None, None, stride)))[:, int(design.intercept) :]
    largest = np.array([max(-lo.min(), hi.max()) or 1 for lo, hi in map(support, design.terms)])
    matrix /= largest
    if design.intercept:
        matrix -= matrix.mean(axis=0)
    return bool(np.linalg.svd(matrix, compute_uv=False)[-1] > OF_VARIATION * np.sqrt(len(design)))
