"""What a regression method is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fuzzylang.values.arrays import Indices
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.tnorms import TNorm


@dataclass(frozen=True)
class Design:
    """The right side of a linear model: numeric terms with no missing row."""

    names: tuple[str, ...]  # without the intercept
    terms: tuple[List, ...]
    intercept: bool
    tnorm: TNorm
    row_numbers: Indices  # each row's place in the user's table, from 1, for messages

    def __len__(self) -> int:
        return len(self.row_numbers)


@dataclass(frozen=True)
class Problem:
    response_name: str
    response: List
    design: Design


@dataclass(frozen=True)
class Fit:
    coef: Value
    objective: float
    extras: Mapping[str, Value] = field(default_factory=dict)  # further fields of the model, such as `bound`
