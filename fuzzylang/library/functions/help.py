"""The built-in that explains the others."""

from fuzzylang.display.outputs import Printed
from fuzzylang.library.builtin import builtin
from fuzzylang.runtime.host import Caller
from fuzzylang.runtime.user_function import UserFunction
from fuzzylang.values.function import Function


@builtin("output", example="help(cut)")
def help_(caller: Caller, name: str | Function | None = None) -> None:
    """Explain a function, a method, a t-norm or a statement, with an example. With no name, list them all."""
    from fuzzylang.library import manual

    if name is None:
        text = manual.overview()
    elif isinstance(name, UserFunction):
        text = name.body.definition.span.text
    else:
        text = manual.explanation(name if isinstance(name, str) else name.name)
    caller.host.emit(Printed((text,)))
