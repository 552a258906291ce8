"""A column of cells as a list of values."""

import numpy as np

from fuzzylang.control import blocks, warn
from fuzzylang.files import spelling
from fuzzylang.files.cells import Cells, Look
from fuzzylang.files.dates import Order, read_dates
from fuzzylang.files.faults import Place, with_faults
from fuzzylang.files.marks import are_plain, is_marked, text_of
from fuzzylang.files.numbers import SHARE, read_numbers
from fuzzylang.values import lists
from fuzzylang.values.lists import List
from fuzzylang.values.table import Column

_ERROR = object()  # stands for a cell such as #DIV/0!


def read_column(cells: Cells, place: Place, mark: str, order: Order | None) -> Column:
    values = _values(cells, place, mark, order)
    if values is None:
        return read_words(cells, place)
    faulty = lists.missing_rows(values) & (cells.looks != Look.MISSING)
    marked = cells.looks == Look.MARKED
    if marked.any():
        items = lists.objects(lists.elements(values))
        crisp = cells.looks == Look.NUMBER  # Beside text, no number is promoted to an interval.
        items[crisp] = lists.elements(read_numbers(cells, mark).values[crisp])
        items[marked] = [cell.lstrip()[1:] for cell in cells.written[marked].tolist()]
        values, faulty = lists.make_list(items.tolist()), faulty & ~marked
    return with_faults(values, faulty, cells, cells.look, place, mark)


def _values(cells: Cells, place: Place, mark: str, order: Order | None) -> List | None:
    """Missing where a cell cannot be read, and None for a column of text."""
    if cells.look == Look.WORDS:
        return None
    if cells.look == Look.DATE:
        return read_dates(cells, order, str(place))
    if cells.look == Look.TRUTH:
        truths = np.full(len(cells), np.nan)
        for shape, rows in cells.shapes(Look.TRUTH):
            truths[rows] = spelling.TRUTHS[shape.lower()]
        return lists.truth_list(truths)
    numbers, unit = read_numbers(cells, mark)
    if unit not in ("", "年", SHARE):
        warn(f"read {place} as numbers, without their unit `{unit}`")
    if bracketed := [rows[0] for shape, rows in cells.shapes(Look.NUMBER) if shape.startswith("(")]:
        warn(f"in {place}, read numbers in brackets, such as `{cells.texts[bracketed[0]]}`, as negative")
    if cells.look == Look.NUMBER:
        return numbers
    from fuzzylang.files.literals import read_literals

    is_literal = cells.looks == Look.LITERAL
    literals = read_literals(cells.texts[is_literal], mark)
    if is_literal.all():
        return literals
    rows = np.concatenate([np.flatnonzero(is_literal), np.flatnonzero(~is_literal)])
    return lists.take(lists.concatenate([literals, numbers[~is_literal]]), np.argsort(rows, kind="stable"))


def read_words(cells: Cells, place: Place) -> Column:
    texts = np.empty(len(cells), dtype=object)
    faulty = np.zeros(len(cells), dtype=bool)
    for rows in blocks(len(cells)):
        written = cells.written[rows].tolist()
        texts[rows] = cells.written[rows]
        doubtful = set(written)
        if are_plain(written) and not any(map("".join(written).__contains__, ["#", "Err:"])):
            doubtful &= spelling.MISSING_TEXT
        changed = {cell: text for cell in doubtful if (text := _word(cell)) is not cell}
        if changed:
            texts[rows] = lists.objects(list(map(changed.get, written, written)))
        if _ERROR in changed.values():
            faulty[rows] = [text is _ERROR for text in texts[rows].tolist()]
    texts[cells.stored] = list(map(str, cells.written[cells.stored]))
    texts[faulty] = None
    return with_faults(texts, faulty, cells, Look.WORDS, place, ".")


def _word(cell: str) -> object:
    text = text_of(cell)
    if text in spelling.MISSING_TEXT:
        return text if is_marked(cell) else None
    is_error = text[0] in "#E" and spelling.SPREADSHEET_ERROR.fullmatch(text) and not is_marked(cell)
    return _ERROR if is_error else text
