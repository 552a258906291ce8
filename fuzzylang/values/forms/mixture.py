"""Lists whose rows differ in form, such as a triangle beside a product. No row loses its exactness."""

from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values import reals
from fuzzylang.values.arrays import Floats, Indices, Mask, Rows
from fuzzylang.values.forms.form import Form, Seen, levels_of, walk
from fuzzylang.values.forms.lr import LR, is_upright
from fuzzylang.values.reals import Ends

Piece: TypeAlias = tuple[Indices, Form]


class Mixture(Form):
    """Never an operand: an operation is done on each piece."""

    __slots__ = ("_owners", "_pieces", "_places", "exact")

    def __init__(self, pieces: list[Piece]) -> None:
        self._pieces = pieces
        self.exact = all(form.exact for _, form in pieces)
        count = sum(len(rows) for rows, _ in pieces)
        self._owners, self._places = np.empty((2, count), dtype=np.intp)
        ends = np.empty((4, count))
        for owner, (rows, form) in enumerate(pieces):
            self._owners[rows], self._places[rows] = owner, np.arange(len(rows))
            ends[:, rows] = *form.core, *form.support
        self.core, self.support = (ends[0], ends[1]), (ends[2], ends[3])

    def pieces(self) -> list[Piece]:
        return self._pieces

    def ends(self, levels: Floats, seen: Seen) -> Ends:
        lo, hi = np.empty((2, *np.broadcast_shapes(levels.shape, self.dimensions)))
        for rows, form in self._pieces:
            checkpoint()
            lo[..., rows], hi[..., rows] = form.ends(levels_of(levels, rows), {})
        return lo, hi

    def take(self, rows: Rows | int) -> Form:
        owners, places = self._owners[rows], self._places[rows]
        if not owners.ndim:
            return self._pieces[owners][1].take(int(places))
        order = np.argsort(owners, kind="stable")
        present, starts = np.unique(owners[order], return_index=True)
        if len(present) < 2:
            return self._pieces[present[0] if len(present) else 0][1].take(places)
        groups = zip(present.tolist(), np.split(order, starts[1:]), strict=True)
        return Mixture([(group, self._pieces[owner][1].take(places[group])) for owner, group in groups])

    def blank(self, rows: Mask) -> Form:
        return Mixture([(own, form.blank(rows[own])) for own, form in self._pieces])


def concatenate(forms: Sequence[Form]) -> Form:
    """Single values and lists, end to end."""
    if set(map(type, forms)) == {LR} and len({form.structure for form in forms}) == 1:  # nothing to sort
        return forms[0].joined(forms, [getattr(form.support[0], "size", 1) for form in forms], ())
    pieces: list[tuple[Any, Form]] = []
    start = 0
    for form in forms:
        if dimensions := form.dimensions:
            pieces += [(start + rows, piece) for rows, piece in form.pieces()]
        else:
            pieces.append((start, form))
        start += dimensions[0] if dimensions else 1
    return assemble(pieces) if start else forms[0]


def assemble(pieces: Sequence[tuple[Any, Form]]) -> Form:
    """One list from forms and the rows that they fill. Those of one structure become one form."""
    groups: dict[Hashable, list[tuple[Any, list[Form]]]] = {}
    for rows, form in pieces:
        if form.operands:
            checkpoint()
            steps = walk(form)
            places = {id(step): place for place, step in enumerate(steps)}
            key: Hashable = tuple((step.structure, *(places[id(x)] for x in step.operands)) for step in steps)
        else:
            steps, key = [form], None if is_upright(form) else form.structure
        if getattr(rows, "size", 1):
            groups.setdefault(key, []).append((rows, steps))
    # Sides with no spread can have any shape.
    shaped = [key for key, group in groups.items() if key is not None and type(group[0][1][-1]) is LR]
    if shaped and None in groups:
        groups[shaped[0]] += groups.pop(None)
    merged = [_merge(group) for group in groups.values()]
    if len(merged) > 1:
        return Mixture(merged)
    rows, form = merged[0]
    return form if (rows[1:] > rows[:-1]).all() else form.take(np.argsort(rows))


def _merge(group: list[tuple[Any, list[Form]]]) -> Piece:
    counts = [getattr(rows, "size", 1) for rows, _ in group]
    first = group[0][1]
    made: dict[int, Form] = {}
    for place, step in enumerate(first):
        checkpoint()
        parts = [steps[place] for _, steps in group]
        if all(part is step for part in parts) and (len(parts) == 1 or not step.dimensions):
            made[id(step)] = step
        else:
            made[id(step)] = step.joined(parts, counts, tuple(made[id(each)] for each in step.operands))
    form = made[id(first[-1])]
    rows = reals.chain([rows for rows, _ in group], counts)
    return rows, form if form.dimensions else form.repeat(sum(counts))
