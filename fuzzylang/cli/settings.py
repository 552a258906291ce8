"""`--set NAME=EXPR`."""

from fuzzylang.control import warn
from fuzzylang.errors import Error, Source, did_you_mean
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import assigned_names, references
from fuzzylang.syntax.parser import parse


def with_settings(statements: list[tree.Statement], settings: list[str]) -> list[tree.Statement]:
    """Each setting replaces the first top-level assignment to its name or, if there is none, comes first."""
    waiting = {each.name.name: each for each in map(_assignment, settings)}
    replaced = [
        waiting.pop(each.name.name, each) if isinstance(each, tree.Assignment) and not each.path else each
        for each in statements
    ]
    program = [*waiting.values(), *replaced]
    if not any(isinstance(each, tree.Use) for each in statements):
        read = {each.name.name for each in references(program)}
        for name in (each for each in waiting if each not in read):
            hint = did_you_mean(name, [*read, *assigned_names(statements)])
            warn(f"`--set` defines `{name}`, which the script never reads", hint)
    return program


def _assignment(setting: str) -> tree.Assignment:
    statements = parse(Source(setting, "--set"))
    if len(statements) != 1 or not isinstance(statements[0], tree.Assignment) or statements[0].path:
        raise Error(
            f"`--set {setting}` does not define one name",
            "write NAME=EXPR",
            statements[0].span if statements else None,
        )
    return statements[0]
