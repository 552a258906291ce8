"""List literals, comprehensions, and what a loop runs over."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from fuzzylang.control import check_size, checkpoint
from fuzzylang.errors import Error, Span
from fuzzylang.runtime import operators
from fuzzylang.runtime.scope import UNSET, Code, Frame
from fuzzylang.syntax import tree
from fuzzylang.values import indexing, lists
from fuzzylang.values.gathering import BLOCK, Gatherer

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler

_STEPS_PER_CHECKPOINT = 1024


def list_literal(compiler: "Compiler", node: tree.ListLiteral) -> Code:
    constants = list(map(_constant, node.items))
    others = [
        (place, compiler.expression(node.items[place]))
        for place, each in enumerate(constants)
        if each is UNSET
    ]

    def run(frame: Frame) -> Any:
        items = constants.copy()
        for place, code in others:
            items[place] = code(frame)
        return _list_of(items, node.span)

    return run


def _constant(node: tree.Expression) -> Any:
    """The value of a constant or a negative number, which need no closure; otherwise UNSET."""
    match node:
        case tree.Constant(value):
            return value
        case tree.Unary("-", tree.Constant(float(size))):
            return -size
    return UNSET


def comprehension(compiler: "Compiler", node: tree.Comprehension) -> Code:
    source = iteration(compiler, node.source)
    with compiler.scope.loop_variable(node.variable.name, private=True) as slot:
        wanted = operators.condition(compiler, node.condition) if node.condition else None
        item = compiler.expression(node.item)

    def run(frame: Frame) -> Any:
        gatherer, items = Gatherer(), []
        try:
            for value in source(frame):
                frame[slot] = value
                if wanted is None or wanted(frame):
                    items.append(made := item(frame))
                    # A list among them is an error, and more lists would only fill the memory.
                    if len(items) == BLOCK or (made.__class__ is not float and lists.is_list(made)):
                        gatherer.add(items)
                        items = []
            gatherer.add(items)
            return gatherer.whole()
        except Error as error:
            raise error.at(node.span) from None

    return run


def _list_of(items: list[Any], span: Span) -> Any:
    checkpoint()
    try:
        check_size(len(items))
        return lists.make_list(items)
    except Error as error:
        raise error.at(span) from None


def iteration(compiler: "Compiler", node: tree.Expression) -> Callable[[Frame], Iterable[Any]]:
    """What gives the values of a loop. It keeps the time limit, and never stores a range."""
    node = tree.ungrouped(node)
    is_range = isinstance(node, tree.Binary) and node.operator == ":"
    parts = [compiler.expression(each) for each in (tree.children(node) if is_range else [node])]

    def run(frame: Frame) -> Iterable[Any]:
        values = [part(frame) for part in parts]
        try:
            count, block = (indexing.range_blocks if is_range else indexing.element_blocks)(*values)
        except Error as error:
            raise error.at(node.span) from None
        return chain.from_iterable(_blocks(count, block))

    return run


def _blocks(count: int, block: indexing.Block) -> Iterator[Iterable[Any]]:
    for start in range(0, count, _STEPS_PER_CHECKPOINT):
        checkpoint()
        yield block(start, min(start + _STEPS_PER_CHECKPOINT, count))
