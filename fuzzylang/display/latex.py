"""Values as LaTeX: booktabs tables and formulas. No other package is needed, but for other scripts."""

from collections.abc import Iterable, Iterator
from typing import Any

from fuzzylang.control import check_size, checkpoint
from fuzzylang.display.characters import width_of
from fuzzylang.display.equations import term_text, terms_of
from fuzzylang.display.grid import MOST_REPORT_ROWS, Grid, Style, column_runs, grid_of
from fuzzylang.display.latex_mathematics import expression, mathematics
from fuzzylang.display.latex_text import escaped, needs, prose, widest
from fuzzylang.display.literals import joined, literal, literals
from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.kinds import NUMERIC_KINDS, kind_of
from fuzzylang.values.record import Record
from fuzzylang.values.report import Equation, Facts, Name, Note, Report, Section, Symbol, TitledTable
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

_ROWS_TO_A_PAGE = 40
_CHARACTERS_TO_A_LINE = 72
_CHARACTERS_TO_THE_EDGE = 85  # of the paper, in the standard classes
_FIRST_LINE = r"% Needs \usepackage{booktabs}"


def latex(value: Any, digits: int) -> str:
    """A model, forecast, table or record as paragraphs, and any other value as a piece of a sentence."""
    if isinstance(value, str) and value.startswith(_FIRST_LINE):
        raise Error("this text is LaTeX already", 'give the value itself, as in `save(m, "model.tex")`')
    if isinstance(value, Result):
        body = _report(value.report(), digits)
    elif isinstance(value, Table):
        check_size(len(value) * len(value.columns), "this table")
        body = _table(value, digits, len(value))
    elif isinstance(value, Record):
        body = _tabular("ll", [], [[escaped(name), _inline(value[name], digits)] for name in value])
    else:
        return _inline(value, digits)
    return f"{_FIRST_LINE}{needs(body)}\n{body}"


def _value(text: str, value: Any) -> str:
    if text == "missing":
        return "--"
    return f"${mathematics(text)}$" if kind_of(value) in NUMERIC_KINDS else escaped(text)


_STYLE = Style(escaped, _value, lambda lacking: rf"\phantom{{{lacking}}}", r"$\vdots$")


def _inline(value: Any, digits: int) -> str:
    if isinstance(value, str):
        return escaped(value)
    if not lists.is_list(value):
        return _value(literal(value, digits, whole=True), value)
    if kind_of(value) in NUMERIC_KINDS:
        items = [_value(text, value) for text in literals(value, digits)]
    else:
        items = [_inline(item, digits) for item in lists.elements(value)]
    # Formulas side by side, so that a long list can break between them.
    return r"\{" + joined(items, ", ") + r"\}"


def _report(report: Report, digits: int) -> str:
    paragraphs = [rf"\noindent\textbf{{{prose(report.title)}}}\nopagebreak"]
    paragraphs += [_section(section, digits) for section in report.sections]
    paragraphs += [rf"\noindent\textit{{Warning:}} {prose(warning)}" for warning in report.warnings]
    return "\n\n".join(paragraphs)


def _section(section: Section, digits: int) -> str:
    if isinstance(section, Note):
        return rf"\noindent {prose(section.text)}"
    if isinstance(section, Equation):
        return _equation(section, digits)
    if isinstance(section, TitledTable):
        body = _table(section.table, digits, MOST_REPORT_ROWS)
    else:
        body = _facts(section, digits)
    title = [prose(section.title) + r"\par\nopagebreak\smallskip"] if section.title else []
    return "\n".join([r"\begin{center}", *title, body, r"\end{center}"])


def _facts(facts: Facts, digits: int) -> str:
    rows = [[prose(fact.label), _inline(fact.value, digits), prose(fact.note)] for fact in facts.facts]
    if not any(fact.note for fact in facts.facts):
        rows = [row[:2] for row in rows]
    *first, last = [widest(column) + 3 for column in zip(*rows, strict=True)] or [0]
    # The last column wraps, if it is wider than what the others leave of a line.
    share = max(1 - sum(first) / _CHARACTERS_TO_A_LINE, 0.35)
    ending = "l" if last <= share * _CHARACTERS_TO_A_LINE else rf"p{{{share - 0.04:.2f}\linewidth}}"
    return _tabular("l" * len(first) + ending, [], rows)


def _equation(equation: Equation, digits: int) -> str:
    lines = [rf"\mbox{{{prose(equation.label)}:}}\quad " if equation.label else ""]
    used = width_of(equation.label)
    for place, term in enumerate(terms_of(equation)):
        width = width_of(term_text(term, digits))
        if place and used + width > _CHARACTERS_TO_A_LINE:
            lines.append(r"\qquad{}")
            used = 4
        lines[-1] += " ".join(_part(part, digits).strip() for part in term) + " "
        used += width
    if len(lines) == 1:
        return rf"\[ {lines[0]}\]"
    return "\n".join([r"\[ \begin{array}{l}", "\\\\\n".join(lines), r"\end{array} \]"])


def _part(part: Any, digits: int) -> str:
    if isinstance(part, Symbol):
        return part.latex
    if isinstance(part, Name):
        return expression(part.text)
    text = _inline(part, digits)
    return text[1:-1] if kind_of(part) in NUMERIC_KINDS and not lists.is_list(part) else rf"\mbox{{{text}}}"


def _table(table: Table, digits: int, most_rows: int) -> str:
    """A tabular cannot break, and what falls off the page is lost, so a large table becomes several."""
    pages: Iterable[Table] = [table]
    if _ROWS_TO_A_PAGE < len(table) <= most_rows:
        starts = range(0, len(table), _ROWS_TO_A_PAGE)
        pages = (table.take(slice(start, start + _ROWS_TO_A_PAGE)) for start in starts)
    pieces = (piece for page in pages for piece in _side_by_side(grid_of(page, digits, most_rows, _STYLE)))
    return joined(pieces, "\n\n\\medskip\n") or _tabular("l", [], [])


def _side_by_side(grid: Grid) -> Iterator[str]:
    """As many columns to a tabular as the paper has room for."""
    columns = [[column.name, *column.cells] for column in grid.columns]
    for run in column_runs(list(map(widest, columns)), 2, _CHARACTERS_TO_THE_EDGE):
        alignment = "".join("r" if grid.columns[at].numeric else "l" for at in run)
        names, *rows = map(list, zip(*(columns[at] for at in run), strict=True))
        yield _tabular(alignment, names, rows)


def _tabular(alignment: str, names: list[str], rows: list[list[str]]) -> str:
    checkpoint()
    header = [_row(names), r"\midrule"] if names else []
    lines = [r"\toprule", *header, *map(_row, rows), r"\bottomrule"]
    return "\n".join([rf"\begin{{tabular}}{{{alignment}}}", *lines, r"\end{tabular}"])


def _row(cells: list[str]) -> str:
    return " & ".join(cells) + r" \\"
