"""Which names a piece of a program assigns, and which it takes from around it."""

from typing import Any, NamedTuple

from fuzzylang.syntax import tree
from fuzzylang.syntax.tree import Statement, blocks_of


class Reference(NamedTuple):
    """One use of a name that may come from outside."""

    name: tree.Name
    parent: Any  # the node directly around it, or None
    maybe_local: bool  # a function around it assigns it, though not for certain before this use
    maybe_column: bool  # it is in a statement with `from`

    @property
    def call(self) -> tree.Call | None:
        parent = self.parent
        return parent if isinstance(parent, tree.Call) and parent.callee is self.name else None

    @property
    def field(self) -> str | None:
        """`x`, if this is the `d` of `d.x` or `d["x"]`."""
        parent = self.parent
        if isinstance(parent, tree.Field | tree.Index) and isinstance(parent.key, tree.Constant):
            return parent.key.value if isinstance(parent.key.value, str) else None
        return None


def assigned_names(statements: list[Statement]) -> list[str]:
    """The names that these statements may assign, in their own scope."""
    names = []
    for statement in statements:
        if isinstance(statement, tree.Assignment | tree.Definition):
            names.append(statement.name.name)
        elif isinstance(statement, tree.For | tree.If):
            names += [statement.variable.name] if isinstance(statement, tree.For) else []
            names += [name for block in blocks_of(statement) for name in assigned_names(block)]
    return names


def references(node: Any) -> list[Reference]:
    """The uses of outside names in a node or a list of nodes, in order."""
    finder = _Finder()
    finder.visit(node, None)
    return finder.found


class _Finder:
    def __init__(self) -> None:
        self.found: list[Reference] = []
        self.certain: set[str] = set()  # names that are surely bound inside by now
        self.possible: frozenset[str] = frozenset()
        self.in_function = False
        self.in_table = False

    def visit(self, node: Any, parent: Any) -> None:
        match node:
            case None | tree.Constant():
                pass
            case tree.Name(name):
                # A call passes over a variable that is no function, so it may reach outside all the same.
                maybe_local = name in self.possible or name in self.certain
                reference = Reference(node, parent, maybe_local, self.in_table)
                if name not in self.certain or reference.call:
                    self.found.append(reference)
            case list():
                for item in node:
                    self.visit(item, parent)
            case tree.Chain():
                self.visit(node.first, node)
                for link in node.links:
                    self.visit(link.operand, link)
            case tree.Argument(_, inner) | tree.NamedChoice(_, inner) | tree.Parameter(_, inner):
                self.visit(inner, node)
            case tree.Comprehension(item, variable, source, condition):
                self.visit(source, node)
                self._visit_with([variable.name], [condition, item], node)
            case tree.Regress() | tree.Forecast():
                self._visit_statement_with_table(node)
            case tree.Assignment(name, path, value):
                self.visit([value, *path, name if path else None], node)
                if self.in_function:
                    self.certain.add(name.name)
            case tree.For(variable, source, body):
                self.visit(source, node)
                self._visit_with([variable.name], body, node)
            case tree.If():
                self.visit([branch.condition for branch in node.branches], node)
                at_ends = [self._visit_with([], each, node) for each in blocks_of(node)]
                self.certain = set.intersection(*at_ends)
            case tree.Definition():
                self._visit_function(node)
            case _:
                self.visit(tree.children(node), node)

    def _visit_with(self, names: list[str], nodes: list[Any], parent: Any) -> set[str]:
        """Visit a block with more names bound, and give the names that are certain at its end."""
        outer = self.certain
        self.certain = outer | set(names)
        self.visit(nodes, parent)
        inner, self.certain = self.certain, outer
        return inner

    def _visit_function(self, node: tree.Definition) -> None:
        outer = self.possible, self.in_function
        self.possible, self.in_function = self.possible | set(assigned_names(node.body)), True
        self._visit_with([each.name.name for each in node.parameters], [*node.parameters, *node.body], node)
        self.possible, self.in_function = outer

    def _visit_statement_with_table(self, node: tree.Regress | tree.Forecast) -> None:
        self.visit([node.table, node.method, node.tnorm], node)
        self.visit(node.coefficients if isinstance(node, tree.Regress) else node.ahead, node)
        outer, self.in_table = self.in_table, self.in_table or node.table is not None
        if isinstance(node, tree.Regress):
            self.visit([node.response, node.where], node)
            self._visit_with([each.name.name for each in node.coefficients], node.terms, node)
        else:
            self.visit([node.series, node.where, node.along, node.by], node)
        self.in_table = outer
