"""A table from a file, as people save it."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from fuzzylang.control import checkpoint, warn
from fuzzylang.errors import Error, choices_hint, listing, row_list
from fuzzylang.files.body import Body, body_of
from fuzzylang.files.cells import Cells
from fuzzylang.files.columns import read_column, read_words
from fuzzylang.files.dates import Order
from fuzzylang.files.decoding import decode
from fuzzylang.files.delimited import rows_of
from fuzzylang.files.dialect import split_dialect
from fuzzylang.files.faults import Place
from fuzzylang.files.labels import DATE_NAME, MARKUP
from fuzzylang.files.numbers import decimal_mark
from fuzzylang.files.sheet import Sheet
from fuzzylang.files.shortcut import clean_body
from fuzzylang.files.summary_rows import without_summaries
from fuzzylang.values.table import Column, Table

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Options(NamedTuple):
    sheet: str | int | None = None
    encoding: str | None = None
    delimiter: str | None = None
    decimal: str | None = None
    dates: Order | None = None
    header: int | None = None
    text: Collection[str] = ()


def read_table(data: bytes, file_name: str, options: Options) -> Table:
    """What a file is goes by its content, since many a `.xls` is text."""
    name = f"`{file_name}`"
    if data.startswith(_WORKBOOK_STARTS) or (data and file_name.lower().endswith((".xlsx", ".ods"))):
        from fuzzylang.files.workbook import read_sheet

        return _table(body_of(read_sheet(data, name, options.sheet), options.header), None, options)
    if options.sheet is not None:
        raise Error(f"{name} is a text file, which has no sheets", "leave out `sheet`")
    text = decode(data, file_name, options.encoding)
    if MARKUP.match(text):
        hint = "open it in a spreadsheet program, and save it as XLSX or CSV"
        raise Error(f"{name} is a web page or XML, not a table", hint)
    text, delimiter = split_dialect(text, options.delimiter)
    body = None
    if options.decimal != "," and delimiter not in "; ":
        body = clean_body(text, delimiter, name, options.header, options.text)
    body = body or body_of(Sheet(name, rows_of(text, delimiter, name)), options.header)
    return _table(body, delimiter, options)


def _table(body: Body, delimiter: str | None, options: Options) -> Table:
    names = _all_names(body)
    for wanted in options.text:
        if wanted not in names.values():
            raise Error(
                f"{body.sheet} has no column `{wanted}`", choices_hint(wanted, names.values(), "columns")
            )
    cells = {names[place]: each for place, each in body.columns.items() if isinstance(each, Cells)}
    mark = options.decimal or decimal_mark(
        (each for name, each in cells.items() if name not in options.text), delimiter, body.sheet
    )
    columns: dict[str, Column] = {}
    for place, column in body.columns.items():
        checkpoint()
        name = names[place]
        where = Place(body.sheet, name, body.row_numbers)
        if not isinstance(column, Cells):
            columns[name] = column
        elif name in options.text:
            columns[name] = read_words(column, where)
        else:
            columns[name] = read_column(column, where, mark, options.dates)
        _mention_serials(columns[name], where)
    _mention_layout(body, names, options.header)
    return without_summaries(Table(columns), body)


def _mention_serials(column: Column, where: Place) -> None:
    """They stay numbers, since spreadsheets, Stata and SAS count days from different starts."""
    if not DATE_NAME.fullmatch(where.column) or not isinstance(column, np.ndarray) or column.dtype != float:
        return
    if len(column) and ((column > 20_000) & (column < 60_000)).all():
        day = np.datetime64("1899-12-30") + np.timedelta64(int(column[0]), "D")
        warn(
            f"{where} holds numbers, not dates; in a spreadsheet {column[0]:g} would be {day}",
            "give the cells a date format, and save the file again",
        )


def _all_names(body: Body) -> dict[int, str]:
    names = dict(body.names)
    for place in body.columns.keys() - names.keys():
        names[place] = f"column{place + 1}"
        while names[place] in body.names.values():
            names[place] += "_"
    return names


def _mention_layout(body: Body, names: dict[int, str], header_row: int | None) -> None:
    if body.skipped:
        rows = row_list([f"{row.number} ({_brief(row.cells)})" for row in body.skipped], most=5)
        warn(f"in {body.sheet}, skipped what is not data: {rows}")
    invented = listing((f"`{names[place]}`" for place in body.columns if place not in body.names), most=5)
    if invented and body.names:
        warn(f"in {body.sheet}, what has no name in the header is called {invented}")
    elif invented and header_row is None:
        warn(
            f"{body.sheet} starts with data, so its columns are called {invented}",
            f"add `header = {body.row_numbers[0]}` if that row holds the names, or `header = 0` if none does",
        )


def _brief(cells: list[str]) -> str:
    text = " ".join(" ".join(cells).split())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'
