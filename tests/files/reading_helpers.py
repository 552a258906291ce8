"""Reads a file's content, and gives its table as plain Python."""

from fuzzylang.control import collecting_warnings
from fuzzylang.files.reading import Options, read_table
from fuzzylang.values import lists


def read(content, name="d.csv", **options):
    """The table, and the warnings as one text."""
    data = content.encode() if isinstance(content, str) else content
    with collecting_warnings() as warnings:
        table = read_table(data, name, Options(**options))
    return table, "\n".join(map(str, warnings))


def plain(table):
    return {name: lists.elements(table[name]) for name in table.columns}


def column_of(*cells, delimiter=",", **options):
    """A table whose column `x` has these cells."""
    rows = [f'{row}{delimiter}"{cell.replace(chr(34), 2 * chr(34))}"' for row, cell in enumerate(cells, 1)]
    return read("\n".join([f"row{delimiter}x", *rows]), **options)
