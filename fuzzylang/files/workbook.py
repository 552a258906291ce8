"""The rows of one sheet of an XLSX, XLS or ODS workbook."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from fuzzylang.control import check_size, warn
from fuzzylang.errors import Error, choices_hint, listing
from fuzzylang.files.cells import is_value
from fuzzylang.files.decoding import check_bytes
from fuzzylang.files.merged import fill_merged, merged_in_ods
from fuzzylang.files.sheet import SAMPLE_ROWS, Sheet, StoredNumber

# A formula with no result beside it, as a program that cannot calculate writes it.
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_sheet(data: bytes, name: str, choice: str | int | None) -> Sheet:
    """The sheet that `choice` names or counts, or the first visible one that holds a table."""
    with _refusing_damage(name):
        _inspect_archive(data, name)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if choice is not None:
        return _sheet(book, data, _chosen([each.name for each in sheets], choice, name), name)
    passed: dict[str, Sheet] = {}
    for title in (each.name for each in sheets if each.visible == SheetVisibleEnum.Visible):
        sheet = _sheet(book, data, title, name)
        if _holds_table(sheet):
            if passed:
                others = listing(f"`{each}`" for each in passed)
                warn(
                    f"read {sheet.name}, since no table is on {others}",
                    'choose a sheet with `sheet = "name"`',
                )
            return sheet
        if len(sheet):
            passed[title] = sheet
    return next(iter(passed.values()), Sheet(name, []))


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except Error:
        raise
    except PasswordError as error:
        raise Error(f"{name} is locked with a password", "open it, and save a copy without one") from error
    except BaseException as error:
        # The zip and workbook readers fail in many ways, and a panic in Rust is not even an Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise Error(
            f"{name} is damaged, cut short or not a workbook ({error})",
            "open it in a spreadsheet program, and save it again as XLSX or CSV",
        ) from error


def _inspect_archive(data: bytes, name: str) -> None:
    if not data.startswith(b"PK"):
        return
    with ZipFile(BytesIO(data)) as archive:
        check_bytes(sum(part.file_size for part in archive.infolist()), name.strip("`"))
        for part in archive.namelist():
            content = archive.read(part) if part.startswith("xl/worksheets/sheet") else b""
            if b"<f>" in content and (found := _UNCALCULATED.search(content)):
                warn(
                    f"in {name}, formulas such as {found[1].decode()} were never calculated, so are missing",
                    "open it in a spreadsheet program, and save it again",
                )
                return


def _chosen(titles: list[str], choice: str | int, name: str) -> str:
    for title in sorted(titles, key=lambda title: title != str(choice)):
        if title.strip().casefold() == str(choice).strip().casefold():
            return title
    if isinstance(choice, int) and 1 <= choice <= len(titles):
        return titles[choice - 1]
    raise Error(f"{name} has no sheet `{choice}`", choices_hint(str(choice), titles, "sheets"))


def _holds_table(sheet: Sheet) -> bool:
    rows = [sheet.row(index) for index in range(min(len(sheet), SAMPLE_ROWS))]
    return sum(len(row.filled) > 1 or is_value(row.first) for row in rows) > 1


def _sheet(book: CalamineWorkbook, data: bytes, title: str, name: str) -> Sheet:
    with _refusing_damage(name):
        try:
            source = book.get_sheet_by_name(title, load_merged_cells=True)
            merged = source.merged_cell_ranges
        except MergedCellsNotSupported:
            source = book.get_sheet_by_name(title, load_merged_cells=False)
            merged = merged_in_ods(data, title)
        rows = _values(source, name)
    fill_merged(rows, merged)
    label = f"sheet `{title}` of {name}" if len(book.sheet_names) > 1 else name
    return Sheet(label, (list(map(_text, row)) for row in rows), typed=True)


def _values(source: CalamineSheet, name: str) -> list[list[Any]]:
    last_row, last_column = source.end or (0, 0)
    check_size((last_row + 1) * (last_column + 1), name)
    return source.to_python(skip_empty_area=False, preserve_errors=True)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return StoredNumber(repr(cell).removesuffix(".0"))  # As a name or a label, 2018 has no point.
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "true" if cell else "false"
    if isinstance(cell, int):
        return StoredNumber(cell)
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{'-' if cell.days < 0 else ''}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)
