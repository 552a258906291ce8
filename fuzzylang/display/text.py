"""Whatever a program emits, as text for a terminal."""

from typing import Any

from fuzzylang.display.characters import filled, visible, visible_lines, width_of
from fuzzylang.display.literals import MOST_ROWS, element_literals, field_literals, literal, plain
from fuzzylang.display.numbers import number
from fuzzylang.display.outputs import Picture, Printed
from fuzzylang.values import lists
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

USUAL_WIDTH = 100


def render(emitted: Any, digits: int, width: int | None = None) -> str:
    """Given a terminal's `width`, long lists wrap and wide tables go on in blocks. Nothing is cut."""
    if isinstance(emitted, float):
        return number(emitted, digits)
    if isinstance(emitted, Printed):
        return _printed(emitted, digits, width)
    if isinstance(emitted, Picture):
        return f"<plot: {visible(emitted.chart.description)}>"
    if is_block(emitted):
        from fuzzylang.display.text_layout import report_lines, table_lines

        if isinstance(emitted, Table):
            return "\n".join(table_lines(emitted, digits, MOST_ROWS, width))
        prose_width = min(width or USUAL_WIDTH, USUAL_WIDTH)
        return "\n".join(report_lines(emitted.report(), digits, width, prose_width))
    if isinstance(emitted, str) and "\n" in emitted:  # No literal holds a line break.
        return visible_lines(emitted)
    if lists.is_list(emitted):
        return _list(emitted, digits, width)
    line = visible(literal(emitted, digits))
    if getattr(emitted, "kind", None) == "record" and width_of(line) > (width or USUAL_WIDTH):
        fields = ",\n".join(f"    {visible(field)}" for field in field_literals(emitted, digits))
        return f"record(\n{fields}\n)"
    return line


def is_block(value: Any) -> bool:
    """Whether a value takes lines of its own."""
    return isinstance(value, Table | Result)


def printed_runs(printed: Printed, digits: int) -> list[Any]:
    """The arguments of a `print`: each block as itself, and those between blocks as one text."""
    runs: list[Any] = []
    for value in printed.values:
        if is_block(value):
            runs.append(value)
        elif runs and isinstance(runs[-1], str):
            runs[-1] += " " + visible_lines(plain(value, digits))
        else:
            runs.append(visible_lines(plain(value, digits)))
    return runs


def _printed(printed: Printed, digits: int, width: int | None) -> str:
    runs = printed_runs(printed, digits)
    return "\n".join(run if isinstance(run, str) else render(run, digits, width) for run in runs)


def _list(values: lists.List, digits: int, width: int | None) -> str:
    *first, last = [visible(text) for text in element_literals(values, digits)] or [""]
    pieces = [*(f"{text}, " for text in first), last + "}"]
    pieces[0] = "{" + pieces[0]
    if (count := lists.length(values)) > MOST_ROWS:
        pieces[-1] += f"  # {count:,} elements"
    return "\n".join(filled(pieces, width, " ")) if width else "".join(pieces)
