"""A method, a formula and the rows that they apply to: all that fitting and refitting need."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from fuzzylang.errors import Error, counted, listing
from fuzzylang.library.regression.method import Method
from fuzzylang.regression.columns import coefficient_parts
from fuzzylang.regression.problem import Curve, Fit, Problem
from fuzzylang.regression.scaling import refuse_overflow
from fuzzylang.runtime.formula import Formula
from fuzzylang.values.arrays import Indices
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table


@dataclass(frozen=True)
class Specification:
    method: Method
    options: Mapping[str, Any]
    formula: Formula
    response_name: str


class Regression(ABC):
    """`rows` count from 0 among the rows that are fitted, and may repeat. None is all of them."""

    specification: Specification

    @property
    @abstractmethod
    def response(self) -> List: ...

    @property
    @abstractmethod
    def coefficient_names(self) -> tuple[str, ...]: ...

    @abstractmethod
    def problem_for(self, rows: Indices | None, near: Fit | None) -> Problem | Curve:
        """What the method is given. `near` is a fit to much the same rows."""

    @abstractmethod
    def fitted(self, fit: Fit, rows: Indices | None = None) -> List: ...

    @abstractmethod
    def predict(self, fit: Fit, table: Table) -> List: ...

    def fit(self, rows: Indices | None = None, near: Fit | None = None) -> Fit:
        method = self.specification.method
        with np.errstate(all="ignore"):
            fit: Fit = method.function(self.problem_for(rows, near), **self.specification.options)
        refuse_overflow(method.name, fit.objective, *coefficient_parts(fit.coef).values())
        return fit


def refuse_too_few_rows(rows: int, names: tuple[str, ...], hint: str) -> None:
    if rows < len(names):
        named = listing((f"`{name}`" for name in names), most=6)
        raise Error(f"{counted(rows, 'row')} cannot determine {len(names):,} coefficients: {named}", hint)
