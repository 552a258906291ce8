"""The right side of a model: its terms as text, their t-norm, and a snapshot of all else that they reach."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, Self

from fuzzylang.control import collecting_warnings, excusing, setting
from fuzzylang.errors import Error, Source, did_you_mean
from fuzzylang.runtime.guard import sealed
from fuzzylang.runtime.other_rows import follows_rows, summaries
from fuzzylang.runtime.registry import Registry
from fuzzylang.runtime.scope import Code, Scope, constant
from fuzzylang.runtime.snapshot import Capture, Snapshot, Surroundings
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import references
from fuzzylang.syntax.parser import parse_expression
from fuzzylang.syntax.tree import Expression
from fuzzylang.values import lists
from fuzzylang.values.kinds import is_scalar
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table
from fuzzylang.values.tnorms import TNORM, TNorm, parse_tnorm


class Formula:
    """A part of a term that summarises the rows, such as `mean(x)`, is `held` at its value in the fit.

    A term that depends on the fitted rows in any other way is `bound` to them, and refuses new ones.
    """

    def __init__(
        self,
        nodes: Sequence[Expression],
        coefficients: tuple[str, ...],
        tnorm: TNorm,
        snapshot: Snapshot,
        input_names: tuple[str, ...],
        held: Mapping[str, Any],
        bound: str | None = None,
    ) -> None:
        self.terms = tuple(node.span.text for node in nodes)
        self.coefficients = coefficients
        self.tnorm = tnorm
        self.input_names = input_names
        self._snapshot, self._held, self._bound = snapshot, held, bound
        possible = summaries(nodes, coefficients, snapshot) if held else ()
        parts = [each for each in possible if each.span.text in held]
        given = {id(part): constant(held[part.span.text]) for part in parts}
        spared = set(map(id, tree.walk(parts)))
        self._read_names = {each.name.name for each in references(list(nodes)) if id(each.name) not in spared}
        compiler = snapshot.compiler.inside(Scope(coefficients, snapshot.compiler.scope), given)
        self._scope = compiler.scope
        self._codes = [compiler.expression(node) for node in nodes]

    @classmethod
    def capture(
        cls, nodes: list[Expression], coefficients: tuple[str, ...], tnorm: TNorm, around: Surroundings
    ) -> tuple[Self, Table, tuple[Any, ...]]:
        """The formula of these terms, its inputs at the fit and, with no coefficients, the terms' values."""
        capture = Capture([each for each in references(nodes) if each.name.name not in coefficients], around)
        snapshot = Snapshot(capture.scopes, around.registry, capture.definitions)
        inputs, input_names = Table(capture.inputs, around.rows or 0), tuple(capture.inputs)
        held = {}
        for part in summaries(nodes, coefficients, snapshot):
            value = cls([part], (), tnorm, snapshot, input_names, {})._tried(0, inputs)
            if is_scalar(value):
                held[part.span.text] = value
        formula = cls(nodes, coefficients, tnorm, snapshot, input_names, held)
        # The first evaluation is part of the running program, with its files and its random stream.
        values = () if coefficients else formula._values(inputs, (), formula._codes)
        with excusing(True):
            wholes = values or [formula._tried(0, inputs)]
            for place, (node, whole) in enumerate(zip(nodes, wholes, strict=False)):
                if not follows_rows(node, whole, inputs, partial(formula._tried, place), snapshot):
                    formula._bound = node.span.text
        return formula, inputs, values

    def evaluate(self, inputs: Table, coefficients: Sequence[Any] = ()) -> tuple[Any, ...]:
        """A value for each term: a list, or a single value if the term reads no row."""
        return sealed(lambda: self._values(inputs, coefficients, self._codes))

    def read(self, table: Table) -> Table:
        """The inputs among the columns of new rows."""
        if self._bound:
            raise Error(
                f"the term `{self._bound}` cannot be computed for new rows: it depends on the fitted ones",
                "make it a column of both tables; to fit some rows, use `from d[1:5]` or `where`",
            )
        for name in self.input_names:
            if name not in table and name in self._snapshot.sure_inputs(self._read_names):
                hint = did_you_mean(name, table.columns) or "it needs every column that the terms read"
                raise Error(f"the table has no column `{name}`, which the model's terms read", hint)
        return Table({name: table[name] for name in self.input_names if name in table}, len(table))

    def _values(self, inputs: Table, coefficients: Sequence[Any], codes: list[Code]) -> tuple[Any, ...]:
        frame = self._scope.frame(self._snapshot.frame(inputs))
        frame[1 : len(coefficients) + 1] = coefficients
        with setting(TNORM, self.tnorm):
            return tuple(code(frame) for code in codes)

    def _tried(self, place: int, inputs: Table) -> Any:
        """One term's value, or None. What is wrong is left for the fit to report."""
        ones = [1.0] * len(self.coefficients)
        try:
            with collecting_warnings():
                return sealed(lambda: self._values(inputs, ones, [self._codes[place]]))[0]
        except Error:
            return None

    def stored(self) -> Record:
        return Record(
            {
                "terms": lists.objects(self.terms),
                "coefficients": lists.objects(self.coefficients),
                "tnorm": self.tnorm.text,
                "scopes": self._snapshot.scopes,
                "inputs": lists.objects(self.input_names),
                "held": Record(self._held),
                "bound": self._bound,
            }
        )

    @classmethod
    def restore(cls, stored: Record, registry: Registry) -> Self:
        """This only parses and compiles. Nothing runs."""
        # In brackets, a term may span lines as it did in its statement.
        groups = [parse_expression(Source(f"({text})", "<stored term>")) for text in stored["terms"]]
        snapshot = Snapshot(stored["scopes"], registry)
        snapshot.frame(Table({}))  # so that damage shows now
        return cls(
            [each.inner if isinstance(each, tree.Group) else each for each in groups],
            tuple(stored["coefficients"]),
            parse_tnorm(stored["tnorm"]),
            snapshot,
            tuple(stored["inputs"]),
            stored["held"],
            stored["bound"],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return self.restore, (self.stored(), self._snapshot.registry)
