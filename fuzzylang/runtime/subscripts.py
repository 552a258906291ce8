"""`x[k]` and `r.a`. An element of an array, a field and a column are read on the spot."""

from typing import TYPE_CHECKING, Any

from fuzzylang.control import now_at
from fuzzylang.errors import Error
from fuzzylang.runtime.writer import Writer
from fuzzylang.syntax import tree
from fuzzylang.values import drafts

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler

# Each gives the part {b} of {a}, or None to leave it to the general way.
_ELEMENT = (
    "{a}.item(floor({b}) - 1) if {a}.__class__ is ndarray and {is_float} and {b} >= 1.0 and {b}.is_integer()"
    " else {a}.element({b}) if {a}.__class__ is ListDraft and {is_float} else None"
)
_FIELD = (
    "{a}._fields.get({b}) if type({a}) is Record else {a}.columns.get({b}) if type({a}) is Table else None"
)
_FIELD_OF_DRAFT = "{a}.parts.get({b}) if type({a}) is FieldsDraft else "
_PAST_THE_END = (IndexError, OverflowError)


def index(
    compiler: "Compiler", node: tree.Index | tree.Field, writer: Writer, top: int, lent: bool = False
) -> None:
    def part_of(owner: Any, key: Any) -> Any:
        if type(key) is not float and type(key) is not str:  # A filter may warn.
            now_at(node.span)
        try:
            part = drafts.part_of(owner, key)
            return part if lent else drafts.settled(part)
        except Error as error:
            raise error.at(node.key.span if isinstance(node, tree.Field) else node.span) from None

    compiler.write_lent(node.owner, writer, top)
    owner, general = f"v{top}", writer.bind(part_of)
    if isinstance(node.key, tree.Constant) and isinstance(node.key.value, str):
        name = writer.bind(node.key.value)
        quick = (_FIELD_OF_DRAFT + _FIELD if lent else _FIELD).format(a=owner, b=name)
        usable = f"(result := {quick}) is not None and result.__class__ is not FaultyColumn"
        writer.add(f"{owner} = result if {usable} else {general}({owner}, {name})")
        return
    key = compiler.operand(node.key, writer, top + 1)
    usable = "result == result if result.__class__ is float else result is not None"  # NaN is `missing`
    writer.add(
        f"try: result = {_ELEMENT.format(a=owner, b=key.quick, is_float=key.is_float)}",
        f"except {writer.bind(_PAST_THE_END)}: result = None",
        f"{owner} = result if ({usable}) else {general}({owner}, {key.sure})",
    )
