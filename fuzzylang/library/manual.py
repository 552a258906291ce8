"""What `help` says, drawn from the declarations."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from fuzzylang.errors import Error, did_you_mean
from fuzzylang.library.declaration import Declaration
from fuzzylang.library.registry import REGISTRY
from fuzzylang.library.topics import TOPICS
from fuzzylang.runtime.registry import Space

GROUPS = (
    "constructors",
    "mathematics",
    "parts",
    "to one number",
    "between values",
    "lists",
    "tables",
    "models",
    "simulation",
    "output",
)
SPACES: dict[Space, tuple[str, str]] = {
    "tnorm": ("t-norms", "under"),
    "regress": ("regression methods", "using"),
    "forecast": ("forecasting methods", "with"),
}
_WIDTH = 78


def sections() -> Iterator[tuple[str, str, list[Declaration]]]:
    """Each group of names: its title, the word that goes before its names, and their declarations."""
    for group in GROUPS:
        yield group, "", [each for each in REGISTRY.builtins.values() if each.group == group]
    for space, (title, word) in SPACES.items():
        yield title, f"{word} ", list(REGISTRY.choices(space).values())


def subjects() -> list[str]:
    declared = (each.name for _, _, declarations in sections() for each in declarations)
    return list(dict.fromkeys([*TOPICS, *declared]))


def overview() -> str:
    rows: list[tuple[str, Iterable[str]]] = [("statements", TOPICS)]
    rows += [(title, [each.name for each in declarations]) for title, _, declarations in sections()]
    margin = max(len(title) for title, _ in rows) + 2
    lines = [
        textwrap.fill(
            " ".join(names), _WIDTH, initial_indent=title.ljust(margin), subsequent_indent=" " * margin
        )
        for title, names in rows
    ]
    return "\n".join([*lines, "", 'For any of these, write `help("name")`.'])


def explanation(name: str) -> str:
    """Everything of this name: `min` and `D2` are each two things."""
    entries = [
        _entry(topic.form, topic.description, topic.example)
        for word, topic in TOPICS.items()
        if name in (word, *topic.words)
    ]
    entries += [
        _entry(word + usage(each, bool(word)), each.description, each.example)
        for _, word, declarations in sections()
        for each in declarations
        if each.name == name
    ]
    if not entries:
        raise Error(
            f"there is no help on `{name}`", did_you_mean(name, subjects()) or "`help()` lists all names"
        )
    return "\n\n".join(entries)


def usage(declaration: Declaration, is_choice: bool) -> str:
    return declaration.signature.removesuffix("()") if is_choice else declaration.signature


def _filled(paragraph: str) -> str:
    """Wrapped, but never inside a piece of code."""
    joined = re.sub(r"`[^`]*`", lambda code: code[0].replace(" ", "\0"), " ".join(paragraph.split()))
    filled = textwrap.fill(joined, _WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    return filled.replace("\0", " ")


def _entry(form: str, description: str, example: str) -> str:
    paragraphs = [
        each if each.startswith(("-", " ")) else _filled(each) for each in description.split("\n\n")
    ]
    paragraphs += ["Example:\n" + textwrap.indent(example, "  ")] if example else []
    return form + "\n\n" + textwrap.indent("\n\n".join(paragraphs), "  ")
