"""Rows of totals or means, which would pass for one more observation."""

import numpy as np

from fuzzylang.files.labels import SUMMARY
from fuzzylang.values.arrays import Objects
from fuzzylang.values.table import FaultyColumn, Table

_ROWS_AT_THE_FOOT = 3


def summary_labels(columns: list[Objects]) -> dict[int, str]:
    """The rows that call themselves a summary. Yearbooks put the total first, and others last."""
    count = len(columns[0]) if columns else 0
    rows = sorted({0, *range(count - _ROWS_AT_THE_FOOT, count)}) if count >= _ROWS_AT_THE_FOOT else []
    firsts = {row: next(filter(None, (cells[row].strip() for cells in columns)), "") for row in rows}
    return {row: label for row, label in firsts.items() if SUMMARY.fullmatch(label)}


def agreeing_rows(table: Table, labels: dict[int, str]) -> list[int]:
    """Those of the labelled rows in which a number is the sum, or the mean, of the unlabelled rows."""
    found: set[int] = set()
    for column in table.columns.values() if labels else ():
        values = column.values if isinstance(column, FaultyColumn) else column
        if not isinstance(values, np.ndarray) or values.dtype != float:
            continue
        others = np.delete(values, list(labels))
        others = others[~np.isnan(others)]
        for row, label in labels.items():
            match = SUMMARY.fullmatch(label)
            with np.errstate(all="ignore"):
                expected = others.sum() / (1 if match and match["sum"] else len(others))
                # Printed figures are rounded.
                if len(others) > 1 and expected and abs(values[row] / expected - 1) <= 0.005:
                    found.add(row)
    return sorted(found)
