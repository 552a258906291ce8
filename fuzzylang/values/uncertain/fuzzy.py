"""Fuzzy numbers."""

from typing import Self

from fuzzylang.values.arrays import Floats, Indices, Mask, Rows
from fuzzylang.values.forms.combine import simplified
from fuzzylang.values.forms.form import Form
from fuzzylang.values.forms.lr import LR
from fuzzylang.values.reals import Ends
from fuzzylang.values.uncertain.base import Uncertain


class Fuzzy(Uncertain):
    __slots__ = ("form",)
    kind = "fuzzy"
    rank = 3

    def __init__(self, form: Form) -> None:
        self.form = form

    @property
    def lr(self) -> LR | None:
        """The core, spreads and shapes. None if the sides are curved, or if rows differ in shape."""
        return self.form if isinstance(self.form, LR) else None

    @property
    def support(self) -> Ends:
        return self.form.support

    extent = support

    @property
    def core(self) -> Ends:
        return self.form.core

    def _cuts(self, levels: Floats) -> Ends:
        return self.form.cuts(levels)

    def alike_rows(self) -> list[Indices]:
        """A list's rows in groups, such that a group has an `lr` if any of its rows has one."""
        return [rows for rows, _ in self.form.pieces()]

    def take(self, rows: Rows | int) -> Self:
        form = self.form.take(rows)
        present_single = not form.dimensions and form.core[0] == form.core[0]
        return type(self)(simplified(form, {}) if present_single else form)

    def repeat(self, count: int) -> Self:
        return type(self)(self.form.repeat(count))

    def blank(self, rows: Mask) -> Self:
        return type(self)(self.form.blank(rows))
