"""One operation over all the rows of a list: its sum, its minimum, its hull."""

from collections.abc import Hashable, Sequence
from functools import reduce
from typing import Self

import numpy as np

from fuzzylang.values import operations, reals
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.combine import bounded, combine
from fuzzylang.values.forms.form import Form, Seen, chained_bounds, row_blocks
from fuzzylang.values.forms.formula import drastic_image
from fuzzylang.values.forms.lr import LR, is_upright
from fuzzylang.values.forms.mixture import Mixture
from fuzzylang.values.forms.tabulated import Tabulated, tabulate
from fuzzylang.values.operations import Operation
from fuzzylang.values.reals import Ends, Pick
from fuzzylang.values.tnorms import MIN, Archimedean, TNorm

_FEW_ROWS = 8
_MOST_LEVELS = 2048


def reduce_rows(operation: Operation, tnorm: TNorm, form: Form) -> Form:
    """For an associative operation and a list with no missing row. Call it with NumPy's warnings off."""

    def pair(a: Form, b: Form) -> Form:
        return combine(operation, tnorm, [a, b])

    if operation.slopes is None:
        tnorm = MIN
    leftovers = []
    while (count := form.dimensions[0]) > 1:
        if isinstance(form, Mixture):
            leftovers += [reduce_rows(operation, tnorm, piece) for _, piece in form.pieces()]
            return reduce(pair, leftovers)
        closed = isinstance(form, LR) and (operation is operations.ADD or is_upright(form))
        if not (closed or isinstance(tnorm, Archimedean) or count <= _FEW_ROWS):
            return reduce(pair, leftovers, bounded(reduction_of(operation, tnorm, form)))
        if count % 2:
            leftovers.append(form.take(count - 1))
        half = count // 2
        form = pair(form.take(slice(half)), form.take(slice(half, 2 * half)))
    return reduce(pair, leftovers, form.take(0))


class Reduction(Form):
    """Under `min` or `drastic`, where halving a formula again and again would make a step of every row."""

    __slots__ = ("_latest", "_table", "cost", "depth", "exact", "operation", "terms", "tnorm")

    def __init__(self, core: Ends, support: Ends, operation: Operation, tnorm: TNorm, terms: Form) -> None:
        self.core = core
        self.support = support
        self.operation = operation
        self.tnorm = tnorm
        self.terms = terms
        self.depth, self.cost, self.exact = terms.depth + 1, terms.cost + 1, terms.exact
        self._latest: list[tuple[bytes, Ends]] = [(b"", (np.empty(0), np.empty(0)))]
        self._table: Tabulated | None = None

    @property
    def structure(self) -> Hashable:
        return id(self.terms), self.operation.name, self.tnorm

    def ends(self, levels: Floats, seen: Seen) -> Ends:
        if levels.size > _MOST_LEVELS:
            # In `x - mean(x)`, each row may ask for its own level, and each level reads every row.
            if self._table is None:
                single = reduction_of(self.operation, self.tnorm, self.terms)
                self._table = tabulate(single, _MOST_LEVELS // 2)
            return self._table.ends(levels, seen)
        # Each block of a list's rows asks for the same levels.
        key, (known, ends) = levels.tobytes(), self._latest[0]
        if key != known:
            ends = self._evaluate(levels.reshape(-1, 1))
            self._latest[0] = key, ends
        return (
            np.maximum(ends[0].reshape(levels.shape), self.support[0]),
            np.minimum(ends[1].reshape(levels.shape), self.support[1]),
        )

    def _evaluate(self, levels: Floats) -> Ends:
        blocks = (self.terms.take(rows) for rows in row_blocks(self.terms.dimensions[0], len(levels)))
        folded = [_fold(self.operation, self.tnorm, block.cuts(levels), block.core) for block in blocks]
        cuts, cores = (_side_by_side(each) for each in zip(*folded, strict=True))
        return _fold(self.operation, self.tnorm, cuts, cores)[0]

    def rebuilt(self, pick: Pick, operands: tuple[Form, ...]) -> Self:
        return self._with(reals.picked(self.core, pick), reals.picked(self.support, pick))

    def joined(self, parts: Sequence[Form], counts: Sequence[int], operands: tuple[Form, ...]) -> Form:
        return self._with(*chained_bounds(parts, counts))

    def _with(self, core: Ends, support: Ends) -> Self:
        other = type(self)(core, support, self.operation, self.tnorm, self.terms)
        other._latest = self._latest
        return other


def reduction_of(operation: Operation, tnorm: TNorm, terms: Form) -> Reduction:
    support, core = _fold(operation, tnorm, terms.support, terms.core)
    only = reals.taking(0)
    return Reduction(reals.picked(core, only), reals.picked(support, only), operation, tnorm, terms)


def _fold(operation: Operation, tnorm: TNorm, cuts: Ends, core: Ends) -> tuple[Ends, Ends]:
    """The cuts and the core of the result, in pairs along the last axis until it has length 1."""
    while (count := core[0].shape[-1]) > 1:
        half = count // 2
        parts = slice(half), slice(half, 2 * half), slice(2 * half, None)
        *cut_halves, cuts_left = ((cuts[0][..., rows], cuts[1][..., rows]) for rows in parts)
        *core_halves, core_left = ((core[0][..., rows], core[1][..., rows]) for rows in parts)
        image = operation.image
        paired = image(*cut_halves) if tnorm is MIN else drastic_image(image, cut_halves, core_halves)
        cuts, core = _side_by_side([paired, cuts_left]), _side_by_side([image(*core_halves), core_left])
    return cuts, core


def _side_by_side(parts: Sequence[Ends]) -> Ends:
    lower, upper = zip(*parts, strict=True)
    return np.concatenate(lower, axis=-1), np.concatenate(upper, axis=-1)
