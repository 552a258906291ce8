"""Sessions: variables that last from one piece of source to the next."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from fuzzylang.control import Limits, warn
from fuzzylang.embedding.inputs import checked_limits, source_of
from fuzzylang.errors import Error, Source, did_you_mean
from fuzzylang.library.registry import REGISTRY
from fuzzylang.runtime.guard import guarded
from fuzzylang.runtime.host import Host
from fuzzylang.runtime.interpreter import Interpreter
from fuzzylang.runtime.scope import UNSET
from fuzzylang.syntax.parser import parse, parse_expression
from fuzzylang.syntax.tree import Statement
from fuzzylang.values.conversion import named_value, normal_name, to_python
from fuzzylang.values.function import NO_VALUE

T = TypeVar("T")


class EmbeddedHost(Host):
    """`print` goes to standard output. Bare expressions are not shown, and no window opens."""

    def emit(self, value: Any) -> None:
        from fuzzylang.display.outputs import Picture
        from fuzzylang.display.text import render

        if not isinstance(value, Picture):
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
            print(render(value, self.digits).encode(encoding, "backslashreplace").decode(encoding))
        elif value.path is None:
            warn("an embedded program shows no plot", "give `plot` a path")


class Session:
    """Runs source, and keeps its variables. Use one session from one thread at a time.

    Programs reach no file unless `files` names a folder, and then only that folder.
    """

    def __init__(
        self,
        files: str | os.PathLike[str] | None = None,
        limits: Limits | None = None,
        *,
        host: Host | None = None,
    ) -> None:
        """A `host` takes the place of `files`, and decides where output goes."""
        is_folder = isinstance(files, str | os.PathLike) and files and Path(files).is_dir()
        if files is not None and not is_folder:
            raise Error(f"there is no folder `{files}`", "`files` names the one folder that programs may use")
        self.limits = checked_limits(limits)
        self.host = host or EmbeddedHost(False if files is None else Path(files))
        self._interpreter = Interpreter(REGISTRY)

    def run(self, source: str) -> Any:
        """Run the statements, and give the last one's value. A failed statement changes no variable."""
        value = self.guarded(lambda: self._run(parse(source_of(source))))
        return None if value is NO_VALUE else to_python(value)

    def __getitem__(self, name: str) -> Any:
        value = self._interpreter.get(normal_name(name))
        if value is UNSET:
            raise Error(f"no variable named `{name}`", did_you_mean(str(name), self))
        return to_python(value)

    def __setitem__(self, name: str, value: Any) -> None:
        self.assign(normal_name(name), self.guarded(lambda: named_value(name, value)))

    def __contains__(self, name: str) -> bool:
        return self._interpreter.get(normal_name(name)) is not UNSET

    def __iter__(self) -> Iterator[str]:
        return iter(self.variables)

    # The rest serves front ends, which parse, check and run in steps of their own.

    @property
    def variables(self) -> Mapping[str, Any]:
        return self._interpreter.variables

    @property
    def tnorm(self) -> str:
        return self._interpreter.tnorm.text if self._interpreter.tnorm else "min"

    def assign(self, name: str, value: Any) -> None:
        """Like `session[name] = value`, for a value that is the language's already."""
        self._interpreter.assign(name, value)

    def guarded(self, work: Callable[[], T]) -> T:
        return guarded(work, self.limits, self.host)

    def parse(self, source: Source) -> list[Statement]:
        return self.guarded(lambda: parse(source))

    def check(self, statements: list[Statement]) -> list[Error]:
        from fuzzylang.runtime.checker import check

        return self.guarded(lambda: check(statements, self, REGISTRY))

    def execute(self, statement: Statement) -> Any:
        """The value that the statement shows or assigns, or NO_VALUE."""
        return self.guarded(lambda: self._run([statement]))

    def peek(self, source: Source) -> Any:
        """The value of an expression, which is not shown and changes nothing."""
        return self.guarded(lambda: self._interpreter.peek(parse_expression(source)))

    def _run(self, statements: list[Statement]) -> Any:
        value = NO_VALUE
        for statement in statements:
            value = self._interpreter.run(statement)
        return value


def evaluate(source: str, /, **variables: Any) -> Any:
    """Run source with these variables, no files and the default limits, and give its last value."""
    session = Session()
    for name, value in variables.items():
        session[name] = value
    return session.run(source)
