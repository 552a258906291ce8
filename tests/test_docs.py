"""The examples in the README and the docs run, one session to a page, in a copy of examples/.

A `fuzzylang` block must run, and a `fuzzylang error` block must fail. A `python` block runs too. An `output`
block is all that the block before it prints; a line of `...` in it stands for any lines.
"""

import io
import re
from contextlib import redirect_stderr, redirect_stdout

import pytest

from fuzzylang import Error, Session
from fuzzylang.cli.terminal import Terminal
from fuzzylang.control import TRUSTED_LIMITS
from fuzzylang.errors import Source
from tests.running import ROOT, copy_of_examples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def page_name(path):
    return path.relative_to(ROOT).as_posix()


def fails(session, code):
    try:
        for statement in session.parse(Source(code)):
            session.execute(statement)
    except Error as error:
        session.host.report(error)
        return True
    return False


def matches(expected, printed):
    lines = [line.rstrip() for line in expected.splitlines()]
    pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in lines)
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in printed.splitlines()))


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_examples_on_page(page, tmp_path, monkeypatch):
    monkeypatch.chdir(copy_of_examples(tmp_path))
    session, namespace, printed = (
        Session(limits=TRUSTED_LIMITS, host=Terminal()),
        {"__name__": "__main__"},
        "",
    )
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        assert language in ("fuzzylang", "fuzzylang error", "python", "output", "text", "sh", "json", "latex")
        if language == "output":
            assert matches(code, printed), f"the page says:\n{code}\nbut it prints:\n{printed}"
        with redirect_stdout(stream := io.StringIO()), redirect_stderr(stream):
            if language == "python":
                exec(code, namespace)
            elif language.startswith("fuzzylang"):
                assert fails(session, code) == language.endswith("error"), code + stream.getvalue()
        printed = stream.getvalue()


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [each for each in targets if not (page.parent / each).exists()] == []
