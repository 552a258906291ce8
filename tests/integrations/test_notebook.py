import os

import pytest
from jupyter_client.manager import start_new_kernel


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    manager, client = start_new_kernel(cwd=folder, env=os.environ | {"IPYTHONDIR": str(folder)})

    def outputs(cell):
        messages = []
        client.execute_interactive(cell, output_hook=messages.append, timeout=120, stop_on_error=False)
        kinds = ("display_data", "execute_result", "error")
        return [
            each["content"].get("data", each["content"]) for each in messages if each["msg_type"] in kinds
        ]

    assert outputs("%load_ext fuzzylang") == []
    yield outputs
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def plain(outputs):
    return [each["text/plain"] for each in outputs]


def test_line_magic_gives_its_value_and_sees_the_notebook(run):
    assert plain(run("from math import sqrt\nk = 4\nv = %fz sqrt({k} ± 0)[1]\nv + 1")) == ["[3, 3]"]


def test_the_later_assignment_wins_and_python_keeps_its_own(run):
    assert plain(run("n = 1\n%fz n = n + 1\na = %fz n\nkept = n\nn = 7\nb = %fz n\na, kept, b")) == [
        "(2.0, 1, 7.0)"
    ]


def test_cell_magic_shows_reports_and_plots(run):
    run("d = {'<x>': [1, 2, 3, 4], 'y': [2, 3, 5, 9]}")
    report, picture = run("%%fz\nm = regress y ~ `<x>` from d\nm\nplot(m)")
    assert "<table>" in report["text/html"]
    assert "&lt;x&gt;" in report["text/html"]
    assert picture["image/png"].startswith("iVBOR")


def test_an_error_fails_the_cell_with_no_traceback(run):
    (error,) = run("%%fz\n1 / 0")
    assert error["traceback"][:2] == ["error: division by zero", " --> <cell>:1:1"]


def test_a_deleted_variable_is_gone(run):
    (error,) = run("gone = 1\n%fz gone\ndel gone\n%fz gone")
    assert "no variable named `gone`" in error["evalue"]
