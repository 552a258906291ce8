"""Where a report's equation may go on to another line."""

from typing import Any

from fuzzylang.display.literals import plain
from fuzzylang.values.report import Equation, Name, Symbol


def terms_of(equation: Equation) -> list[list[Any]]:
    """The parts in runs. Each run but the first starts with a plus or a minus."""
    terms: list[list[Any]] = [[]]
    for part in equation.parts:
        if isinstance(part, Symbol) and part.text in (" + ", " - ", " − "):
            terms.append([])
        terms[-1].append(part)
    return terms


def term_text(term: list[Any], digits: int) -> str:
    """A run as plain text, with a space after it and none before."""
    texts = (part.text if isinstance(part, Name | Symbol) else plain(part, digits) for part in term)
    return "".join(texts).strip() + " "
