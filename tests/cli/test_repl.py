"""Whole sessions, typed into a terminal and read off its screen."""

import os
import sys

import pytest

from tests.running import command

pexpect = pytest.importorskip("pexpect")
pyte = pytest.importorskip("pyte")

UP, CONTROL_C, CONTROL_D, CONTROL_R = "\x1b[A", "\x03", "\x04", "\x12"


class Terminal:
    def __init__(self, folder, **environment):
        settings = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        settings |= {"TERM": "xterm", "FUZZYLANG_HISTORY": str(folder / "history"), "PYTHONUTF8": "1"}
        self.screen = pyte.Screen(100, 90)
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "fuzzylang"],
            cwd=folder,
            env=settings | environment,
            dimensions=(90, 100),
            encoding="utf-8",
        )
        self.screen.write_process_input = self.process.send
        self.stream = pyte.Stream(self.screen)
        self.wait_for("t-norm: min")

    @property
    def text(self):
        return "".join(line.rstrip() + "\n" for line in self.screen.display)

    def wait_for(self, text):
        while text not in self.text:
            try:
                self.stream.feed(self.process.read_nonblocking(65536, timeout=30))
            except (pexpect.TIMEOUT, pexpect.EOF):
                pytest.fail(f"{text!r} never appeared on this screen:\n{self.text.rstrip()}")

    def type(self, keys, then):
        self.process.send(keys)
        self.wait_for(then)

    def enter(self, lines, then):
        """Type, and wait for the next prompt under this output."""
        self.type(lines.replace("\n", "\r") + "\r", f"{then}\nfz>\n")

    def leave(self, keys):
        self.process.send(keys)
        self.process.expect(pexpect.EOF)
        return self.process.wait()

    def colours(self):
        return {cell.fg for row in self.screen.buffer.values() for cell in row.values()} - {"default"}


@pytest.fixture
def terminal(tmp_path):
    opened = Terminal(tmp_path)
    yield opened
    opened.process.close(force=True)


def test_a_study_is_typed_saved_and_run_again(terminal, tmp_path):
    terminal.enter("a = fuzzy(6; 1)\na * 2", "fuzzy(12; 2)")
    terminal.enter("ans +\n1", "fuzzy(13; 2)")
    terminal.enter("a = 1 / 0", "below zero")
    terminal.enter(
        "for k in 1:2\nprint(k * a)\nend", "...     print(k * a)\n... end\nfuzzy(6; 1)\nfuzzy(12; 2)"
    )
    terminal.type("tnorm drastic\r", "t-norm: drastic")
    terminal.type(":vars\r", "a    fuzzy(6; 1)")
    terminal.enter(":save study.fz", "to study.fz")
    assert command(tmp_path / "study.fz").output == "fuzzy(12; 2)\nfuzzy(13; 2)\nfuzzy(6; 1)\nfuzzy(12; 2)\n"
    terminal.enter(":reset\n:vars", "no variables yet")
    terminal.enter(":save study.fz", "remove that file first")
    assert terminal.colours()
    assert terminal.leave("exit\r") == 0


def test_completion_help_and_history(terminal, tmp_path):
    terminal.type("cums\t(", "| cumsum(x")
    terminal.enter("1:3)", "{1, 3, 6}")
    terminal.type("1 under ", "lukasiewicz")
    terminal.type("\t\t", "fz> 1 under product")
    terminal.type(CONTROL_C, "product\nfz>\n")
    terminal.type("help ngm\r", "Example:")
    terminal.type(":plot tri(10, 20, 40)\r", "40\n")
    assert terminal.leave(CONTROL_D) == 0
    again = Terminal(tmp_path, NO_COLOR="1")
    again.type("cumsum(", "cumsum(1:3)")
    again.type(CONTROL_C, "\nfz>\n")
    again.type(CONTROL_R + "sum(1\r", "fz> cumsum(1:3)\n")
    again.enter("", "{1, 3, 6}")
    again.enter("nothing", '"nothing"')
    assert not again.colours()
    assert again.leave(":quit\r") == 0


def test_a_paste_runs_statement_by_statement(terminal):
    script = "x = 1:9\r\nf = forecast x\r\n    with drift\r\n\r\nf.forecast\r\ny = 1 / 0\r\nx = 0\r\n"
    terminal.enter(f"\x1b[200~{script}\x1b[201~", "below zero")
    assert "{10}\nerror: division by zero" in terminal.text
    terminal.enter("sum(x)", "45")


def test_ctrl_c_stops_a_fit_and_keeps_the_variables(terminal):
    terminal.enter("x = 1:5000; m = 7; m", "7")
    fit = (
        "regress fuzzy(x + sin(x); 1) ~ A * x^B fitting A, B using anneal(cooling = 0.9999, patience = 9999)"
    )
    terminal.type(f"m = {fit}\r", "Ctrl-C stops it")
    terminal.type(CONTROL_C, "changed nothing\nfz>\n")
    terminal.enter("m + len(x)", "5007")
