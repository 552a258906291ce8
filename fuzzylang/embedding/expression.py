"""An expression that is compiled once, and called many times."""

from typing import Any

from fuzzylang.control import Limits
from fuzzylang.embedding.inputs import checked_limits, source_of
from fuzzylang.embedding.session import EmbeddedHost
from fuzzylang.errors import Error, did_you_mean
from fuzzylang.library.registry import REGISTRY
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.guard import guarded
from fuzzylang.runtime.host import Host
from fuzzylang.runtime.names import CONSTANTS
from fuzzylang.runtime.scope import Scope
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import references
from fuzzylang.syntax.parser import parse_expression
from fuzzylang.values.conversion import named_value, normal_name
from fuzzylang.values.lists import is_list


class CompiledExpression:
    """Call it with a value for each of `variables`. It pickles, and threads may share it."""

    def __init__(self, source: str, limits: Limits | None = None, tnorm: str | None = None) -> None:
        self.source = source
        self.limits = checked_limits(limits)
        self.tnorm = tnorm
        guarded(self._compile, self.limits, Host())

    def _compile(self) -> None:
        node = parse_expression(source_of(self.source))
        free = [each for each in references(node) if not each.call and each.name.name not in CONSTANTS]
        self.variables = tuple(dict.fromkeys(each.name.name for each in free))
        # A column may stand for a name, and so may a built-in that is passed to another.
        self._required = {
            each.name.name: each.name.span
            for each in reversed(free)
            if not each.maybe_column
            and not (isinstance(each.parent, tree.Argument) and each.name.name in REGISTRY.builtins)
        }
        self._scope = Scope(self.variables)
        self._code = Compiler(self._scope, REGISTRY).expression(node)
        self._blank = self._scope.frame()
        self._slots = tuple(enumerate(self.variables, start=1))
        self._only_operators = all(map(_is_operator_or_operand, tree.walk(node)))
        self._tnorm = None
        if self.tnorm is not None:
            from fuzzylang.values.tnorms import parse_tnorm

            self._tnorm = parse_tnorm(source_of(self.tnorm).text)

    def __call__(self, /, **values: Any) -> Any:
        if self._only_operators and len(values) == len(self._slots):
            # Operators on numbers can break no limit, and setting the limits up costs more than they do.
            frame = self._blank.copy()
            try:
                for slot, name in self._slots:
                    frame[slot] = number = float(value) if type(value := values[name]) is int else value
                    if type(number) is not float or number - number:  # which is NaN unless it is finite
                        break
                else:
                    return self._code(frame)
            except (KeyError, OverflowError, RecursionError):
                pass
        return guarded(lambda: self._run(values), self.limits, EmbeddedHost())

    def _run(self, values: dict[str, Any]) -> Any:
        values = {normal_name(name): value for name, value in values.items()}
        for name in self.variables:
            if name not in values and name in self._required:
                near = did_you_mean(name, values.keys() - self.variables)
                hint = near or f"pass it by name, as `{name}=...`"
                raise Error(f"no value is given for `{name}`", hint, self._required[name])
        frame = self._blank.copy()
        for name, slot in self._scope.slots.items():
            if name in values:
                frame[slot] = named_value(name, values[name])
        if self._tnorm:
            from fuzzylang.values.tnorms import TNORM

            TNORM.set(self._tnorm)
        if self._only_operators and any(map(is_list, frame)):
            from fuzzylang.values.uncertain.blockwise import by_blocks

            return by_blocks(self._code, frame)
        return self._code(frame)

    def __reduce__(self) -> tuple[Any, ...]:
        return CompiledExpression, (self.source, self.limits, self.tnorm)

    def __repr__(self) -> str:
        return f"<compiled {self.source!r}>"


def _is_operator_or_operand(node: Any) -> bool:
    if isinstance(node, tree.Binary):
        return node.operator not in (":", "±")
    return isinstance(node, tree.Name | tree.Constant | tree.Group | tree.Unary | tree.Chain | tree.Link)


def compile(source: str, limits: Limits | None = None, tnorm: str | None = None) -> CompiledExpression:
    """Compile one expression. With no `tnorm`, each call runs under the t-norm then in force."""
    return CompiledExpression(source, limits, tnorm)
