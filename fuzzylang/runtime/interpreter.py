"""Runs the top-level statements of a session, each wholly or not at all."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from fuzzylang.control import checkpoint, now_at, setting
from fuzzylang.runtime import statements
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.host import current_host
from fuzzylang.runtime.registry import Registry
from fuzzylang.runtime.scope import Scope, find
from fuzzylang.runtime.scripts import used_script
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import assigned_names
from fuzzylang.syntax.parser import parse
from fuzzylang.values.function import NO_VALUE

if TYPE_CHECKING:
    from fuzzylang.values.tnorms import TNorm


class Interpreter:
    def __init__(self, registry: Registry) -> None:
        self._scope = Scope()
        self._frame = self._scope.frame()
        self._compiler = Compiler(self._scope, registry)
        # The text of each used file when it ran, so that an edited one runs again.
        self._used: dict[Path, str] = {}
        self.tnorm: TNorm | None = None  # from the last `tnorm` statement

    @property
    def variables(self) -> dict[str, Any]:
        return self._scope.variables(self._frame)

    def get(self, name: str) -> Any:
        """A variable's value, or UNSET."""
        return find(self._frame, [self._slot(name)])

    def assign(self, name: str, value: Any) -> None:
        self._frame[self._slot(name)] = value

    def run(self, node: tree.Statement) -> Any:
        """The value that the statement shows or assigns, or NO_VALUE. Call it under `guarded`."""
        host = current_host()
        names = self._scope.slots if isinstance(node, tree.Use) else assigned_names([node])
        before = {name: self.get(name) for name in list(names)}
        known, used, host_state = len(self._frame), self._used, host.saved()
        try:
            return self._under_tnorm(node)
        except BaseException:
            del self._frame[known:]
            self._scope.grow(self._frame)
            for name, value in before.items():
                self.assign(name, value)
            self._used = used
            host.restore(host_state)
            raise

    def peek(self, node: tree.Expression) -> Any:
        from fuzzylang.values.tnorms import TNORM

        host, code = current_host(), self._compiler.expression(node)
        host_state = host.saved()
        self._scope.grow(self._frame)
        try:
            with setting(TNORM, self.tnorm or TNORM.get()):
                return code(self._frame)
        finally:
            host.restore(host_state)

    def _under_tnorm(self, node: tree.Statement) -> Any:
        """Run it under the session's t-norm, and keep any that it sets."""
        if self.tnorm is None and not isinstance(node, (tree.SetTNorm, tree.For, tree.If)):
            return self._execute(node, ())
        from fuzzylang.values.tnorms import TNORM

        with setting(TNORM, outer := self.tnorm or TNORM.get()):
            value = self._execute(node, ())
            if isinstance(node, tree.SetTNorm) or TNORM.get() is not outer:
                self.tnorm = TNORM.get()
        return value

    def _execute(self, node: tree.Statement, using: tuple[Path, ...]) -> Any:
        now_at(node.span)
        checkpoint()
        if isinstance(node, tree.Use):
            self._use(node, using)
            return NO_VALUE
        code = statements.top_level(self._compiler, node)
        self._scope.grow(self._frame)
        value = code(self._frame)
        if isinstance(node, tree.Show):
            if value is not NO_VALUE and not using:
                current_host().show(value)
            return value
        # Reading them settles their drafts, within this statement's limits.
        values = [self.get(name) for name in assigned_names([node])]
        return values[0] if isinstance(node, (tree.Assignment, tree.Definition)) else NO_VALUE

    def _use(self, node: tree.Use, using: tuple[Path, ...]) -> None:
        from fuzzylang.values.tnorms import TNORM

        path, source = used_script(node, using)
        if self._used.get(path) != source.text:
            with setting(TNORM, TNORM.get()):
                for statement in parse(source):
                    self._execute(statement, (*using, path))
            self._used = {**self._used, path: source.text}

    def _slot(self, name: str) -> int:
        slot = self._scope.slot(name)
        self._scope.grow(self._frame)
        return slot
