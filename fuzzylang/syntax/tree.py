"""The syntax tree. Every node knows its span."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from fuzzylang.errors import Span

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_NODE_OR_LIST = (tuple, list)


class Constant(NamedTuple):
    value: float | str | bool | None
    span: Span


class Name(NamedTuple):
    name: str
    span: Span


class Group(NamedTuple):
    inner: "Expression"
    span: Span


class Unary(NamedTuple):
    operator: str
    operand: "Expression"
    span: Span


class Binary(NamedTuple):
    """A comparison, `:`, `±` or `^`."""

    operator: str
    left: "Expression"
    right: "Expression"
    span: Span


class Link(NamedTuple):
    operator: str
    operand: "Expression"
    span: Span  # of the operator


class Chain(NamedTuple):
    """Operators of one precedence, left to right. It is flat, so that a long sum needs no recursion."""

    first: "Expression"
    links: list[Link]
    span: Span

    @property
    def operands(self) -> list["Expression"]:
        return [self.first, *(link.operand for link in self.links)]


class Argument(NamedTuple):
    name: Name | None
    value: "Expression"
    span: Span


class Call(NamedTuple):
    callee: "Expression"
    arguments: list[Argument]
    span: Span


class SpreadLiteral(NamedTuple):
    """`fuzzy(...; ...)` or `ifn(...; ...; ...)`. Each group has one spread, or a left and a right one."""

    kind: str
    center: "Expression"
    groups: list[list["Expression"]]
    options: list[Argument]
    span: Span


class Index(NamedTuple):
    owner: "Expression"
    key: "Expression"
    span: Span


class Field(NamedTuple):
    owner: "Expression"
    key: Constant
    span: Span


class IntervalLiteral(NamedTuple):
    lo: "Expression"
    hi: "Expression"
    span: Span


class ListLiteral(NamedTuple):
    items: list["Expression"]
    span: Span


class Comprehension(NamedTuple):
    item: "Expression"
    variable: Name
    source: "Expression"
    condition: "Expression | None"
    span: Span


class NamedChoice(NamedTuple):
    """A method or a t-norm, with its options."""

    name: Name
    arguments: list[Argument]
    span: Span


class ComputedChoice(NamedTuple):
    """A method or a t-norm that is given as text."""

    text: "Expression"
    span: Span


ChoiceNode: TypeAlias = NamedChoice | ComputedChoice


class Under(NamedTuple):
    body: "Expression"
    tnorm: ChoiceNode
    span: Span


class Parameter(NamedTuple):
    """A function's parameter with its default, or a `fitting` coefficient with its start."""

    name: Name
    default: "Expression | None"
    span: Span


class Regress(NamedTuple):
    response: "Expression"
    terms: list["Expression"]  # with `fitting`, the one expression
    intercept: bool
    coefficients: list[Parameter]
    table: "Expression | None"
    where: "Expression | None"
    method: ChoiceNode | None
    tnorm: ChoiceNode | None
    span: Span


class Forecast(NamedTuple):
    series: "Expression"
    table: "Expression | None"
    where: "Expression | None"
    along: "Expression | None"
    by: "Expression | None"
    ahead: "Expression | None"
    method: ChoiceNode | None
    tnorm: ChoiceNode | None
    span: Span


Expression: TypeAlias = (
    Constant
    | Name
    | Group
    | Unary
    | Binary
    | Chain
    | Call
    | SpreadLiteral
    | Index
    | Field
    | IntervalLiteral
    | ListLiteral
    | Comprehension
    | Under
    | Regress
    | Forecast
)


class Show(NamedTuple):
    value: Expression
    span: Span


class Assignment(NamedTuple):
    """`name = value` or, with a path, `name.column[3] = value`."""

    name: Name
    path: list[Expression]
    value: Expression
    span: Span


class Definition(NamedTuple):
    name: Name
    parameters: list[Parameter]
    body: list["Statement"]
    span: Span


class Return(NamedTuple):
    value: Expression | None
    span: Span


class For(NamedTuple):
    variable: Name
    source: Expression
    body: list["Statement"]
    span: Span


class Branch(NamedTuple):
    condition: Expression
    body: list["Statement"]
    span: Span


class If(NamedTuple):
    branches: list[Branch]
    otherwise: list["Statement"]
    span: Span


class Assert(NamedTuple):
    condition: Expression
    message: Expression | None
    span: Span


class SetTNorm(NamedTuple):
    tnorm: ChoiceNode
    span: Span


class Use(NamedTuple):
    path: str
    span: Span


Statement: TypeAlias = Show | Assignment | Definition | Return | For | If | Assert | SetTNorm | Use


def children(node: Any) -> list[Any]:
    """The nodes directly inside a node, or the items of a list of nodes."""
    parts = node if isinstance(node, list) else node[:-1]
    return [part for part in parts if isinstance(part, _NODE_OR_LIST)]


def walk(node: Any) -> Iterator[Any]:
    """Every node in a node or a list of nodes, outermost first."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if type(node) is not list:
            yield node
        if type(node) is not Constant and type(node) is not Name:
            waiting += children(node)[::-1]


def blocks_of(statement: For | If) -> list[list[Statement]]:
    if isinstance(statement, For):
        return [statement.body]
    return [*(branch.body for branch in statement.branches), statement.otherwise]


def is_chain(node: Expression, *operators: str) -> TypeGuard[Chain]:
    """Whether this is a chain that starts with one of these operators."""
    return isinstance(node, Chain) and node.links[0].operator in operators


def is_binary(node: Expression, *operators: str) -> TypeGuard[Binary]:
    return isinstance(node, Binary) and node.operator in operators


def ungrouped(node: Expression) -> Expression:
    while isinstance(node, Group):
        node = node.inner
    return node


def conjuncts(node: Expression) -> list[Expression]:
    """The parts that `and` joins, or the expression alone."""
    node = ungrouped(node)
    return node.operands if is_chain(node, "and") else [node]
