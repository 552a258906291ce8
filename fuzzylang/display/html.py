"""Whatever a program emits as HTML: a fragment for a notebook cell, and one self-contained page."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from typing import Any

from fuzzylang.display.characters import visible, visible_lines
from fuzzylang.display.equations import terms_of
from fuzzylang.display.grid import MOST_REPORT_ROWS, Style, grid_of
from fuzzylang.display.outputs import Picture, Printed
from fuzzylang.display.text import is_block, printed_runs, render
from fuzzylang.errors import Diagnostic, Error
from fuzzylang.values.report import Equation, Name, Note, Section, Symbol, TitledTable
from fuzzylang.values.table import Table

# Greys are translucent and text keeps its colour, so that a notebook's dark theme works too.
_FRAGMENT_STYLE = """<style>
.fz { margin: .6em 0; line-height: 1.45; overflow-x: auto }
.fz pre { margin: 0; white-space: pre-wrap; overflow-wrap: anywhere }
.fz h2 { font-size: 1.2em; margin: 1em 0 .4em }
.fz h3 { font-size: 1em; margin: 1em 0 .3em }
.fz p { margin: .5em 0 }
.fz table { border-collapse: collapse; border-block: 1.5px solid; margin: 0; table-layout: auto }
.fz table :is(th, td) { padding: .15em .7em; text-align: left; white-space: nowrap }
.fz td, .fz tbody th { vertical-align: top }
.fz table :is(.number, .blank) { text-align: right; font-variant-numeric: tabular-nums }
.fz > table:first-child { margin: .8em 0 }
.fz thead { border-bottom: 1px solid }
.fz tbody th { font-weight: normal }
.fz table .wraps { white-space: normal }
.fz .blank::after { content: attr(data-wide); visibility: hidden }
.fz .aside { opacity: .7 }
.fz .equation { padding-left: 3em; text-indent: -2em }
.fz .equation span { white-space: nowrap }
.fz :is(.warning, .error) { padding: .4em .8em; border-left: 4px solid #d99000; background: #d990001a }
.fz .error { border-color: #c22; background: #cc22221a }
.fz img { zoom: .6; max-width: 100% }
</style>
"""
_PAGE = """<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
body {{ max-width: 56em; margin: 2em auto; padding: 0 1em; font-family: system-ui, sans-serif }}
</style>
{style}</head>
<body>
<h1>{title}</h1>
{body}
</body>
</html>
"""


def fragment(emitted: Any, digits: int) -> str:
    """One value, `print`, picture, warning or error, with the style that it needs."""
    return f'{_FRAGMENT_STYLE}<div class="fz">{_body(emitted, digits)}</div>'


def page(title: str, fragments: Iterable[str]) -> str:
    body = "\n".join(each.removeprefix(_FRAGMENT_STYLE) for each in fragments)
    return _PAGE.format(title=escape(visible(title)), style=_FRAGMENT_STYLE, body=body)


def _text(text: str) -> str:
    # A notebook would set what stands between two dollars in one piece of text as mathematics.
    return escape(visible(text)).replace("$", "<span>$</span>")


def _prose(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", _text(text))


def _preformatted(text: str, kind: str = "output") -> str:
    # A browser drops one line break after <pre>.
    return f'<pre class="{kind}">\n{escape(visible_lines(text))}</pre>'


_STYLE = Style(
    _text,
    lambda literal, _: _text(literal),
    lambda lacking: f'<span class="blank" data-wide="{lacking}"></span>',
    "⋮",
)


def _body(emitted: Any, digits: int) -> str:
    if isinstance(emitted, Picture):
        source = f"data:image/png;base64,{b64encode(emitted.png()).decode()}"
        return f'<img src="{source}" alt="{escape(visible(emitted.chart.description))}">'
    if isinstance(emitted, Diagnostic):
        return _diagnostic(emitted)
    if isinstance(emitted, Printed):
        runs = printed_runs(emitted, digits)
        return "".join(_preformatted(run) if isinstance(run, str) else _body(run, digits) for run in runs)
    if not is_block(emitted):
        return _preformatted(render(emitted, digits))
    if isinstance(emitted, Table):
        return _table(emitted, digits)
    report = emitted.report()
    sections = [_section(section, digits) for section in report.sections]
    warnings = [f'<p class="warning"><b>warning:</b> {_prose(text)}</p>' for text in report.warnings]
    return "\n".join([f"<h2>{_prose(report.title)}</h2>", *sections, *warnings])


def _diagnostic(diagnostic: Diagnostic) -> str:
    kind = "error" if isinstance(diagnostic, Error) else "warning"
    lines = [f"<b>{kind}:</b> {_prose(diagnostic.message)}"]
    if span := diagnostic.span:
        place = _text(f"{span.source.name}:{span.line}:{span.column}")
        code = _text(span.text.partition("\n")[0][:100])
        lines.append(f'<span class="aside">{place}</span> <code>{code}</code>')
    if diagnostic.hint:
        lines.append(_prose(diagnostic.hint))
    return f'<p class="{kind}">{"<br>".join(lines)}</p>'


def _section(section: Section, digits: int) -> str:
    if isinstance(section, Note):
        return f"<p>{_prose(section.text)}</p>"
    if isinstance(section, Equation):
        terms = ("".join(_part(part, digits) for part in term).strip() for term in terms_of(section))
        label = f"{_prose(section.label)}: " if section.label else ""
        return f'<p class="equation">{label}{" ".join(f"<span>{term}</span>" for term in terms)}</p>'
    title = f"<h3>{_prose(section.title)}</h3>" if section.title else ""
    if isinstance(section, TitledTable):
        return title + _table(section.table, digits)
    rows = (
        f'<tr><th>{_prose(fact.label)}</th><td class="wraps">{_STYLE.cell(fact.value, digits)}</td>'
        f'<td class="wraps aside">{_prose(fact.note)}</td></tr>\n'
        for fact in section.facts
    )
    return f"{title}<table><tbody>\n{''.join(rows)}</tbody></table>"


def _part(part: Any, digits: int) -> str:
    if isinstance(part, Name):
        return f"<i>{_text(part.text)}</i>"
    return _text(part.text) if isinstance(part, Symbol) else _STYLE.cell(part, digits)


def _table(table: Table, digits: int) -> str:
    columns, caption = grid_of(table, digits, MOST_REPORT_ROWS, _STYLE)
    classes = [' class="number"' if column.numeric else "" for column in columns]

    def row(tag: str, cells: Iterable[str]) -> str:
        pairs = zip(classes, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{each}>{cell}</{tag}>' for each, cell in pairs)}</tr>\n"

    head = row("th", (column.name for column in columns))
    body = "".join(row("td", cells) for cells in zip(*(column.cells for column in columns), strict=True))
    size = f'<p class="aside">{caption}</p>' if caption else ""
    return f"<table><thead>{head}</thead><tbody>\n{body}</tbody></table>{size}"
