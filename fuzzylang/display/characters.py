"""How text behaves on a terminal: how wide it is, and which characters would act as commands."""

import re

# C0 and C1 controls, line separators, changes of writing direction, and lone surrogates.
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def visible(text: str) -> str:
    r"""One line, with each control character spelled out, as in `\x1b` or `\n`."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def visible_lines(text: str) -> str:
    """Like `visible`, but line breaks and tabs stay."""
    lines = text.replace("\r\n", "\n").split("\n")
    return "\n".join("\t".join(map(visible, line.split("\t"))) for line in lines)


def width_of(text: str) -> int:
    """The columns that it takes: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int, right: bool = False) -> str:
    spaces = " " * (width - width_of(text))
    return spaces + text if right else text + spaces


def filled(pieces: list[str], width: int, indent: str = "") -> list[str]:
    """Pieces end to end, on as many lines as they need. A piece is never split."""
    lines, used = [""], 0
    for piece in pieces:
        if used > len(indent) and used + width_of(piece.rstrip()) > width:
            lines.append(indent)
            used = len(indent)
        lines[-1] += piece
        used += width_of(piece)
    return [line.rstrip() for line in lines]
