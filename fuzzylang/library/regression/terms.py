"""A formula's terms as numeric columns. A text term becomes indicators."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from fuzzylang.control import checkpoint
from fuzzylang.display.literals import literal
from fuzzylang.errors import Error, choices_hint
from fuzzylang.regression.columns import as_numeric
from fuzzylang.values import lists
from fuzzylang.values.arrays import Indices
from fuzzylang.values.kinds import describe, kind_of
from fuzzylang.values.lists import List


class Term(NamedTuple):
    text: str
    levels: tuple[str, ...] = ()  # of a text term, in sorted order
    baseline: bool = False  # whether the first level goes without an indicator

    @classmethod
    def of(cls, text: str, values: List, has_constant: bool) -> Self:
        """The term that has these values in the rows that are fitted."""
        if kind_of(values) != "text":
            return cls(text)
        levels = tuple(sorted(set(lists.elements(values))))
        if has_constant and len(levels) == 1:
            raise Error(
                f"term `{text}` is constant: it is {literal(levels[0])} in every row that is fitted",
                "`text` makes one text of a whole list; for categories, write `{text(v) for v in column}`"
                if "text(" in text and "{" in levels[0]
                else "leave it out",
            )
        return cls(text, levels, has_constant)

    @property
    def names(self) -> tuple[str, ...]:
        if not self.levels:
            return (self.text,)
        return tuple(f"{self.text} == {literal(level)}" for level in self.levels[self.baseline :])

    def columns(self, values: List, row_numbers: Indices) -> Iterator[List]:
        """One for each of `names`, from values of which none is missing."""
        if not self.levels:
            yield self._numeric(values)
            return
        codes = self._codes(values, row_numbers)
        for code in range(self.baseline, len(self.levels)):
            checkpoint()
            yield (codes == code).astype(float)

    def _numeric(self, values: List) -> List:
        numeric = as_numeric(values)
        if numeric is not None:
            return numeric
        hints = {
            "text": "it was numeric when the model was fitted",
            "degree": "make a number of it with `possibility` or `necessity`",
        }
        hint = hints.get(kind_of(values), "a term must be numeric in every row, or text in every row")
        raise Error(f"term `{self.text}` is {describe(values)}", hint)

    def _codes(self, values: List, row_numbers: Indices) -> Indices:
        if kind_of(values) != "text":
            raise Error(f"term `{self.text}` is {describe(values)}", "it was text when the model was fitted")
        places = {level: place for place, level in enumerate(self.levels)}
        texts = lists.elements(values)
        codes = np.array([places.get(text, -1) for text in texts], dtype=np.intp)
        if codes[row := codes.argmin()] < 0:
            raise Error(
                f"row {row_numbers[row]}: `{self.text}` is {literal(texts[row])}, a level new to the model",
                choices_hint(texts[row], self.levels, "levels"),
            )
        return codes
