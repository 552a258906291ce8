"""Each script in bad_scripts/ must fail with the message beside it. UPDATE_SNAPSHOTS=1 writes those."""

import os
import shutil

import pytest

from tests.running import ROOT, command

FOLDER = ROOT / "tests" / "bad_scripts"


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return shutil.copytree(FOLDER, tmp_path_factory.mktemp("bad") / "scripts")


@pytest.mark.parametrize("script", sorted(FOLDER.glob("*.fz")), ids=lambda path: path.stem)
def test_message(script, scratch):
    outcome = command("run", script.name, folder=scratch)
    message = outcome.errors.replace(os.sep, "/") if os.name == "nt" else outcome.errors
    if os.environ.get("UPDATE_SNAPSHOTS"):
        script.with_suffix(".txt").write_text(message, encoding="utf-8", newline="\n")
    assert outcome.status == 1
    assert "-->" in message
    assert "internal error" not in message
    assert message == script.with_suffix(".txt").read_text(encoding="utf-8")
