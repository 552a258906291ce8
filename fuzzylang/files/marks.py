"""Text in cells, and the apostrophe that keeps it text, as it does in a spreadsheet."""

import re
from unicodedata import is_normalized, normalize

from fuzzylang.files.cells import Look, look_of_cell
from fuzzylang.files.labels import DECLARED, MARKUP, NOTE, SUBTOTAL, SUMMARY, TITLE

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_INVISIBLE = re.compile("[\0\u200b\ufeff]")


def tidy(cell: str) -> str:
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell).replace("\xa0", " ")
    return normalize("NFC", cell.strip())


def are_plain(cells: list[str]) -> bool:
    """A quick test that `text_of` would change none of many cells."""
    joined = "".join(cells)
    return (
        "'" not in joined
        and joined.isprintable()
        and is_normalized("NFC", joined)
        and (" " not in joined or list(map(str.strip, cells)) == cells)
    )


def draws_notice(text: str) -> bool:
    """Whether a cell would pass for markup, or make its row pass for a footnote or a total."""
    is_total = SUMMARY.fullmatch(text) or SUBTOTAL.search(text)
    return bool(is_total or NOTE.match(text) or MARKUP.match(text) or DECLARED.match(text))


def needs_mark(text: str) -> bool:
    """Whether a cell that holds just this might be read as anything else, by us or by a spreadsheet."""
    text = text.lstrip("'")
    return (
        text.startswith(FORMULA_STARTS)
        or tidy(text) != text
        or "\n" in text
        or look_of_cell(text) != Look.WORDS
        or draws_notice(text)
        or bool(TITLE.match(text))
    )


def is_marked(cell: str) -> bool:
    """The apostrophe of 's-Hertogenbosch is no mark."""
    return cell.lstrip().startswith("'") and needs_mark(cell.lstrip())


def text_of(cell: str) -> str:
    return cell.lstrip()[1:] if is_marked(cell) else tidy(cell)
