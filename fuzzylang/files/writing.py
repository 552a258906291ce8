"""Columns of cells as CSV or XLSX."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fuzzylang.control import blocks, checkpoint
from fuzzylang.errors import Error
from fuzzylang.files.dialect import USUAL_DELIMITERS

# All that a reader might take for a delimiter is quoted, so that it cannot mistake the real one.
_NEEDS_QUOTES = re.compile(f'[{USUAL_DELIMITERS}，" \n\r\x1f]')
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 2**20, 2**14, 2**15 - 1


class _Exact(float):
    """XlsxWriter formats a number to 16 digits, which is one too few."""

    def __format__(self, _: str) -> str:
        return repr(float(self)).upper()


def write_csv(path: Path, columns: Sequence[list[str]], delimiter: str) -> None:
    """Each column starts with its name. The byte-order mark tells Excel that this is UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        for rows in blocks(len(columns[0])):
            lines = map(delimiter.join, zip(*(_quoted(column[rows]) for column in columns), strict=True))
            file.write("\r\n".join(lines) + "\r\n")


def _quoted(cells: list[str]) -> list[str]:
    _check_length(cells, csv.field_size_limit())
    if not _NEEDS_QUOTES.search("".join(cells)):
        return cells
    return ['"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell for cell in cells]


def _check_length(texts: list[str], most: int) -> None:
    if max(map(len, texts), default=0) > most:
        raise Error(f"a cell of this file cannot hold more than {most:,} characters", "save as `.json`")


def write_xlsx(path: Path, columns: Sequence[list[Any]]) -> None:
    """Each column starts with its name. A cell is text, a number, a truth value or None."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError, FileSizeError

    if len(columns[0]) > _MOST_ROWS or len(columns) > _MOST_COLUMNS:
        most = f"{_MOST_ROWS - 1:,} rows and {_MOST_COLUMNS:,} columns"
        raise Error(f"a sheet holds at most {most}, and this table has more", "save as `.csv`")
    with TemporaryDirectory(dir=path.parent) as folder:
        # Rows go to a scratch file as they come, which leaves `close` little to do but compress it.
        book = Workbook(path, {"constant_memory": True, "tmpdir": folder})
        sheet = book.add_worksheet()
        try:
            _fill(sheet, columns, book.add_format({"bold": True}))
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError
        except FileSizeError as error:
            raise Error("this table is too large for a workbook", "save as `.csv`") from error
        finally:
            sheet.row_data_fh.close()  # Windows removes no open file.


def _fill(sheet: Any, columns: Sequence[list[Any]], bold: Any) -> None:
    sheet.freeze_panes(1, 0)
    for place, column in enumerate(columns):
        checkpoint()
        texts = [cell for cell in column if isinstance(cell, str)]
        _check_length(texts, _MOST_CHARACTERS)
        # A Chinese character takes two places, and three bytes.
        widest = max((len(text) + len(text.encode())) // 2 for text in texts[:1000])
        sheet.set_column(place, place, min(max(widest + 2, 11), 60))
    for row, cells in enumerate(zip(*columns, strict=True)):
        checkpoint()
        for place, cell in enumerate(cells):
            if isinstance(cell, str):
                sheet.write_string(row, place, cell, None if row else bold)
            elif isinstance(cell, bool):
                sheet.write_boolean(row, place, cell)
            elif cell is not None:
                sheet.write_number(row, place, _Exact(cell))
