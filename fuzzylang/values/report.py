"""The neutral description of a result, which text, HTML and LaTeX render."""

from typing import Any, NamedTuple, TypeAlias

from fuzzylang.values.table import Table


class Name(NamedTuple):
    """Users' text inside an equation, such as a term."""

    text: str


class Symbol(NamedTuple):
    """Our own notation inside an equation, with its spaces."""

    text: str
    latex: str


class Equation(NamedTuple):
    """Names, symbols and values, in order."""

    parts: tuple[Any, ...]
    label: str = ""


class Fact(NamedTuple):
    label: str
    value: Any
    note: str = ""


class Facts(NamedTuple):
    title: str
    facts: tuple[Fact, ...]


class TitledTable(NamedTuple):
    title: str
    table: Table


class Note(NamedTuple):
    text: str


Section: TypeAlias = Equation | Facts | TitledTable | Note


class Report(NamedTuple):
    title: str
    sections: tuple[Section, ...]
    warnings: tuple[str, ...] = ()
