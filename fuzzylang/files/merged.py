"""Cells that are merged downwards, as a label over several rows is."""

from io import BytesIO
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from fuzzylang.control import checkpoint

Range: TypeAlias = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell, as row and column

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def fill_merged(rows: list[list[Any]], merged: list[Range]) -> None:
    """A cell that is merged downwards belongs to each of its rows."""
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and row.count("") < len(row):
                row[left] = rows[top][left]


def merged_in_ods(data: bytes, title: str) -> list[Range]:
    """calamine gives these for XLSX and XLS only."""
    with ZipFile(BytesIO(data)) as archive:
        content = archive.read("content.xml")
    if b"number-rows-spanned" not in content:
        return []
    merged: list[Range] = []
    top = 0
    for _, element in iterparse(BytesIO(content)):
        if element.tag == f"{_TABLE}table-row":
            checkpoint()
            left = 0
            for cell in element:
                if (height := _count(cell, "rows-spanned")) > 1:
                    merged.append(((top, left), (top + height - 1, left)))
                left += _count(cell, "columns-repeated")
            top += _count(element, "rows-repeated")
            element.clear()
        elif element.tag == f"{_TABLE}table":
            if element.get(f"{_TABLE}name") == title:
                return merged
            merged, top = [], 0
    return []


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
