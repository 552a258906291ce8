"""A programme as the text of a CPLEX LP file or a free MPS file, with every number in full.

PuLP's writers keep 12 digits and take ten times as long. HiGHS's drop factors below 1e-12.
"""

import math
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

from fuzzylang.control import blocks
from fuzzylang.solvers.programme import Programme, SparseRows
from fuzzylang.values.arrays import Floats, Indices, Mask

BLOCK = 20_000
SIGNS = {"E": "=", "G": ">=", "L": "<="}
TERMS_TO_A_LINE = 5  # Some readers take only 255 characters.


def lp_text(programme: Programme) -> Iterator[str]:
    names, rows = programme.names(), programme.rows()
    costly = np.flatnonzero(programme.cost)
    yield "Minimize\n"
    objective = SparseRows(np.array([0, len(costly)]), costly, programme.cost[costly], *np.zeros((2, 1)))
    yield f" objective:{next(_sums(objective, names))}\nSubject To\n"
    for number, (total, (sense, side)) in enumerate(zip(_sums(rows, names), _senses(rows), strict=True), 1):
        yield f" row_{number}:{total} {SIGNS[sense]} {side!r}\n"
    yield "Bounds\n"
    for name, least, most in _bounds(programme, names):
        yield f" {name} free\n" if most == -least == math.inf else f" {least:+} <= {name} <= {most:+}\n"
    if programme.integer.any():
        yield "Generals\n"
        yield from (f" {names[place]}\n" for place in _each(np.flatnonzero(programme.integer)))
    yield "End\n"


def mps_text(programme: Programme) -> Iterator[str]:
    names, rows = programme.names(), programme.rows()
    yield "NAME fuzzylang FREE\nROWS\n N objective\n"
    yield from (f" {sense} row_{number}\n" for number, (sense, _) in enumerate(_senses(rows), 1))
    yield "COLUMNS\n"
    order = np.argsort(rows.places, kind="stable")
    numbers = np.repeat(np.arange(1, len(rows.starts)), np.diff(rows.starts))
    entries = zip(_each(numbers[order]), _each(rows.factors[order]), strict=True)
    counts = np.bincount(rows.places, minlength=len(names))
    for name, cost, integer, count in zip(
        names, _each(programme.cost), _each(programme.integer), _each(counts), strict=True
    ):
        yield " marker 'MARKER' 'INTORG'\n" * integer + f" {name} objective {cost!r}\n"
        for number, factor in islice(entries, count):
            yield f" {name} row_{number} {factor!r}\n"
        yield " marker 'MARKER' 'INTEND'\n" * integer
    yield "RHS\n"
    yield from (f" side row_{number} {side!r}\n" for number, (_, side) in enumerate(_senses(rows), 1) if side)
    yield "BOUNDS\n"
    for name, least, most in _bounds(programme, names):
        if most == -least == math.inf:
            yield f" FR bound {name}\n"
            continue
        yield f" LO bound {name} {least!r}\n" if least > -math.inf else f" MI bound {name}\n"
        yield f" UP bound {name} {most!r}\n" if most < math.inf else f" PL bound {name}\n"
    yield "ENDATA\n"


FORMATS = {".lp": lp_text, ".mps": mps_text}


def _sums(rows: SparseRows, names: list[str]) -> Iterator[str]:
    """Each row's left side."""
    entries = zip(_each(rows.factors), _each(rows.places), strict=True)
    terms = (f" {'-' if factor < 0 else '+'} {abs(factor)!r} {names[place]}" for factor, place in entries)
    for count in _each(np.diff(rows.starts)):
        lengths = (min(left, TERMS_TO_A_LINE) for left in range(count, 0, -TERMS_TO_A_LINE))
        yield "\n ".join(["".join(islice(terms, length)) for length in lengths]) or f" 0 {names[0]}"


def _senses(rows: SparseRows) -> Iterator[tuple[str, float]]:
    """Whether each row is Equal to, Greater or Less than its right side, and that side."""
    for least, most in zip(_each(rows.lower), _each(rows.upper), strict=True):
        assert least == most or math.isinf(least) != math.isinf(most)
        yield ("E", least) if least == most else ("G", least) if most == math.inf else ("L", most)


def _bounds(programme: Programme, names: list[str]) -> Iterator[tuple[str, float, float]]:
    """Those that differ from what both formats assume, which for an integer varies with the reader."""
    places = np.flatnonzero((programme.lower != 0) | (programme.upper < math.inf) | programme.integer)
    ends = _each(programme.lower[places]), _each(programme.upper[places])
    return zip((names[place] for place in _each(places)), *ends, strict=True)


def _each(array: Floats | Indices | Mask) -> Iterator[Any]:
    """The elements as Python's own numbers, with checkpoints."""
    return chain.from_iterable(array[block].tolist() for block in blocks(len(array), BLOCK))
