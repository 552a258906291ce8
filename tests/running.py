"""Ways to run programs that several test modules share."""

import io
import shutil
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from fuzzylang.cli.main import main

ROOT = Path(__file__).parent.parent


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str


def command(*words, folder="."):
    """The `fuzzylang` command, run in this process."""
    output, errors = io.StringIO(), io.StringIO()
    with chdir(folder), redirect_stdout(output), redirect_stderr(errors):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
    return Outcome(status, output.getvalue(), errors.getvalue())


def copy_of_examples(folder):
    return shutil.copytree(ROOT / "examples", folder / "examples", ignore=shutil.ignore_patterns("output"))
