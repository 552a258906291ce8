"""Stitches many small steps into one closure, since a Python call for each would cost more than the step.

The lines come only from templates in this package. What a program supplies (a constant, a slot, a span) is
bound to a numbered name, so none of its text is ever read as Python. They test a type as `x.__class__`,
which Python does faster than `type(x)`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import floor
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from numpy import ndarray

from fuzzylang.control import checkpoint
from fuzzylang.runtime.scope import UNSET, Frame, Places
from fuzzylang.values.drafts import DRAFTS, FieldsDraft
from fuzzylang.values.list_draft import ListDraft
from fuzzylang.values.record import Record
from fuzzylang.values.table import FaultyColumn, Table

# Python's compiler cannot be interrupted, and nests at most 20 loops, so each closure stays small.
MOST_PARTS = 32
_MOST_LINES = 400
_MOST_INDENTS = 12
_COMMON_NAMES: dict[str, Any] = {
    "__builtins__": {},
    "UNSET": UNSET,
    "DRAFTS": DRAFTS,
    **{each.__name__: each for each in (type, float, bool, str, len, floor, checkpoint)},
    **{each.__name__: each for each in (ndarray, Record, Table, FaultyColumn, ListDraft, FieldsDraft)},
}


class Operand(NamedTuple):
    """A value in a line that tries a quick way first."""

    is_float: str  # the test, after which `quick` holds the value
    quick: str
    sure: str  # the value, whether the test was made or not

    @classmethod
    def written(cls, top: int) -> "Operand":
        return cls(f"v{top}.__class__ is float", f"v{top}", f"v{top}")


class Writer:
    """The body of a function of `frame`. Values in flight are kept in `v0`, `v1` and so on, as on a stack."""

    def __init__(self, *more_parameters: str) -> None:
        self._parameters = ("frame", *more_parameters)
        self._steps: list[str] = []  # each the lines of one `add`, with all that is inside them
        self._line_count = self._indents = 0
        self._bound = _COMMON_NAMES.copy()

    @property
    def is_full(self) -> bool:
        return self._line_count >= _MOST_LINES or self._indents >= _MOST_INDENTS

    def bind(self, value: Any) -> str:
        name = f"c{len(self._bound)}"
        self._bound[name] = value
        return name

    def cells(self, places: Places) -> list[str]:
        """Where a name may have its value, from the innermost frame outward."""
        return [f"frame{'[0]' * hops}[{self.bind(slot)}]" for hops, slot in enumerate(places) if slot]

    def add(self, *lines: str) -> None:
        self._line_count += len(lines)
        if self._indents:
            self._steps[-1] += "".join(f"\n{' ' * self._indents}{line}" for line in lines)
        else:
            self._steps.append("\n".join(lines))

    @contextmanager
    def inside(self, header: str) -> Iterator[None]:
        self.add(header, " pass")
        self._indents += 1
        yield
        self._indents -= 1

    def closure(self, result: str = "v0") -> Callable[..., Any]:
        lines = [f"def run({', '.join(self._parameters)}):", *self._steps, f"return {result}"]
        # A copy, because Python tunes a code object to the names that it last ran with.
        return FunctionType(_compiled("\n".join(lines).replace("\n", "\n ")).replace(), self._bound)


class SingleUseWriter(Writer):
    """For a simple statement that runs once, and so would take far longer to compile than to run.

    Whole statements seldom have the same text, but their steps do, so each step is compiled apart.
    """

    def closure(self, result: str = "v0") -> Callable[..., Any]:
        steps = list(map(_compiled_step, [*self._steps, f"result = {result}"]))

        def run(frame: Frame) -> Any:
            names = {**self._bound, "frame": frame}
            for step in steps:
                exec(step, names)
            return names["result"]

        return run


@lru_cache(maxsize=512)
def _compiled(text: str) -> CodeType:
    code: CodeType = compile(text, "<fuzzylang>", "exec").co_consts[0]
    return code


@lru_cache(maxsize=4096)
def _compiled_step(text: str) -> CodeType:
    return compile(text, "<fuzzylang>", "exec")
