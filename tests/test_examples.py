"""Every script in examples/ runs, and so does the example of every declared name."""

import pytest

from fuzzylang.library import manual
from fuzzylang.library.registry import REGISTRY
from fuzzylang.library.topics import TOPICS
from tests.running import ROOT, command, copy_of_examples

DECLARATIONS = {word + each.name: each for _, word, declared in manual.sections() for each in declared}


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.fz")), ids=lambda path: path.stem)
def test_script(script, tmp_path):
    outcome = command("run", copy_of_examples(tmp_path) / script.name)
    assert outcome.status == 0, outcome.errors
    assert outcome.output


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
