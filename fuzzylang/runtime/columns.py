"""`from` and `where`: how a table's columns come before other names, and which rows count."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

from fuzzylang.control import excusing, now_at, warn
from fuzzylang.errors import Error, Span, choices_hint, counted
from fuzzylang.runtime import names
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.requests import Operand
from fuzzylang.runtime.scope import UNSET, Code, Frame, Scope, find, find_function
from fuzzylang.runtime.snapshot import Surroundings
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import Reference, references
from fuzzylang.syntax.scanner import quoted
from fuzzylang.values import indexing, lists, logic
from fuzzylang.values.arrays import Mask
from fuzzylang.values.kinds import describe, is_scalar
from fuzzylang.values.record import Record
from fuzzylang.values.table import FaultyColumn, Table


class ColumnScope:
    """The scope of a statement's operands. Each name in them has a slot, which a column may fill."""

    def __init__(
        self,
        outer: Compiler,
        node: tree.Regress | tree.Forecast,
        operands: list[Any],
        fitted: list[str] | None = None,
    ) -> None:
        self.node = node
        self.in_where, self.in_operands = references(node.where), references(operands)
        used = [each.name.name for each in (*self.in_where, *self.in_operands)]
        self.compiler = outer.inside(Scope(used, outer.scope))
        self.places = {name: self.compiler.scope.places(name) for name in used}
        self.fitted = fitted or []
        self.roles = {name: outer.scope.role(name) for name in used}
        self.roles |= dict.fromkeys(self.fitted, "coefficient")
        self.table = outer.expression(node.table) if node.table else None
        self.conditions = list(
            map(self.compiler.expression, tree.conjuncts(node.where) if node.where else ())
        )

    def rows(self, frame: Frame) -> "Rows":
        table = self.table(frame) if self.table else None
        if self.node.table and not isinstance(table, Table):
            hint = f"write `from load({self.node.table.span.text})`" if isinstance(table, str) else None
            raise Error(f"`from` takes a table, not {describe(table)}", hint, self.node.table.span)
        rows = Rows(self, self.compiler.scope.frame(frame), table)
        rows.bind(self.in_where)
        if self.node.where:
            try:
                rows.filter(self.node.where.span)
            except Error as error:
                raise error.at(self.node.where.span) from None
        rows.bind(self.in_operands)
        return rows


class Rows:
    """One run of a statement: its table, the rows that `where` keeps, and the frame of its operands."""

    def __init__(self, scope: ColumnScope, frame: Frame, table: Table | None) -> None:
        self.scope = scope
        self.frame = frame
        self.table = table
        self.count = None if table is None else len(table)
        self.kept: Mask | None = None

    def bind(self, used: list[Reference]) -> None:
        for reference in used:
            places = self.scope.places[name := reference.name.name]
            if reference.call or self.frame[places[0]] is not UNSET:
                continue
            if self.table is not None and name in self.table:
                self._refuse_clash(reference.name, find(self.frame, places))
                self.frame[places[0]] = self._column(self.table, reference.name)
            elif find(self.frame, places) is UNSET and name not in self.scope.fitted:
                self._check_predefined(reference)

    def _refuse_clash(self, node: tree.Name, hidden: Any) -> None:
        if role := self.scope.roles[node.name]:
            hint = f"rename the {role}"
            if role != "coefficient":
                hint += f", or write the column as `d.{quoted(node.name)}`"
            raise Error(f"`{node.name}` is both a column and a {role}", hint, node.span)
        if is_scalar(hidden):
            message = f"the column `{node.name}` hides the variable of that name"
            warn(message, "to use the variable here, rename it", node.span)

    def _column(self, table: Table, node: tree.Name) -> lists.List:
        column = table.columns[node.name]
        if not isinstance(column, FaultyColumn):
            return column
        try:
            column.refuse(node.name, self.kept)
        except Error as error:
            raise error.at(node.span) from None
        return column.values

    def _check_predefined(self, reference: Reference) -> None:
        node, compiler = reference.name, self.scope.compiler
        is_argument = isinstance(reference.parent, tree.Argument)
        if node.name in names.CONSTANTS or (is_argument and node.name in compiler.registry.builtins):
            return
        variables = compiler.scope.variables(self.frame)
        if self.table is None:
            advice = "to read it from a table, add `from` and the table's name"
            raise names.unknown_name(node, "variable", variables, compiler.registry, advice)
        _refuse_unquoted(node.span, self.table)
        advice = choices_hint(node.name, self.table.columns, "columns")
        known = [*variables, *self.table.columns]
        raise names.unknown_name(node, "column or variable", known, compiler.registry, advice)

    def filter(self, span: Span) -> None:
        condition: Any = True
        for code in self.scope.conditions:  # so that `x > 0 and log(x) > 1` is no error
            with excusing(np.not_equal(logic.truths(condition), 1)):
                condition = logic.conjunction(condition, code(self.frame))
        if self.count is None and not lists.is_list(condition):
            raise Error("`where` needs a condition for each row", "compare a list, as in `where x > 0`")
        self.count = lists.length(condition) if self.count is None else self.count
        now_at(span)
        self.kept = indexing.kept_rows(condition, self.count)
        if self.count and not self.kept.any():
            raise Error("`where` keeps no row", "check the condition against the data")

    def named_table(self) -> Table | None:
        """With no `from`, the `d` of the first `d.x` among the operands."""
        owners = (
            find(self.frame, self.scope.places[each.name.name])
            for each in self.scope.in_operands
            if each.field
        )
        return next((each for each in owners if isinstance(each, Table)), None)

    def excusing_dropped(self) -> AbstractContextManager[None]:
        return nullcontext() if self.kept is None else excusing(~self.kept)

    def operand(self, code: Code, span: Span, what: str) -> Operand:
        with self.excusing_dropped():
            value = code(self.frame)
        if isinstance(value, str) and self.table is not None and value in self.table:
            unquote = "leave out the quotes; for a column whose name is in a variable, write `d[name]`"
            raise Error(f"{what} must be a list, not text", unquote, span)
        if not lists.is_list(value):
            hint = "give a value for each row"
            if isinstance(value, Table):
                hint = "name one of its columns, and give the table after `from`"
            elif isinstance(value, Record):
                hint = "to make a list of a row, write `{d[text(t)][1] for t in 2018:2023}` for its columns"
            raise Error(f"{what} must be a list, not {describe(value)}", hint, span)
        self.count = lists.length(value) if self.count is None else self.count
        return self.checked(value, span, what, self.count)

    def checked(self, value: Any, span: Span, what: str, count: int) -> Operand:
        if lists.is_list(value) and lists.length(value) != count:
            given = counted(lists.length(value), "value")
            message = f"{what} has {given}, but there are {counted(count, 'row')}"
            raise Error(message, "give one value for each row; to fit some of the rows, use `where`", span)
        return Operand(lists.as_list(value, count), span)

    def surroundings(self, count: int) -> Surroundings:
        places = self.scope.places
        return Surroundings(
            lambda name: find(self.frame, places[name]),
            lambda name: find_function(self.frame, places[name]),
            count,
            self.scope.compiler.registry,
        )


def _refuse_unquoted(span: Span, table: Table) -> None:
    """An unknown name may be a piece of a column's name, such as `yield (t)`, that lacks its backticks."""
    for column in (each for each in table.columns if quoted(each) != each):
        start = span.source.text.find(column, max(0, span.end - len(column)), span.start + len(column))
        if start >= 0:
            whole = Span(span.source, start, start + len(column))
            raise Error("this column's name needs backticks", f"write it with them, as `{column}`", whole)
