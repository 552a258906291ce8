"""Tables and reports as lines of text that line up."""

from fuzzylang.display.characters import filled, padded, visible, width_of
from fuzzylang.display.equations import term_text, terms_of
from fuzzylang.display.grid import MOST_REPORT_ROWS, GridColumn, Style, column_runs, grid_of
from fuzzylang.values.report import Equation, Facts, Note, Report, Section, TitledTable
from fuzzylang.values.table import Table

_BETWEEN = "  "
_INDENT = "  "
_STYLE = Style(visible, lambda literal, _: visible(literal), lambda lacking: " " * len(lacking))


def table_lines(table: Table, digits: int, most_rows: int, width: int | None) -> list[str]:
    grid = grid_of(table, digits, most_rows, _STYLE)
    columns = [_column_lines(column) for column in grid.columns]
    lines: list[str] = []
    for run in column_runs([len(column[1]) for column in columns], len(_BETWEEN), width):
        lines += [""] if lines else []
        lines += [_BETWEEN.join(row).rstrip() for row in zip(*(columns[at] for at in run), strict=True)]
    return [*lines, f"({grid.caption})"] if grid.caption else lines


def report_lines(report: Report, digits: int, width: int | None, prose_width: int) -> list[str]:
    lines = _prose(report.title, prose_width)
    for section in report.sections:
        lines += ["", *_section_lines(section, digits, width, prose_width)]
    if report.warnings:
        lines += ["", "Warnings"]
        for warning in report.warnings:
            lines += _prose(f"{_INDENT}- {warning}", prose_width, _INDENT + "  ")
    return lines


def _section_lines(section: Section, digits: int, width: int | None, prose_width: int) -> list[str]:
    if isinstance(section, Note):
        return _prose(section.text, prose_width)
    if isinstance(section, Equation):
        label = f"{visible(section.label)}: " if section.label else ""
        terms = (visible(term_text(term, digits)) for term in terms_of(section))
        return filled([_INDENT + label, *terms], prose_width, _INDENT * 3)
    if isinstance(section, TitledTable):
        body = table_lines(section.table, digits, MOST_REPORT_ROWS, width and width - len(_INDENT))
    else:
        body = _fact_lines(section, digits, prose_width - len(_INDENT))
    title = _prose(section.title, prose_width) if section.title else []
    return [*title, *((_INDENT + line).rstrip() for line in body)]


def _fact_lines(facts: Facts, digits: int, width: int) -> list[str]:
    rows = [
        (visible(fact.label), _STYLE.cell(fact.value, digits), visible(fact.note)) for fact in facts.facts
    ]
    label_width = max((width_of(label) for label, _, _ in rows), default=0)
    value_width = max((width_of(value) for _, value, note in rows if note), default=0)
    lines = []
    for label, value, note in rows:
        start = padded(label, label_width) + _BETWEEN + padded(value, value_width) + _BETWEEN
        indent = " " * min(width_of(start), width // 2)
        lines += filled([start, *(f"{word} " for word in note.split())], width, indent)
    return lines


def _prose(text: str, width: int, indent: str = "") -> list[str]:
    return filled([f"{word} " for word in visible(text).split(" ")], width, indent)


def _column_lines(column: GridColumn) -> list[str]:
    """The name, a rule and the cells, all of one width."""
    name, cells, numeric = column
    width = max(map(width_of, [name, *cells]))
    return [padded(text, width, right=numeric) for text in [name, "-" * width, *cells]]
