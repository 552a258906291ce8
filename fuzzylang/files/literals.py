"""Constants in text, such as `5 ± 0.3`. They are matched against a few forms, and nothing is executed."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from fuzzylang.control import blocks, check_size, checkpoint, excusing
from fuzzylang.errors import Error
from fuzzylang.files.spelling import TRUTHS, plain_characters
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats, Indices, Objects
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.uncertain import construct

_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
# Loose, which is three times as fast as exact. `float` is the judge.
_NUMBER = re.compile(r"([-+.0-9][-+.0-9eE]*)")
_EXACT_NUMBER = re.compile(rf"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+){_EXPONENT}")
_COMMA_NUMBER = re.compile(rf"([-+]?[0-9]+(?:,[0-9]+)?{_EXPONENT})")
_SURE_COMMA_NUMBER = re.compile(rf"([-+]?(?:0,[0-9]+|[0-9]+(?:,(?![0-9]{{3}}\b)[0-9]+)?){_EXPONENT})")
_SLOT = "\0"  # where a number stood

_SHAPE = r'"[a-z]+"'
_SPREADS = re.compile(
    r"(?P<kind>fuzzy|ifn)\((?P<center>#|\[#[,;]#\]);(?P<mu>#|#,#)(?:;(?P<nu>#|#,#))?"
    rf"(?:[;,]shape=(?P<shape>{_SHAPE}|\{{{_SHAPE},{_SHAPE}\}}))?\)"
)
_BY_CORNERS: dict[str, Callable[..., Any]] = {
    "#": lambda number: number,
    "[#,#]": construct.interval,
    "#±#": construct.plus_minus,
    "interval(#,#)": construct.interval,
    "grey(#,#)": construct.grey,
    "tri(#,#,#)": construct.tri,
    "trap(#,#,#,#)": construct.trap,
}
_TEXT = r'"[^"]*(?:""[^"]*)*"'
_FORMS = (
    "3, [1, 2], 5 ± 0.3, grey(1, 2), tri(1, 2, 3), trap(1, 2, 3, 5), fuzzy(5; 1, 2) or ifn(6; 3, 1; 4, 2)"
)


def read_literal(text: str) -> Value:
    """A number, an uncertain value, a truth value, quoted text, `missing`, or a list of these in braces."""
    if not isinstance(text, str):
        raise Error(f"a literal is read from text, not from {type(text).__name__}")
    check_size(len(text), "this text")
    text = text.strip()
    if text.startswith("{") and text.endswith("}"):
        return lists.make_list([_single(item.strip()) for item in _items(text[1:-1])])
    return _single(text)


def _items(text: str) -> list[str]:
    items, depth, start = [], 0, 0
    for mark in re.finditer(rf"{_TEXT}|[][(),（），]", text):
        depth += (mark[0] in "[(（") - (mark[0] in "])）")
        if not depth and mark[0] in ",，":
            items.append(text[start : mark.start()])
            start = mark.end()
    return [*items, text[start:]] if text[start:].strip() else items


def _single(text: str) -> Value:
    if text in TRUTHS or text == "missing":
        return TRUTHS.get(text)
    if re.fullmatch(_TEXT, text):
        return text[1:-1].replace('""', '"')
    (skeleton,), texts = _split([plain_characters(text).replace("\n", " ")], _NUMBER)
    if not (make := _maker(skeleton)):
        raise Error("this is not a constant", f"write it as {_FORMS}")
    numbers = _floats(texts)
    if np.isnan(numbers).any():
        raise Error(f"`{texts[np.isnan(numbers).argmax()][:40]}` is not a number, or is too large")
    value: Value = make(*numbers.tolist())
    return value


def read_literals(texts: Objects, mark: str) -> List:
    """A column of cells in plain characters, missing where one is no valid literal."""
    parts: list[List] = []
    for block in blocks(len(texts)):
        values: list[List] = []
        places: list[Indices] = []
        unread = np.arange(len(texts[block]))
        # `[44,68]` has two numbers under either mark, and `5,2 ± 0,3` can only have decimal commas.
        for number in (_COMMA_NUMBER, _NUMBER) if mark == "," else (_NUMBER, _SURE_COMMA_NUMBER):
            found = _read_forms(texts[block][unread].tolist(), number) if len(unread) else []
            values += [each for each, _ in found]
            places += [unread[rows] for _, rows in found]
            unread = np.delete(unread, np.concatenate([rows for _, rows in found])) if found else unread
        joined = lists.concatenate([*values, np.full(len(unread), np.nan)])
        parts.append(lists.take(joined, np.argsort(np.concatenate([*places, unread]), kind="stable")))
    return lists.concatenate(parts)


def _read_forms(texts: list[str], number: re.Pattern[str]) -> list[tuple[List, Indices]]:
    """The cells of each form are made in one call. This gives their values and their rows."""
    skeletons, written = _split(texts, number)
    if number is not _NUMBER:
        written = [each.replace(",", ".") for each in written]
    numbers = _floats(written)
    codes, first_rows = lists.factorize(lists.objects(skeletons))
    distinct = [skeletons[row] for row in first_rows]
    counts = np.array([skeleton.count(_SLOT) for skeleton in distinct])[codes]
    starts = np.cumsum(counts) - counts
    makers: dict[str, list[int]] = {}
    for code, skeleton in enumerate(distinct):
        if number is _NUMBER or f",{_SLOT}" not in skeleton:
            makers.setdefault(_compact(skeleton), []).append(code)
    found = []
    for skeleton, its_codes in makers.items():
        if make := _maker(skeleton):
            checkpoint()
            rows = np.flatnonzero(np.isin(codes, its_codes))
            try:
                with excusing(True):
                    found.append((make(*(numbers[starts[rows] + at] for at in range(counts[rows[0]]))), rows))
            except Error:  # an unknown shape, which the cell's own error will name
                continue
    return found


def _split(texts: Sequence[str], number: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """What is left of each text without its numbers, and all the numbers."""
    pieces = number.split("\n".join(texts).replace(_SLOT, "?").replace("+/-", "±"))
    return _SLOT.join(pieces[::2]).split("\n"), pieces[1::2]


def _floats(texts: list[str]) -> Floats:
    """NaN for what is no finite number."""
    try:
        numbers = np.fromiter(map(float, texts), float, len(texts))
    except ValueError:
        numbers = np.array([float(text) if _EXACT_NUMBER.fullmatch(text) else np.nan for text in texts])
    return np.where(np.isinf(numbers), np.nan, numbers)


def _compact(skeleton: str) -> str:
    return re.sub(r"(?<![a-z])\s+|\s(?![a-z])", "", skeleton)


def _maker(skeleton: str) -> Callable[..., Any] | None:
    """What makes a value of a skeleton's numbers, if it is one of the forms."""
    form = _compact(skeleton).replace("#", "?").replace(_SLOT, "#")
    # Where the comma marks decimals, people separate numbers with semicolons.
    if (corners := form.replace(";", ",")) in _BY_CORNERS:
        return _BY_CORNERS[corners]
    match = _SPREADS.fullmatch(form)
    if not match or (match["kind"] == "ifn") != bool(match["nu"]):
        return None
    shapes = re.findall("[a-z]+", match["shape"] or "linear")

    def make(*numbers: Any) -> Any:
        given = iter(numbers)
        center = next(given) if match["center"] == "#" else construct.interval(next(given), next(given))
        spreads = []
        for layer in filter(None, match.group("mu", "nu")):
            left = next(given)
            spreads += [left, left if layer == "#" else next(given)]
        shape = shapes[0] if len(shapes) == 1 else lists.objects(shapes)
        return getattr(construct, match["kind"])(center, *spreads, shape=shape)

    return make
