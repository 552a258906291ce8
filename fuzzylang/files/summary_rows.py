"""Rows of totals or means, which would pass for one more observation."""

import numpy as np

from fuzzylang.control import blocks, warn
from fuzzylang.errors import row_list
from fuzzylang.files.body import Body
from fuzzylang.files.cells import Cells
from fuzzylang.files.labels import SUBTOTAL, SUMMARY
from fuzzylang.values.arrays import Floats, Mask, Objects
from fuzzylang.values.table import Table, values_of

_ROWS_AT_THE_FOOT = 3
_LONGEST_PART = 10_000  # A table with subtotals has one in this many rows.
_ROUNDED = 0.005  # Printed figures need not add up exactly.


def without_summaries(table: Table, body: Body) -> Table:
    """The table less the rows that say, and whose numbers show, that they sum up others."""
    written = [each.written for each in body.columns.values() if isinstance(each, Cells)]
    subtotals = _subtotal_labels(written)
    labels = _summary_labels(written)
    if not subtotals and not labels:
        return table
    rows, is_skipped = sorted(subtotals | labels), np.zeros(len(table), dtype=bool)
    for column in table.columns.values():
        values = values_of(column)
        if isinstance(values, np.ndarray) and values.dtype == float:
            is_skipped[rows] |= _agreeing(values, rows, labels)
    _mention_subtotals(subtotals, is_skipped, body)
    for row, label in labels.items():
        where = f"row {body.row_numbers[row]} of {body.sheet}"
        if is_skipped[row]:
            warn(f'skipped {where}: "{label}" sums up the other rows', _keeping(label))
        elif row:
            warn(f'kept {where} as data: it says "{label}", but does not sum up the other rows')
    return table.take(np.flatnonzero(~is_skipped)) if is_skipped.any() else table


def _summary_labels(columns: list[Objects]) -> dict[int, str]:
    """The rows that call themselves a summary. Yearbooks put the total first, and others last."""
    count = len(columns[0]) if columns else 0
    rows = sorted({0, *range(count - _ROWS_AT_THE_FOOT, count)}) if count >= _ROWS_AT_THE_FOOT else []
    firsts = {row: next(filter(None, (cells[row].strip() for cells in columns)), "") for row in rows}
    return {row: label for row, label in firsts.items() if SUMMARY.fullmatch(label)}


def _subtotal_labels(columns: list[Objects]) -> dict[int, str]:
    return {
        row: cell.strip()
        for cells in columns
        if SUBTOTAL.search("\n".join(cells[:_LONGEST_PART].tolist()))
        for block in blocks(len(cells))
        for row, cell in enumerate(cells[block].tolist(), block.start)
        if SUBTOTAL.search(cell) and not cell.lstrip().startswith("'")
    }


@np.errstate(all="ignore")
def _agreeing(values: Floats, rows: list[int], labels: dict[int, str]) -> Mask:
    """Which rows hold what they say. One not in `labels` is a subtotal, of the run above it or below."""
    is_data = ~np.isnan(values)
    is_data[rows] = False
    runs = np.add.reduceat(np.append(0, np.where(is_data, values, 0)), np.append(0, np.add(rows, 1)))
    expected, count = np.array([runs[:-1], runs[1:]]), int(is_data.sum())
    for row, label in labels.items():
        match = SUMMARY.fullmatch(label)
        whole = runs.sum() / (1 if match and match["sum"] else count)
        expected[:, rows.index(row)] = whole if count > 1 else np.nan
    return np.asarray((np.abs(values[rows] / expected - 1) <= _ROUNDED).any(axis=0))


def _mention_subtotals(subtotals: dict[int, str], is_skipped: Mask, body: Body) -> None:
    for skipped in True, False:
        if rows := sorted(row for row in subtotals if is_skipped[row] == skipped):
            label = subtotals[rows[0]]
            where = f"{row_list(body.row_numbers[rows], most=5)} of {body.sheet}"
            if skipped:
                warn(f'skipped {where}: "{label}" sums up the rows beside it', _keeping(label))
            else:
                warn(f'kept {where} as data: "{label}" does not sum up the rows beside it')


def _keeping(label: str) -> str:
    return f"to keep it, write `'{label}` in the file"
