"""Built-ins that print values, or make text of them."""

from typing import Annotated

from fuzzylang.display.literals import joined, plain
from fuzzylang.display.numbers import MOST_DIGITS
from fuzzylang.display.outputs import Printed
from fuzzylang.library.builtin import builtin
from fuzzylang.runtime.host import Caller
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import Value


@builtin("output", example='print("total:", [1, 2] + [3, 4])')
def print_(caller: Caller, *values: Value) -> None:
    """Show the values on one line, with spaces between them."""
    caller.host.emit(Printed(values))


@builtin("output", example='text("run-", 3, ".csv")')
def text(caller: Caller, *values: Value) -> str:
    """The values as one text, with nothing between them.

    Numbers have the digits that printing shows, and a list is written whole.
    """
    return joined(plain(value, caller.host.digits, whole=True) for value in values)


@builtin("output", example="digits(3)\npi")
def digits(caller: Caller, n: Annotated[int, Bounds(at_least=1, at_most=MOST_DIGITS)]) -> None:
    """Show n significant digits from here on. Values keep their full precision."""
    caller.host.digits = n


@builtin("output", example="print(latex(table(x = {1, 2}, y = {[1, 2], [3, 5]})))")
def latex(caller: Caller, value: Value) -> str:
    """LaTeX for a value: booktabs tables for a table, record, model or forecast, and else a formula."""
    from fuzzylang.display import latex

    return latex.latex(value, caller.host.digits)
