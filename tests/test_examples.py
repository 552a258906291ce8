"""Every script in examples/ runs, and so does the example of every declared name."""

import pytest

from fuzzylang.control import collecting_warnings
from fuzzylang.library import manual
from fuzzylang.library.registry import REGISTRY
from fuzzylang.library.topics import TOPICS
from fuzzylang.runtime.scripts import read_script
from tests.running import ROOT, command, copy_of_examples

DECLARATIONS = {word + each.name: each for _, word, declared in manual.sections() for each in declared}


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.fz")), ids=lambda path: path.stem)
def test_script(script, tmp_path):
    outcome = command("run", copy_of_examples(tmp_path) / script.name)
    assert outcome.status == 0, outcome.errors
    assert outcome.output


@pytest.mark.parametrize("encoding", ["gb18030", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.fz")), ids=lambda path: path.stem)
def test_script_reads_the_same_as_notepad_saves_it(script, encoding, tmp_path):
    text = script.read_text(encoding="utf-8")
    (tmp_path / script.name).write_text(text, encoding=encoding, newline="\r\n")
    with collecting_warnings():
        assert read_script(tmp_path / script.name).text == text


@pytest.mark.parametrize("name", DECLARATIONS)
def test_declaration(name, tmp_path):
    declaration = DECLARATIONS[name]
    assert declaration.summary.endswith(".")
    assert declaration.name in declaration.example
    outcome = command("eval", declaration.example, folder=copy_of_examples(tmp_path))
    assert outcome.status == 0, outcome.errors


@pytest.mark.parametrize("word", [word for word, topic in TOPICS.items() if topic.example])
def test_topic(word):
    outcome = command("eval", TOPICS[word].example)
    assert (outcome.status, outcome.errors) == (0, "")


def test_help_lists_every_builtin():
    assert set(REGISTRY.builtins) <= set(command("eval", "help()").output.split())
