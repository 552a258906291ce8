"""Users' text in LaTeX, with no package needed."""

import re
import unicodedata
from collections.abc import Iterable

from fuzzylang.display.characters import visible, width_of

_GREEK = {
    unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}"): f"\\{name}"
    for case, names in {
        "SMALL": "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
        "upsilon phi chi psi omega",
        "CAPITAL": "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    }.items()
    for name in names.split()
}
# pdfLaTeX stops at these characters, and XeLaTeX's default font leaves most of them out.
_IN_MATHEMATICS = {
    **_GREEK,
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", (rf"\mathrm{{{each}}}" for each in "ABEZHIKMNOPTXo"), strict=True)),
    **{raised: f"^{{{plain}}}" for raised, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-", strict=True)},
    **{lowered: f"_{{{plain}}}" for lowered, plain in zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼ", "0123456789ij", strict=True)},
    "−": "-",
    "≈": r"\approx",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "→": r"\to",
    "∞": r"\infty",
    "±": r"\pm",
    "×": r"\times",
    "·": r"\cdot",
    "⊗": r"\otimes",
    "√": r"\surd",
    "∈": r"\in",
    "′": "'",
    "ς": r"\varsigma",
    "<": "<",
    ">": ">",
    "|": "|",
}
_ESCAPES = str.maketrans(
    {
        **{special: f"\\{special}" for special in "#$%&_{}"},
        **{character: f"${{{mathematics}}}$" for character, mathematics in _IN_MATHEMATICS.items()},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "℃": r"\textcelsius{}",
        # At the start of a row, these would be read as options of the `\\` before them.
        "[": "{[}",
        "*": "{*}",
    }
)
_UNSEEN = str.maketrans("", "", "{}$^_")
_BEYOND_PDFLATEX = "[^\0-\u017e–—‘’“”…•†‰€™]|[«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų]"


def escaped(text: str) -> str:
    """Text that LaTeX sets as it is written."""
    result = unicodedata.normalize("NFC", visible(text)).translate(_ESCAPES)
    return re.sub(r"-(?=-)", "-{}", result)


def needs(source: str) -> str:
    """What a comment must ask for, if pdfLaTeX cannot set all of these characters."""
    if re.search("[\u2e80-\u9fff\uff00-\uffef]", source):
        return r", and for Chinese \usepackage{ctex} with XeLaTeX"
    return ", and XeLaTeX with a font that has every character" if re.search(_BEYOND_PDFLATEX, source) else ""


def widest(cells: Iterable[str]) -> int:
    """About how many digits wide a column is when set. A command counts as one."""
    shown = re.sub(r"\\(?:[a-zA-Z]+|.)", "0", "\n".join(cells).replace(r"\phantom", ""))
    return max(map(width_of, shown.translate(_UNSEEN).split("\n")))


def prose(text: str) -> str:
    """Our own sentences, in which backticks mark code."""
    pieces = re.split(r"`([^`]+)`", text)
    return "".join(
        rf"\texttt{{{escaped(piece)}}}" if place % 2 else escaped(piece) for place, piece in enumerate(pieces)
    )
