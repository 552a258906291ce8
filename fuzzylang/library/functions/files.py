"""Reading and writing files."""

from fuzzylang.library.builtin import builtin
from fuzzylang.runtime.host import Caller
from fuzzylang.values.kinds import Value


@builtin("tables", example='load("d.csv")')
def load(caller: Caller, path: str) -> Value:
    """The table in a plain CSV file."""
    import csv

    import numpy as np

    from fuzzylang.files.decoding import read_text
    from fuzzylang.values.lists import objects
    from fuzzylang.values.table import Table

    names, *rows = csv.reader(read_text(caller.resolve(path)).splitlines())
    columns = {}
    for name, cells in zip(names, zip(*rows, strict=True), strict=True):
        try:
            columns[name] = np.array([cell or "nan" for cell in cells], dtype=float)
        except ValueError:
            columns[name] = objects(cells)
    return Table(columns)
