"""Intuitionistic fuzzy numbers."""

from collections.abc import Callable
from typing import Self

from fuzzylang.values.arrays import Floats, Indices, Mask, Rows
from fuzzylang.values.reals import Ends
from fuzzylang.values.uncertain.base import Uncertain
from fuzzylang.values.uncertain.fuzzy import Fuzzy


class IFN(Uncertain):
    """Two fuzzy numbers with one core: the membership μ, and the wider 1 − ν."""

    __slots__ = ("mu", "wide")
    kind = "ifn"
    rank = 4

    def __init__(self, mu: Fuzzy, wide: Fuzzy) -> None:
        self.mu = mu
        self.wide = wide

    @property
    def support(self) -> Ends:
        return self.mu.form.support

    @property
    def extent(self) -> Ends:
        return self.wide.form.support

    @property
    def core(self) -> Ends:
        return self.mu.form.core

    def _cuts(self, levels: Floats) -> Ends:
        return self.mu.form.cuts(levels)

    def alike_rows(self) -> list[Indices]:
        """A list's rows in groups, such that a group has a literal form if any of its rows has one."""
        return [rows[inner] for rows in self.mu.alike_rows() for inner in self.wide.take(rows).alike_rows()]

    def take(self, rows: Rows | int) -> Self:
        return self._each(lambda layer: layer.take(rows))

    def repeat(self, count: int) -> Self:
        return self._each(lambda layer: layer.repeat(count))

    def blank(self, rows: Mask) -> Self:
        return self._each(lambda layer: layer.blank(rows))

    def _each(self, change: Callable[[Fuzzy], Fuzzy]) -> Self:
        return type(self)(change(self.mu), change(self.wide))
