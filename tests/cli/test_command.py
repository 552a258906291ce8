import json
import os
import signal
import subprocess
import sys

import pytest

from tests.running import command


def process(*words, given=b"", **environment):
    arguments = [sys.executable, "-m", "fuzzylang", *words]
    return subprocess.run(
        arguments, input=given, capture_output=True, env=os.environ | environment, check=False
    )


@pytest.mark.parametrize(
    ("words", "output"),
    [
        (["eval", "1 + 1"], "2\n"),
        (["eval", "-2^2"], "-4\n"),
        (["eval", "-pi", "--digits", "3"], "-3.14\n"),
        (["eval", 'x = 1; "a"; print("a", x); for k in 1:2; k; end'], '"a"\na 1\n1\n2\n'),
        (["eval", "n = 1; n = n + 1; n", "--set", "n=10"], "11\n"),
        (["eval", "a = 2; n = 1 / 0; n", "--set", "n = a * 3"], "6\n"),
        (["eval", "n", "--set", "n=[1, 2]"], "[1, 2]\n"),
    ],
)
def test_output(words, output):
    assert command(*words) == (0, output, "")


def test_json_has_one_line_for_each_value():
    outcome = command("eval", "--json", '1 / 3; print("a", missing); seed(1); [1, 2]')
    lines = [json.loads(line) for line in outcome.output.splitlines()]
    assert lines == [1 / 3, ["a", None], {"type": "interval", "lo": 1, "hi": 2}]


def test_a_setting_that_nothing_reads_is_mentioned():
    assert "did you mean `repeats`?" in command("eval", "repeats = 1; repeats", "--set", "repeat=5").errors


@pytest.mark.parametrize(
    "words",
    [
        ["eval"],
        ["eval", "1", "--digits", "0"],
        ["a.fz", "--set", "n"],
        ["a.fz", "--report", "d.csv"],
        ["check"],
    ],
)
def test_wrong_usage(words):
    assert command(*words).status == 2


def test_nothing_runs_if_a_later_name_is_unknown():
    outcome = command("eval", "print(1); prnt(2)")
    assert (outcome.status, outcome.output) == (1, "")


def test_check_runs_nothing_and_follows_use(tmp_path):
    (tmp_path / "tools.fz").write_text("double(x) = 2 * x")
    (tmp_path / "good.fz").write_text(
        'use "tools.fz"\nsave(table(x = {double(1 / 0)}), "made.csv")\nhelp(ngm)'
    )
    (tmp_path / "bad.fz").write_text('use "tools.fz"\ndoubel(1)')
    assert command("check", "good.fz", folder=tmp_path) == (0, "", "")
    outcome = command("check", "bad.fz", "absent.fz", "good.fz", folder=tmp_path)
    assert outcome.status == 1
    assert "did you mean `double`?" in outcome.errors
    assert "there is no file `absent.fz`" in outcome.errors
    assert not (tmp_path / "made.csv").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_scripts_as_windows_saves_them(encoding, tmp_path):
    script = '# 每年的产量，单位是万吨\r\n产量 = 5 ± 1\r\nprint("产量是",\r\n 产量)\r\n'
    (tmp_path / "a.fz").write_bytes(script.encode(encoding))
    assert command(tmp_path / "a.fz") == (0, "产量是 [4, 6]\n", "")


def test_report_holds_output_plots_and_errors_in_order(tmp_path):
    source = 'print("<b>first</b>"); plot(tri(1, 2, 3)); 1 / 0'
    assert command("eval", source, "--report", tmp_path / "out.html").status == 1
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert page.index("&lt;b&gt;first") < page.index("data:image/png") < page.index("division by zero")


@pytest.mark.parametrize(("given", "output"), [(b"", b""), (b"x = 2\nx +\n 1\n", b"3")])
def test_piped_input_runs_as_a_script(given, output):
    done = process(given=given)
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, output, b"")


def test_a_console_that_is_not_utf8():
    done = process(given='print("产量"); sqrt(tri(1, 2, 3))'.encode(), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c():
    words = [sys.executable, "-u", "-m", "fuzzylang", "eval", "0; for k in 1:1e8; for j in 1:1e8; end; end"]
    with subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        assert (running.wait(30), running.stderr.read()) == (130, b"interrupted\n")
