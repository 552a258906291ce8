"""Refuses statements that stand where they can have no meaning."""

from fuzzylang.errors import Error
from fuzzylang.syntax.tree import Definition, For, If, Return, Statement, Use, blocks_of


def check_placement(statements: list[Statement], in_function: bool = False, top_level: bool = True) -> None:
    for statement in statements:
        match statement:
            case Return() if not in_function:
                hint = "a bare expression prints its value"
                raise Error("`return` stands outside any function", hint, statement.span)
            case Use() if not top_level:
                raise Error("`use` stands inside a block", "move it to the top of the script", statement.span)
            case Definition():
                check_placement(statement.body, in_function=True, top_level=False)
            case For() | If():
                for block in blocks_of(statement):
                    check_placement(block, in_function, top_level=False)
