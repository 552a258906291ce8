"""Numbers as people write them, and the decimal mark of a file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from fuzzylang.control import blocks, warn
from fuzzylang.errors import Error
from fuzzylang.files.cells import Cells, Look
from fuzzylang.files.spelling import CURRENCY, DIGITS, match_number
from fuzzylang.values.arrays import Floats, Indices

# A few cells may be slips of typing. This many were written by a program, whose delimiter follows its locale.
_HABIT = 5
_SCALES = {"%": 2, "‰": 3}
SHARE = "%"  # the unit of cells in either scale
_PAIR = re.compile(r"\(9+,9+\)")


class Numbers(NamedTuple):
    values: Floats  # NaN where a cell is no number
    unit: str


def decimal_mark(columns: Iterable[Cells], delimiter: str | None, name: str) -> str:
    """The mark that most numbers show. One such as 1,234 shows nothing."""
    shown: Counter[str] = Counter()
    unclear: dict[str, list[str]] = {".": [], ",": []}
    for cells in columns:
        _refuse_pairs(cells, delimiter, name)
        for digits, rows in _written_digits(cells):
            marks = [mark for mark, pattern in DIGITS.items() if pattern.fullmatch(digits)]
            if len(marks) == 1:
                shown[marks[0]] += len(rows)
            elif mark := next((mark for mark in marks if mark in digits), None):
                unclear[mark] += (texts := cells.texts[rows].tolist())
                if digits[1] == mark:  # No one groups the thousands of 0,125.
                    shown[mark] += sum(text.lstrip("-+(").startswith("0") for text in texts)
    if shown.total():
        return "," if shown[","] > shown["."] else "."
    return _mark_by_delimiter(unclear["."], unclear[","], delimiter, name)


def _refuse_pairs(cells: Cells, delimiter: str | None, name: str) -> None:
    """(44,68) is an interval or a point to most people, and -44.68 to some accountants."""
    shapes = dict(cells.shapes(Look.NUMBER)) if cells.look >= Look.NUMBER else {}
    pairs = [shape for shape in shapes if _PAIR.fullmatch(shape)]
    # Among other numbers they are negative, unless that takes a decimal comma in a file of commas.
    if len(pairs) < len(shapes):
        pairs = [shape for shape in pairs if delimiter == "," and not DIGITS["."].fullmatch(shape[1:-1])]
    if pairs:
        cell = cells.texts[shapes[pairs[0]][0]]
        raise Error(
            f"in {name}, `{cell}` may be two numbers or one negative number",
            f"write an interval as `[{cell[1:-1].replace(',', ', ')}]`; for negative numbers give the "
            "decimal mark as `decimal`; or keep the column as `text`",
        )


def _mark_by_delimiter(points: list[str], commas: list[str], delimiter: str | None, name: str) -> str:
    """For a file whose only evidence is cells such as 1.234 (`points`) and 1,234 (`commas`)."""
    if commas:
        written, example = ",", commas[0]
        doubtful = bool(points) or len(commas) < _HABIT or delimiter not in (",", ";")
    elif points and delimiter == ";":
        # Decimals seldom keep a last zero, and thousands always do.
        written, example = ".", next((text for text in points if text.endswith("0")), points[0])
        doubtful = example.endswith("0") or len(points) < _HABIT
    else:
        return "."
    subject = f"in {name}, the {'comma' if commas else 'point'} of `{example}`"
    other = _other(written)
    hint = f'add `decimal = "{written}"` if it marks decimals, or `decimal = "{other}"` if thousands'
    if doubtful:
        raise Error(f"{subject} may mark decimals or thousands", hint)
    warn(f"{subject} was taken to mark {'decimals' if delimiter == ';' else 'thousands'}", hint)
    return written if delimiter == ";" else "."


def _other(mark: str) -> str:
    return "," if mark == "." else "."


def _written_digits(cells: Cells) -> Iterator[tuple[str, Indices]]:
    if cells.look in (Look.NUMBER, Look.LITERAL):
        for shape, rows in cells.shapes(Look.NUMBER):
            match, written = match_number(shape), rows[~cells.stored[rows]]
            if match and len(written):
                yield match["digits"], written


def read_numbers(cells: Cells, mark: str) -> Numbers:
    """A column may have one unit. A cell in any other is no number."""
    values = np.full(len(cells), np.nan)
    shapes = [(match, rows) for shape, rows in cells.shapes(Look.NUMBER) if (match := match_number(shape))]
    has_unit = np.zeros(len(cells), dtype=bool)
    units: dict[str, list[Indices]] = {}
    for match, all_rows in shapes:
        stored = cells.stored[all_rows]
        values[all_rows[stored]] = _floats(cells.texts[all_rows[stored]].tolist())
        rows = all_rows[~stored]
        if not len(rows) or not DIGITS[mark].fullmatch(match["digits"]):
            continue
        start, end = match.span("digits")
        for block in blocks(len(rows)):
            texts = cells.texts[rows[block]].tolist()
            if match["before"] not in ("", "-") or match["after"]:
                sign = "-" if set("-(") & set(match["before"] + match["after"]) else ""
                texts = [sign + text[start:end] for text in texts]
            values[rows[block]] = _floats(_bare(texts, match["digits"], mark, _SCALES.get(match["scale"], 0)))
        if unit := SHARE if match["scale"] else (match["currency"] or "") + (match["unit"] or ""):
            units.setdefault(unit, []).append(rows)
            has_unit[rows] = True
    if SHARE in units:  # A workbook stores 12% as 0.12.
        stored_shares = cells.stored & (np.abs(values) <= 1)
        units[SHARE].append(np.flatnonzero(stored_shares))
        has_unit |= stored_shares
    # A year or a price may go without its sign. Beside 5万, 5 kg or 5%, a bare 3 is doubtful.
    if any(unit != "年" and not re.fullmatch(CURRENCY, unit) for unit in units):
        units[""] = [np.flatnonzero(~has_unit & ~np.isnan(values) & (values != 0))]
    unit = max(units, key=lambda each: sum(map(len, units[each])), default="")
    for other in units.keys() - {unit}:
        values[np.concatenate(units[other])] = np.nan
    values[np.isinf(values)] = np.nan
    return Numbers(values, unit)


def _bare(texts: list[str], digits: str, mark: str, places: int) -> list[str]:
    """Digits as `float` reads them, with the point moved left. Dividing would round 0.7% twice."""
    if set(digits) & set(",' " + _other(mark)):
        joined = "\n".join(texts)
        for grouping in "' " + _other(mark):
            joined = joined.replace(grouping, "")
        texts = joined.replace(",", ".").split("\n")
    if places and "e" in digits.lower():
        parts = (text.lower().split("e") for text in texts)
        return [f"{mantissa}e{float(exponent) - places:.0f}" for mantissa, exponent in parts]
    return [f"{text}e-{places}" for text in texts] if places else texts


def _floats(texts: list[str]) -> Floats:
    return np.fromiter(map(float, texts), float, len(texts))
