"""Assignments. One that sets an element, or adds to a list or a table, leaves a draft in the variable.

Only that variable holds the draft. Indexing and `len` read it as it is, and so may a function that is given
it and neither changes nor keeps it. Any other reading settles it first.
"""

from typing import Any

from fuzzylang.control import now_at
from fuzzylang.errors import Error
from fuzzylang.runtime import call_sites
from fuzzylang.runtime.compiler import Compiler
from fuzzylang.runtime.writer import Writer
from fuzzylang.syntax import tree
from fuzzylang.values import drafts


def write_assignment(compiler: Compiler, node: tree.Assignment, writer: Writer) -> None:
    if isinstance(node.value, tree.Call) and _adds_to_target(node):
        call_sites.call(compiler, node.value, writer, 0, grows=True)
    else:
        compiler.write(node.value, writer, 0)
    cell = f"frame[{writer.bind(compiler.scope.slot(node.name.name))}]"
    if not node.path:
        writer.add(f"{cell} = v0")
        return

    def with_part(owner: Any, keys: list[Any], value: Any) -> Any:
        now_at(node.span)
        try:
            return drafts.with_part(owner, keys, value)
        except Error as error:
            raise error.at(node.span) from None

    compiler.write_lent(node.name, writer, 1)
    keys = compiler.write_each(node.path, writer, 2)
    general = f"{writer.bind(with_part)}(v1, [{', '.join(keys)}], v0)"
    if len(node.path) > 2:
        writer.add(f"{cell} = {general}")
        return
    # The quick way is for a number in a list of numbers, or in a column of them.
    tests = [f"v0.__class__ is float and {keys[-1]}.__class__ is float"]
    if len(keys) == 2:
        tests.append("v1.__class__ is FieldsDraft and v2.__class__ is str")
    draft = "v1.parts.get(v2)" if len(keys) == 2 else "v1"
    tests += [f"(result := {draft}).__class__ is ListDraft", f"result.put_number({keys[-1]}, v0)"]
    writer.add(f"{cell} = v1 if {' and '.join(tests)} else {general}")


def _adds_to_target(node: tree.Assignment) -> bool:
    """Whether this is `x = join(x, ...)` or `r.x = join(r.x, ...)`, or the same with `stack`."""
    match node.value:
        case tree.Call(tree.Name(callee), [tree.Argument(None, first), *_]) if callee in drafts.GROWING:
            for key in reversed(node.path):
                if not (isinstance(first, tree.Field) and isinstance(key, tree.Constant)):
                    return False
                if key.value != first.key.value:
                    return False
                first = first.owner
            return isinstance(first, tree.Name) and first.name == node.name.name
    return False
