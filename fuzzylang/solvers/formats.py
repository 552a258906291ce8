"""A programme as an LP or MPS file, written by HiGHS."""

import math
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error
from fuzzylang.solvers import highs
from fuzzylang.solvers.programme import Programme

FORMATS = {".lp": b"end", ".mps": b"ENDATA"}  # with the last word of a whole file
SMALLEST_FACTOR = 1e-12  # HiGHS drops those up to this, whatever its options say.
INFINITE = 1e20  # to most readers
# CBC passes over HiGHS's short headings, and then solves for fractions in place of integers.
HEADINGS = {b"bin": b"binaries", b"gen": b"generals", b"semi": b""}


def lines(programme: Programme, suffix: str) -> list[bytes]:
    """The lines of the file, in one of `FORMATS`."""
    _refuse_extremes(programme)
    writer = highs.holding(programme, small_matrix_value=SMALLEST_FACTOR, large_matrix_value=math.inf)
    for place, name in enumerate(programme.names()):
        writer.passColName(place, name)
    checkpoint()
    with TemporaryDirectory() as folder:
        path = Path(folder, f"fuzzylang{suffix}")
        writer.writeModel(str(path).encode("mbcs") if sys.platform == "win32" else bytes(path))
        checkpoint()
        written = path.read_bytes().splitlines()
    if written[-1:] != [FORMATS[suffix]]:
        raise OSError("the folder for temporary files is full")
    return [HEADINGS.get(line, line) for line in written]


def _refuse_extremes(programme: Programme) -> None:
    """A factor may go only if it is rounding beside its variable's others. Those of 1 are not data."""
    rows, largest = programme.rows(), np.zeros(len(programme.cost))
    sizes = np.abs(rows.factors)
    np.maximum.at(largest, rows.places, np.where(sizes == 1, 0, sizes))
    lost = (sizes <= SMALLEST_FACTOR) & (sizes > 1e-14 * largest[rows.places])
    ends = np.abs(np.concatenate([programme.lower, programme.upper, rows.lower, rows.upper]))
    numbers = np.concatenate([sizes, np.abs(programme.cost), ends[ends != math.inf]])
    if lost.any() or not (numbers < INFINITE).all():
        raise Error(
            "the programme has numbers below 1e-12 or above 1e20, which solvers take for 0 or for infinite",
            "express the data in other units, so that they are nearer to 1",
        )
