"""Rows of totals or means, which would pass for one more observation."""

from itertools import takewhile

import numpy as np

from fuzzylang.control import blocks, warn
from fuzzylang.errors import row_list
from fuzzylang.files.body import Body
from fuzzylang.files.cells import Cells
from fuzzylang.files.labels import SUBTOTAL, SUMMARY
from fuzzylang.files.statistics import ROUNDED, is_statistic, statistic_named
from fuzzylang.values.arrays import Floats, Mask, Objects
from fuzzylang.values.table import Table, values_of

_ROWS_AT_THE_FOOT = 3
_MOST_STATISTICS = 12
_LONGEST_PART = 10_000  # A table with subtotals has one in this many rows.


def without_summaries(table: Table, body: Body) -> Table:
    """The table less the rows that say, and whose numbers show, that they sum up others."""
    written = [each.written for each in body.columns.values() if isinstance(each, Cells)]
    subtotals = _subtotal_labels(written)
    foot = _foot_labels(written)
    labels = _summary_labels(written, len(foot))
    if not subtotals and not labels:
        return table
    columns = map(values_of, table.columns.values())
    numbers = [each for each in columns if isinstance(each, np.ndarray) and each.dtype == float]
    is_skipped = np.zeros(len(table), dtype=bool)
    statistics = _statistics(foot, labels, numbers, is_skipped)
    rows = sorted(subtotals | labels | statistics)
    for values in numbers:
        is_skipped[rows] |= _agreeing(values, rows, labels) & ~np.isin(rows, list(statistics))
    _mention_subtotals(subtotals, is_skipped, body)
    for row, label in sorted((labels | statistics).items()):
        where = f"row {body.row_numbers[row]} of {body.sheet}"
        if is_skipped[row]:
            warn(f'skipped {where}: "{label}" sums up the other rows', _keeping(label))
        elif row:
            warn(f'kept {where} as data: it says "{label}", but does not sum up the other rows')
    return table.take(np.flatnonzero(~is_skipped)) if is_skipped.any() else table


def _label(columns: list[Objects], row: int) -> str:
    return next(filter(None, (cells[row].strip() for cells in columns)), "")


def _foot_labels(columns: list[Objects]) -> dict[int, str]:
    """The last rows, as far up as each names a total or a statistic."""
    count = len(columns[0]) if columns else 0
    labels = ((row, _label(columns, row)) for row in range(count - 1, 1, -1)[:_MOST_STATISTICS])
    return dict(takewhile(lambda each: SUMMARY.fullmatch(each[1]) or statistic_named(each[1]), labels))


def _summary_labels(columns: list[Objects], foot: int) -> dict[int, str]:
    """The rows that call themselves a total or a mean. Yearbooks put the total first, and others last."""
    count, foot = len(columns[0]) if columns else 0, max(foot, _ROWS_AT_THE_FOOT)
    rows = sorted({0, *range(count - foot, count)}) if count >= foot else []
    return {row: label for row in rows if SUMMARY.fullmatch(label := _label(columns, row))}


def _statistics(
    foot: dict[int, str], labels: dict[int, str], numbers: list[Floats], is_skipped: Mask
) -> dict[int, str]:
    """The other rows of a foot that has a total or a mean. Those that hold what they say are marked."""
    first = min(foot.keys() & labels.keys(), default=None)
    if first is None:
        return {}
    others = {row: label for row, label in foot.items() if row not in labels}
    for row, label in others.items():
        is_skipped[row] = is_statistic(label, row, numbers, slice(min(foot)))
    # Above the total, one that does not is data.
    return {row: label for row, label in others.items() if is_skipped[row] or row > first}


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
    return np.asarray((np.abs(values[rows] / expected - 1) <= ROUNDED).any(axis=0))


def _mention_subtotals(subtotals: dict[int, str], is_skipped: Mask, body: Body) -> None:
    for skipped in True, False:
        if rows := sorted(row for row in subtotals if is_skipped[row] == skipped):
            label = subtotals[rows[0]]
            where = f"{row_list(body.row_numbers[rows], most=5)} of {body.sheet}"
            if skipped:
                warn(f'skipped {where}: "{label}" sums up the rows beside it', _keeping(label))
            else:
                warn(f'kept {where} as data: "{label}" does not sum up the rows beside it')


def _keeping(label: str) -> str | None:
    if statistic_named(label):
        return None
    return f"to keep it, write `'{label}` in the file"
