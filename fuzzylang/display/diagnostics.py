"""Errors and warnings as text, with the line that they point to."""

from fuzzylang.display.characters import visible, width_of
from fuzzylang.errors import Diagnostic, Error, Span

_MOST_MARKED = 80
_MOST_AROUND = 60
_MOST_PROSE = 600
_RED, _YELLOW, _BLUE, _PLAIN = "\x1b[1;31m", "\x1b[1;33m", "\x1b[34m", "\x1b[0m"


def render_diagnostic(diagnostic: Diagnostic, colour: bool = False) -> str:
    label, accent = ("error", _RED) if isinstance(diagnostic, Error) else ("warning", _YELLOW)
    accent, frame, plain = (accent, _BLUE, _PLAIN) if colour else ("", "", "")
    lines = [f"{accent}{label}:{plain} {_prose(diagnostic.message)}"]
    margin = " " * len(str(diagnostic.line or 1))
    if span := diagnostic.span:
        before, marked, after = _excerpt(span)
        carets = " " * width_of(before) + accent + "^" * max(1, width_of(marked)) + plain
        lines += [
            f"{margin}{frame}-->{plain} {visible(span.source.name)}:{span.line}:{span.column}",
            f"{margin} {frame}|{plain}",
            f"{frame}{span.line} |{plain} {before}{marked}{after}".rstrip(),
            f"{margin} {frame}|{plain} {carets}",
        ]
    hints = diagnostic.hint.split("\n") if diagnostic.hint else []
    return "\n".join([*lines, *(f"{margin} {frame}={plain} {_prose(hint)}" for hint in hints)])


def _prose(text: str) -> str:
    """Messages quote users' text, which may be huge."""
    half = _MOST_PROSE // 2
    return visible(text if len(text) <= _MOST_PROSE else f"{text[:half]} ... {text[-half:]}")


def _excerpt(span: Span) -> list[str]:
    """The span's first line, in three parts: before it, inside it and after it."""
    text, start = span.source.text, span.start
    newline = text.find("\n", start)
    line_start, line_end = start - span.column + 1, len(text) if newline < 0 else newline
    end = min(span.end, line_end, start + _MOST_MARKED)
    first, last = max(line_start, start - _MOST_AROUND), min(line_end, end + _MOST_AROUND)
    parts = (
        "..." * (first > line_start) + text[first:start],
        text[start:end],
        text[end:last] + "..." * (last < line_end),
    )
    return [visible(part.replace("\t", "    ")) for part in parts]
