"""docs/reference.md is made from the declarations. UPDATE_SNAPSHOTS=1 writes it again."""

import os
import re

from fuzzylang.library import manual
from tests.running import ROOT

PAGE = ROOT / "docs" / "reference.md"


def prose(text):
    """Outside code, Markdown would read these as emphasis or as tags."""
    return re.sub(r"(`[^`]*`)|([*<])", lambda found: found[1] or "\\" + found[2], text)


def entry(word, declaration):
    takes = [
        f"`{name}`: {parameter.rule.expected}"
        for name, parameter in declaration.parameters.by_name.items()
        if parameter.rule.words or " that is " in parameter.rule.expected
    ]
    parts = [
        f"### {word}{declaration.name}",
        f"`{word}{manual.usage(declaration, bool(word))}`",
        prose(declaration.description),
        "\n".join(f"- {each}" for each in takes),
        f"```text\n{declaration.example}\n```",
    ]
    return "\n\n".join(filter(None, parts))


def reference():
    sections = list(manual.sections())
    index = [
        f"| {title} | "
        + " ".join(
            f"[`{each.name}`](#{(word + each.name).lower().replace(' ', '-')})" for each in declarations
        )
        + " |"
        for title, word, declarations in sections
    ]
    parts = [
        "# Reference",
        "Every function, t-norm and method, as `help(name)` gives it. The examples run in `examples/`.",
        "\n".join(["| Group | Names |", "|---|---|", *index]),
    ]
    for title, word, declarations in sections:
        parts += [f"## {title.capitalize()}", *(entry(word, each) for each in declarations)]
    return "\n\n".join(parts) + "\n"


def test_the_page_is_current():
    if os.environ.get("UPDATE_SNAPSHOTS"):
        PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    assert PAGE.read_text(encoding="utf-8") == reference()
