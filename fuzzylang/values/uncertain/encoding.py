"""Uncertain values and degrees as plain lists and dicts, ready for JSON, with nothing lost.

A fuzzy number is a list of steps, each of which may use earlier ones. The last is the value.
"""

from typing import Any

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.errors import Error
from fuzzylang.values import reals
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.forms.combine import bounded, is_searchable
from fuzzylang.values.forms.form import Form
from fuzzylang.values.forms.formula import Formula
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.forms.mixture import Mixture
from fuzzylang.values.forms.reduction import Reduction
from fuzzylang.values.forms.shapes import shape_named
from fuzzylang.values.forms.tabulated import Tabulated, from_table
from fuzzylang.values.forms.traced import Traced
from fuzzylang.values.operations import operation_named
from fuzzylang.values.reals import Reals
from fuzzylang.values.tnorms import Archimedean, parse_tnorm
from fuzzylang.values.uncertain.degree import Degree
from fuzzylang.values.uncertain.fuzzy import Fuzzy
from fuzzylang.values.uncertain.ifn import IFN
from fuzzylang.values.uncertain.interval import Grey, Interval


def to_plain(value: ArrayValue) -> dict[str, Any]:
    """Its kind is under "type". A missing row is None."""
    if isinstance(value, Degree):
        fields = {"possibility": _listed(value.possibility), "necessity": _listed(value.necessity)}
    elif isinstance(value, Interval):
        fields = {"lo": _listed(value.lo), "hi": _listed(value.hi)}
    elif isinstance(value, IFN):
        fields = {"mu": _steps(value.mu.form), "wide": _steps(value.wide.form)}
    else:
        assert isinstance(value, Fuzzy)
        fields = {"mu": _steps(value.form)}
    return {"type": value.kind, **fields}


def _listed(numbers: Reals) -> Any:
    return np.where(np.isfinite(numbers), numbers, np.array(None)).tolist()


def _steps(whole: Form) -> list[dict[str, Any]]:
    steps: list[dict[str, Any]] = []
    places: dict[int, int] = {}

    def place(form: Form) -> int:
        if id(form) not in places:
            checkpoint()
            steps.append(fields(form))
            places[id(form)] = len(steps) - 1
        return places[id(form)]

    def fields(form: Form) -> dict[str, Any]:
        if isinstance(form, Mixture):
            return {"pieces": [[rows.tolist(), place(piece)] for rows, piece in form.pieces()]}
        bounds = {"corners": _listed(np.array([form.support[0], *form.core, form.support[1]]))}
        if isinstance(form, LR):
            spreads = np.broadcast_arrays(form.left, form.right, form.core[0])[:2]
            shapes = [form.left_shape.name, form.right_shape.name]
            return bounds | {"spreads": _listed(np.array(spreads)), "shapes": shapes}
        if isinstance(form, Tabulated):
            return bounds | {"table": _listed(form.entries[..., 0])}
        if isinstance(form, Traced):
            return bounds | {"trace": _listed(form.entries)}
        assert isinstance(form, Formula | Reduction)
        bounds |= {"operation": form.operation.name, "tnorm": form.tnorm.text}
        if isinstance(form, Reduction):
            return bounds | {"terms": place(form.terms)}
        return bounds | {"operands": [place(each) for each in form.operands]}

    place(whole)
    return steps


def from_plain(data: Any) -> ArrayValue:
    """The value that `to_plain` gave this for. Anything else is an error."""
    try:
        with np.errstate(all="ignore"):
            return _value(data)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise Error(
            "a stored uncertain value is damaged", "save it again from the script that made it"
        ) from None


def _require(holds: Any) -> None:
    if not np.all(holds):
        raise ValueError


