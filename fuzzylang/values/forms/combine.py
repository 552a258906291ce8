"""The extension principle: an operation on forms gives the simplest form that holds its result."""

from collections.abc import Sequence

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.values import operations
from fuzzylang.values.arrays import Indices
from fuzzylang.values.forms.closed import closed_sides
from fuzzylang.values.forms.form import Form, rows_of, walk
from fuzzylang.values.forms.formula import SEARCH_COST, Formula, drastic_image, image_for
from fuzzylang.values.forms.lr import LR, is_upright, upright
from fuzzylang.values.forms.mixture import Mixture, assemble
from fuzzylang.values.forms.tabulated import Tabulated, tabulate
from fuzzylang.values.operations import Operation
from fuzzylang.values.reals import Reals, anywhere, choose
from fuzzylang.values.tnorms import DRASTIC, MIN, Archimedean, TNorm

# Beyond these a formula becomes a table, so that a loop takes constant memory and time for each step.
_MOST_DEPTH = 64
_MOST_COST = 768
_MOST_SEARCHED_COST = 4


def combine(operation: Operation, tnorm: TNorm, operands: list[Form]) -> Form:
    """The operands lie in the operation's domain. Call it with NumPy's warnings off."""
    a, b = operands[0], operands[-1]
    if type(a) is Mixture or type(b) is Mixture:
        mixture = a if type(a) is Mixture else b
        return _by_groups(operation, tnorm, operands, [rows for rows, _ in mixture.pieces()])
    flat = [is_upright(a), is_upright(b)]
    if flat[0] or flat[1] or operation.slopes is None:
        tnorm = MIN
    image = image_for(operation, operands)
    cores, supports = [each.core for each in operands], [each.support for each in operands]
    core = image(*cores)
    if flat[0] and flat[1]:
        return upright(core)
    support = drastic_image(image, supports, cores) if tnorm is DRASTIC else image(*supports)

    if type(a) is LR and type(b) is LR:
        if sides := closed_sides(operation, tnorm, [a, b], flat):
            (left, left_shape), (right, right_shape) = sides
            if isinstance(tnorm, Archimedean):
                support = core[0] - left, core[1] + right
            elif operation is operations.ADD or operation is operations.SUBTRACT:
                support = _foot(support[0], core[0] - left, left), _foot(support[1], core[1] + right, right)
            return LR(core, support, left, right, left_shape, right_shape)
        if groups := _by_sign(operation, a, b, flat):
            return _by_groups(operation, tnorm, operands, groups)
    if not (anywhere(support[0] < core[0]) or anywhere(support[1] > core[1])):
        return upright(core)
    if not isinstance(tnorm, Archimedean):
        return bounded(Formula(core, support, operation, tnorm, tuple(operands)))
    first = _searchable(a)
    result = Formula(core, support, operation, tnorm, (first, first if b is a else _searchable(b)))
    if not tnorm.strict:
        lo, hi = result.ends(np.zeros(1), {})
        result.support = (lo, hi) if result.dimensions else (lo.item(), hi.item())
    return result


def _foot(by_feet: Reals, by_spread: Reals, spread: Reals) -> Reals:
    """The operands' feet keep a corner exact, but lose the spread's digits in `fuzzy(1e9; 1e-6) - 1e9`."""
    return choose(abs(by_feet - by_spread) <= 1e-12 * spread, by_feet, by_spread)


def simplified(form: Form, seen: dict[int, Form]) -> Form:
    """One row of a list, in LR form if it has one: the list is a formula as soon as any row is curved."""
    if not isinstance(form, Formula):
        return form
    if id(form) not in seen:
        operands = [simplified(each, seen) for each in form.operands]
        literal = all(type(each) is LR for each in operands)
        if literal and (any(map(is_upright, operands)) or not isinstance(form.tnorm, Archimedean)):
            with np.errstate(all="ignore"):
                seen[id(form)] = combine(form.operation, form.tnorm, operands)
        else:
            seen[id(form)] = form
    return seen[id(form)]


def bounded(form: Form) -> Form:
    if form.cost > _MOST_COST:
        # So far, an operand that is used twice was counted twice.
        form.cost = sum(_own_cost(step) for step in walk(form))  # type: ignore[misc]
    return tabulate(form) if form.depth > _MOST_DEPTH or form.cost > _MOST_COST else form


def _own_cost(form: Form) -> int:
    if isinstance(form, Formula):
        return SEARCH_COST if isinstance(form.tnorm, Archimedean) else 1
    return form.cost


def is_searchable(form: Form) -> bool:
    """A search reads its operands at many levels, so they must be quick to read."""
    if isinstance(form, Formula):
        return form.cost <= _MOST_SEARCHED_COST and all(map(is_searchable, form.operands))
    return isinstance(form, LR | Tabulated)


def _searchable(form: Form) -> Form:
    if is_searchable(form):
        return form
    return form.tabulated() if isinstance(form, Formula) else tabulate(form)


def _by_sign(operation: Operation, a: LR, b: LR, flat: list[bool]) -> list[Indices] | None:
    """The rows of a crisp factor by sign, if it has both: only the negative ones swap the two shapes."""
    if (operation is operations.MULTIPLY and any(flat)) or (operation is operations.DIVIDE and flat[1]):
        factor, other = (b, a) if flat[1] else (a, b)
        negative = factor.core[0] < 0
        if other.left_shape is not other.right_shape and np.any(negative) and not np.all(negative):
            return [np.flatnonzero(negative), np.flatnonzero(~negative)]
    return None


def _by_groups(operation: Operation, tnorm: TNorm, operands: list[Form], groups: Sequence[Indices]) -> Form:
    pieces = []
    for rows in groups:
        checkpoint()
        taken = {id(each): rows_of(each, rows) for each in operands}
        result = combine(operation, tnorm, [taken[id(each)] for each in operands])
        pieces += [(rows[inner], piece) for inner, piece in result.pieces()]
    return assemble(pieces)
