"""Reading and writing files."""

from typing import Annotated, Literal

from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.runtime.host import Caller
from fuzzylang.values.arrays import Objects
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import Value, describe
from fuzzylang.values.table import Table

_DELIMITERS = {".csv": ",", ".tsv": "\t"}


@builtin("tables", example='load("data/tanaka.csv")')
def load(
    caller: Caller,
    path: str,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: Literal[".", ","] | None = None,
    dates: Literal["dmy", "mdy", "ymd"] | None = None,
    header: Annotated[int, Bounds(at_least=0, at_most=1e9)] | None = None,
    text: str | Objects | None = None,
) -> Value:
    """The table in a CSV, TSV, XLSX, XLS or ODS file, or the value that `save` put in a `.json` file.

    Files are read as people save them, with titles, footnotes, decimal commas and cells such as
    `[44, 68]`. The options settle what a file leaves open. `sheet` is a name or a number. `dates` is the
    order of day, month and year in 03/04/2020. `header` is the number of the row of names, or 0 if there
    is none. `text` names the columns to keep as text.
    """
    from fuzzylang.files.decoding import read_bytes, read_text
    from fuzzylang.files.reading import Options, read_table

    file = caller.resolve(path)
    words = () if text is None else [text] if isinstance(text, str) else list(filter(None, text))
    options = Options(sheet, encoding, delimiter, decimal, dates, header, words)
    if file.suffix.lower() != ".json":
        return read_table(read_bytes(file), file.name, options)
    if options != Options():
        raise Error("a `.json` file takes no options", f'write `load("{path}")`')
    from fuzzylang.library.storage import from_json

    return from_json(read_text(file), file.name)


@builtin("tables", example='save(table(x = {1, 2}, y = [{3, 4}, 5]), "output/small.xlsx")')
def save(caller: Caller, value: Value, path: str) -> None:
    """Write a table as `.csv`, `.tsv` or `.xlsx`, or any value as `.json` or `.tex`.

    `load` gives back exactly what was saved, models and forecasts included. Only `.tex` is for the eye,
    and shows the current `digits`. A write that fails leaves the old file whole.
    """
    from fuzzylang.files.atomic import replacing

    file = caller.resolve(path)
    suffix = file.suffix.lower()
    if suffix in (".json", ".tex"):
        content = _document(value, suffix, caller.host.digits)
        with replacing(file) as temporary:
            temporary.write_text(content + "\n", encoding="utf-8", newline="\n")
        return
    if suffix not in (*_DELIMITERS, ".xlsx"):
        raise Error(
            f"`save` cannot write `{file.name}`",
            "end the name with `.csv`, `.tsv` or `.xlsx` for a table, or `.json` or `.tex` for any value",
        )
    if not isinstance(value, Table):
        hint = "make a table of it, as in `table(x = values)` or `f.table`, or save it as `.json`"
        raise Error(f"a `{suffix}` file holds a table, not {describe(value)}", hint)
    from fuzzylang.files.writing import write_csv, write_xlsx
    from fuzzylang.library.table_cells import cells_of

    cells = cells_of(value, typed=suffix == ".xlsx")
    with replacing(file) as temporary:
        if suffix == ".xlsx":
            write_xlsx(temporary, cells)
        else:
            write_csv(temporary, cells, _DELIMITERS[suffix])


def _document(value: Value, suffix: str, digits: int) -> str:
    if suffix == ".tex":
        from fuzzylang.display.latex import latex

        return latex(value, digits)
    from fuzzylang.library.storage import to_json

    return to_json(value)
