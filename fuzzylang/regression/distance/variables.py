"""A problem's variables as a sample, or an error that says why least distance cannot use them."""

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.regression.distance.sample import Sample
from fuzzylang.regression.problem import INTERCEPT, Problem
from fuzzylang.values.arrays import Floats
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.shapes import LINEAR, Shape, shape_named
from fuzzylang.values.kinds import kind_of, plural
from fuzzylang.values.lists import List
from fuzzylang.values.uncertain.ifn import IFN
from fuzzylang.values.uncertain.promotion import layer

_ONE_SHAPE = "give them all the same `shape`, or use `cutls`"


def sample_of(problem: Problem, method_name: str) -> tuple[Sample, Shape]:
    """The centers and spreads of all the variables, and the one shape of their sides."""
    design = problem.design
    named = [(problem.response_name, problem.response), *zip(design.names, design.terms, strict=True)]
    if design.intercept:
        named.insert(1, (INTERCEPT, np.ones(len(design))))
    parts = 2 if any(isinstance(values, IFN) for _, values in named) else 1
    centers = np.empty((len(named), len(design)))
    spreads = np.empty((parts, 2, len(named), len(design)))
    owners: dict[str, str] = {}  # for each shape, the first variable that has it
    for place, (name, values) in enumerate(named):
        for part in range(parts):
            form = _lr_form(values, part == 1, name, method_name, problem)
            centers[place], spreads[part, :, place] = form.core_lo, (form.left, form.right)
            for side, shape in enumerate((form.left_shape, form.right_shape)):
                if spreads[part, side, place].any():
                    owners.setdefault(shape.name, name)
    _refuse_mixed_shapes(owners, method_name)
    if _symmetric(centers, spreads):
        spreads = spreads[:, :1] + (spreads[:, 1:] - spreads[:, :1]) / 2
    sample = Sample(centers[0], spreads[:, :, 0], centers[1:], spreads[:, :, 1:])
    return sample, shape_named(next(iter(owners), LINEAR.name))


def _lr_form(values: List, wide: bool, name: str, method_name: str, problem: Problem) -> LR:
    form = layer(values, wide)
    flat = np.less(*form.core)
    if flat.any():
        fault = f"has a flat core in row {problem.design.row_numbers[flat.argmax()]}"
        if kind_of(values) in ("interval", "grey"):
            fault = f"holds {plural(kind_of(values))}"
        raise Error(
            f"`{method_name}` needs values with one center, but `{name}` {fault}",
            "`cutls` takes intervals and trapezoids",
        )
    if not isinstance(form, LR):
        if all(isinstance(piece, LR) for _, piece in form.pieces()):
            raise Error(
                f"`{method_name}` needs one shape, but the rows of `{name}` differ in shape", _ONE_SHAPE
            )
        raise Error(
            f"`{method_name}` needs a center and spreads, but `{name}` has curved sides",
            f"straighten them with `approximate({name})`, or use `cutls`",
        )
    return form


def _refuse_mixed_shapes(owners: dict[str, str], method_name: str) -> None:
    if len(owners) < 2:
        return
    (shape, name), (other_shape, other_name), *_ = owners.items()
    other = f"a {other_shape} one" if other_name == name else f"`{other_name}` a {other_shape} one"
    raise Error(
        f"`{method_name}` needs one shape on every side, but `{name}` has a {shape} side and {other}",
        _ONE_SHAPE,
    )


def _symmetric(centers: Floats, spreads: Floats) -> bool:
    """Up to rounding, since the spreads of `tri(c - s, c, c + s)` come from a subtraction."""
    return all((np.abs(left - right) <= 1e-15 * (np.abs(centers) + left)).all() for left, right in spreads)
