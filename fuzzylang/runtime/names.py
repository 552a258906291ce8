"""Reads a name, and explains one that has no value."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from fuzzylang.errors import Error, did_you_mean
from fuzzylang.runtime.registry import Registry, Space
from fuzzylang.runtime.scope import UNSET, Code, Frame, find, find_function
from fuzzylang.runtime.writer import Operand, Writer
from fuzzylang.syntax.tree import Argument, Call, Name

if TYPE_CHECKING:
    from fuzzylang.runtime.compiler import Compiler

CONSTANTS = {"pi": math.pi}

_FROM_OTHER_LANGUAGES = {
    "`true`": ("True", "TRUE"),
    "`false`": ("False", "FALSE"),
    "`missing`": ("NA", "NaN", "nan", "None", "NULL", "null"),
    "`pi`": ("π",),
    "`len`": ("length", "nrow", "size", "numel", "count"),
    "`log`": ("ln",),
    "`std`": ("sd", "stdev"),
    "`mean`": ("avg", "average"),
    "`ismissing`": ("is", "isna", "isnan", "isnull"),
    "the term in brackets, as in `(x^2)`": ("I",),
    "`{text(v) for v in x}` to make categories of numbers": ("factor", "as", "categorical"),
    "the loop in a function, and leave it with `return`": ("break",),
    "`load`": ("read", "read_csv", "readtable", "xlsread"),
    "`print`": ("println", "disp"),
    "`1:n`": ("range", "seq"),
    "`a^b`": ("pow", "power"),
}
_CHOSEN_BY: dict[Space, str] = {
    "tnorm": "a t-norm: write `a + b under {}`",
    "regress": "a method: write `regress y ~ x using {}`",
    "forecast": "a method: write `forecast x with {}`",
}


def write_variable(compiler: "Compiler", node: Name, writer: Writer, top: int, lent: bool = False) -> None:
    cell, sure = _readings(compiler, node, writer)
    value, read = f"v{top}", f"(v{top} := {cell})"
    unusable = f"{read}.__class__ is not float and ({value} is UNSET or type({value}) in DRAFTS)"
    writer.add(f"if {f'{read} is UNSET' if lent else unusable}: {value} = {sure}")


def variable_operand(compiler: "Compiler", node: Name, writer: Writer, top: int) -> Operand:
    """A number needs no other test: it is neither unset nor a draft."""
    cell, sure = _readings(compiler, node, writer)
    return Operand(f"(v{top} := {cell}).__class__ is float", f"v{top}", sure)


def _readings(compiler: "Compiler", node: Name, writer: Writer) -> tuple[str, str]:
    """The innermost place of a name, and the slower reading that always gives its value."""
    scope, registry = compiler.scope, compiler.registry
    places = scope.places(node.name)

    def read(frame: Frame) -> Any:
        value = find(frame, places)
        if value is UNSET and (value := CONSTANTS.get(node.name) or registry.builtins.get(node.name)) is None:
            raise unknown_name(node, "variable", scope.variables(frame), registry)
        return value

    return writer.cells(places)[0], f"{writer.bind(read)}(frame)"


def asks_for_help(node: Any) -> bool:
    """Whether this is `help(name)`, whose name may be a method's and so have no value."""
    match node:
        case Call(Name("help"), [Argument(None, Name())]):
            return True
    return False


def topic(compiler: "Compiler", node: Any) -> Code:
    places = compiler.scope.places(node.name)
    return lambda frame: node.name if (function := find_function(frame, places)) is UNSET else function


def unknown_name(node: Name, noun: str, known: Iterable[str], registry: Registry, advice: str = "") -> Error:
    name = node.name
    hints = [f"write {ours}" for ours, theirs in _FROM_OTHER_LANGUAGES.items() if name in theirs]
    for space, how in _CHOSEN_BY.items():
        if name in registry.choices(space):
            hints.append(f"it is {how.format(name)}")
    if noun == "function":
        for_list = "write `{1, 2, 3}` for a list" if name in ("c", "list", "array") else None
        best_first = [for_list, *hints, did_you_mean(name, [*known, *registry.builtins]), advice]
        usual = f"define it first, as in `{name}(x) = ...`; `help()` lists the built-in ones"
    else:
        best_first = [did_you_mean(name, known), *hints, advice]
        usual = f'give it a value first, as in `{node.span.text} = 1`; text goes in quotes: "{name}"'
    return Error(f"no {noun} named `{name}`", next(filter(None, best_first), usual), node.span)
