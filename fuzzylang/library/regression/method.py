"""What the library must know of a regression method, beyond its function."""

from collections.abc import Callable
from typing import NamedTuple

from fuzzylang.library.declaration import Declaration
from fuzzylang.regression.problem import Design, Fit
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.tnorms import TNorm


class Family(NamedTuple):
    """What methods that fit the same kind of model have in common."""

    predict: Callable[[Value, Design], List]
    responses: tuple[str, ...]  # the kinds that it takes besides numbers
    tnorm: TNorm | None = None  # when there is no `under`; None is the one in force
    tnorms: tuple[TNorm, ...] | None = None  # those that `under` may name; None is any
    parts: tuple[str, ...] = ()  # the fields of `coef`, if it is a record
    joint: bool = False  # whether each part is fitted on every part of the terms
    constrained: bool = False  # whether no fitted radius can be negative, so `fitted` has no warning to give
    nonlinear: bool = False  # whether it takes `fitting`


class Method(Declaration):
    def __init__(
        self, name: str, function: Callable[..., Fit], family: Family, minimises: str, example: str
    ) -> None:
        super().__init__(name, function, example, supplied=1)
        self.family = family
        self.minimises = minimises  # what `objective` is, for the report

    def takes(self, kind: str) -> bool:
        return kind == "number" or kind in self.family.responses
