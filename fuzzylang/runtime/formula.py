"""The right side of a model: its terms as text, their t-norm, and a snapshot of all else that they reach."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from fuzzylang.control import collecting_warnings, excusing, setting
from fuzzylang.errors import Error, Source, did_you_mean
from fuzzylang.runtime.calls import BuiltIn
from fuzzylang.runtime.guard import sealed
from fuzzylang.runtime.registry import Registry
from fuzzylang.runtime.scope import Code, Scope
from fuzzylang.runtime.snapshot import Capture, Snapshot, Surroundings
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import references
from fuzzylang.syntax.parser import parse_expression
from fuzzylang.syntax.tree import Expression
from fuzzylang.values import lists, order
from fuzzylang.values.arrays import ArrayValue
from fuzzylang.values.logic import truths
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table
from fuzzylang.values.tnorms import TNORM, TNorm, parse_tnorm


class Formula:
    """A part of a term that summarises the rows, such as `mean(x)`, is `held` at its value in the fit.

    Inside a function such a part cannot be held. Its term is then `bound` to the fitted rows.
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
        parts = _summaries(nodes, coefficients, snapshot) if held else ()
        given = {id(part): _constant(held[part.span.text]) for part in parts if part.span.text in held}
        compiler = snapshot.compiler.inside(Scope(coefficients, snapshot.compiler.scope), given)
        self._scope = compiler.scope
        self._codes = [compiler.expression(node) for node in nodes]

    @classmethod
    def capture(
        cls, nodes: list[Expression], coefficients: tuple[str, ...], tnorm: TNorm, around: Surroundings
    ) -> tuple[Self, Table]:
        """The formula of these terms, and the inputs that it has at the fit."""
        capture = Capture([each for each in references(nodes) if each.name.name not in coefficients], around)
        snapshot = Snapshot(capture.scopes, around.registry, capture.definitions)
        inputs, input_names = Table(capture.inputs, around.rows or 0), tuple(capture.inputs)
        held = {}
        for part in _summaries(nodes, coefficients, snapshot):
            for value in cls([part], (), tnorm, snapshot, input_names, {})._tried(inputs):
                if isinstance(value, float | bool | str | ArrayValue) and not lists.is_list(value):
                    held[part.span.text] = value
        formula = cls(nodes, coefficients, tnorm, snapshot, input_names, held)
        formula._bound = formula._term_that_looks_ahead(inputs) if capture.definitions else None
        return formula, inputs

    def first_values(self, inputs: Table, coefficients: Sequence[Any] = ()) -> tuple[Any, ...]:
        """Like `evaluate`, but as part of the running program, with its files and its random stream."""
        frame = self._scope.frame(self._snapshot.frame(inputs))
        frame[1 : len(coefficients) + 1] = coefficients
        with setting(TNORM, self.tnorm):
            return tuple(code(frame) for code in self._codes)

    def evaluate(self, inputs: Table, coefficients: Sequence[Any] = ()) -> tuple[Any, ...]:
        """A value for each term: a list, or a single value if the term reads no row."""
        return sealed(lambda: self.first_values(inputs, coefficients))

    def read(self, table: Table) -> Table:
        """The inputs among the columns of new rows."""
        if self._bound:
            raise Error(
                f"the term `{self._bound}` summarises the rows in a function, so new rows would change it",
                "write the summary in the term, as in `(x - mean(x))`, or compute it before the fit",
            )
        for name in self.input_names:
            if name not in table:
                hint = (
                    did_you_mean(name, table.columns)
                    or "the new table needs every column that the terms read"
                )
                raise Error(f"the table has no column `{name}`, which the model's terms read", hint)
        return Table({name: table[name] for name in self.input_names}, len(table))

    def _tried(self, inputs: Table) -> tuple[Any, ...]:
        """The terms' values, or none. What is wrong is left for the fit to report."""
        try:
            with collecting_warnings():
                return self.evaluate(inputs, [1.0] * len(self.coefficients))
        except Error:
            return ()

    def _term_that_looks_ahead(self, inputs: Table) -> str | None:
        """The first term whose early rows change when the later rows are taken away."""
        called = {each.name.name for each in references(self._snapshot.definitions) if each.call}
        builtins = self._snapshot.registry.builtins
        if not any(builtins[name].summarises for name in called & builtins.keys()):
            return None
        early = slice(max(1, len(inputs) // 2))
        with excusing(True):
            pairs = zip(self.terms, self._tried(inputs), self._tried(inputs.take(early)), strict=False)
        for term, whole, part in pairs:
            comparable = lists.is_list(whole) and lists.is_list(part) and lists.length(part) == early.stop
            if comparable and (truths(order.compare("==", lists.take(whole, early), part)) == 0).any():
                return term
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
        snapshot.frame(
            Table({name: lists.make_list([]) for name in stored["inputs"]})
        )  # so that damage shows now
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


def _constant(value: Any) -> Code:
    return lambda _: value


def _summaries(
    nodes: Sequence[Expression], coefficients: tuple[str, ...], snapshot: Snapshot
) -> Iterator[Expression]:
    """The parts of the terms that might make one value of many rows, whatever the coefficients are."""
    everything = list(tree.walk(list(nodes)))
    varying = {
        *coefficients,
        *(each.variable.name for each in everything if isinstance(each, tree.Comprehension)),
    }
    for node in everything:
        if isinstance(node, tree.Call):
            name = node.callee.name if isinstance(node.callee, tree.Name) else ""
            is_own = name in snapshot.scopes[0]["callees"]
            builtin: BuiltIn | None = None if is_own else snapshot.registry.builtins.get(name)
            if builtin and not builtin.summarises:
                continue
        if isinstance(node, tree.Call | tree.Index) and varying.isdisjoint(
            each.name.name for each in references(node)
        ):
            yield node