def _ordered(rows: Any, count: int) -> list[Reals]:
    """So many floats or lists of one length, that never fall, and are missing in the same rows."""
    numbers = np.array(rows, dtype=float)
    _require(numbers.ndim <= 2 and len(numbers) == count and not np.isinf(numbers).any())
    missing = np.isnan(numbers).all(axis=0) & (numbers.ndim == 2)
    _require((numbers[1:] >= numbers[:-1]).all(axis=0) | missing)
    return [reals.plain(each) for each in numbers]


def _value(data: Any) -> ArrayValue:
    kind = data["type"]
    if kind == "degree":
        necessity, possibility = _ordered([data["necessity"], data["possibility"]], 2)
        _require(not np.any((necessity < 0) | (possibility > 1)))
        return Degree(possibility, necessity)
    if kind in ("interval", "grey"):
        return (Grey if kind == "grey" else Interval)(*_ordered([data["lo"], data["hi"]], 2))
    mu = Fuzzy(_form(data["mu"]))
    if kind == "fuzzy":
        return mu
    wide = Fuzzy(_form(data["wide"]))
    _require(kind == "ifn" and np.array_equal(mu.core, wide.core, equal_nan=True))
    return IFN(mu, wide)


def _form(steps: Any) -> Form:
    made: list[Form] = []
    for step in steps:
        checkpoint()
        made.append(bounded(_step(step, made)))
    return made[-1]


def _step(step: Any, made: list[Form]) -> Form:
    def earlier(place: int) -> Form:
        _require(not isinstance(made[place], Mixture))
        return made[place]

    if "pieces" in step:
        pieces = [(np.array(rows, dtype=np.intp), earlier(place)) for rows, place in step["pieces"]]
        every = np.sort(np.concatenate([rows for rows, _ in pieces]))
        _require(np.array_equal(every, np.arange(len(every))))
        _require([rows.shape == piece.dimensions for rows, piece in pieces])
        return Mixture(pieces)
    lo, core_lo, core_hi, hi = _ordered(step["corners"], 4)
    core, support, dimensions = (core_lo, core_hi), (lo, hi), np.shape(lo)
    present = ~np.isnan(lo)
    if "spreads" in step:
        spreads = np.array(step["spreads"], dtype=float)
        _require(spreads.shape == (2, *dimensions) and np.all((spreads >= 0) & (spreads < np.inf) | ~present))
        left_shape, right_shape = map(shape_named, step["shapes"])
        return LR(core, support, reals.plain(spreads[0]), reals.plain(spreads[1]), left_shape, right_shape)
    if "operation" not in step:
        samples = np.array(step.get("table", step.get("trace")), dtype=float)
        count, parts, length = samples.shape
        _require(count == np.size(lo) and np.all(np.isfinite(samples).all(axis=(1, 2)) | ~present))
        if "table" in step:
            _require(parts == 2 and length > 4)
            return from_table(core, support, samples)
        _require(parts == 3 and length % 3 == 1 and (length // 3).bit_count() == 1)
        _require((samples[:, 0, 0] == 0) & (samples[:, 0, 3] > 0) & (samples[:, 0, -1] == 1))
        return Traced(core, support, samples)
    operation, tnorm = operation_named(step["operation"]), parse_tnorm(step["tnorm"])
    _require(tnorm.name == "min" or operation.slopes is not None)
    if "terms" in step:
        terms = earlier(step["terms"])
        _require(terms.dimensions[0] > 0 and not np.isnan(terms.core[0]).any())
        _require(operation.name in ("+", "min", "max", "hull") and not isinstance(tnorm, Archimedean))
        return Reduction(core, support, operation, tnorm, terms)
    operands = tuple(map(earlier, step["operands"]))
    _require([each.dimensions in ((), dimensions) for each in operands])
    _require(not isinstance(tnorm, Archimedean) or all(map(is_searchable, operands)))
    operation.image(*(each.core for each in operands))  # which refuses the wrong number of operands
    faults = operation.domain(*(each.support for each in operands)) if operation.domain else ()
    _require(not any(np.any(fault.rows & present) for fault in faults))
    return Formula(core, support, operation, tnorm, operands)
