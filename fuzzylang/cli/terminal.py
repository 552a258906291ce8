"""Where a program's output goes when it runs from the command line."""

import os
import sys
from time import monotonic
from typing import TYPE_CHECKING, Any

from fuzzylang.display.outputs import Picture
from fuzzylang.display.text import render
from fuzzylang.errors import Diagnostic, FuzzylangWarning
from fuzzylang.runtime.host import Host

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BEFORE_PROGRESS = 1.0


class Terminal(Host):
    """Values go to standard output; errors, warnings and progress to standard error."""

    def __init__(self, digits: int | None = None, as_json: bool = False, keeps_page: bool = False) -> None:
        super().__init__(files=True)
        self.digits = digits or self.digits
        self.fragments: list[str] = []  # of the HTML page
        self._as_json, self._keeps_page = as_json, keeps_page
        self._interactive = sys.stderr.isatty()
        self._working_since: float | None = None
        self._bar: Progress | None = None

    def emit(self, value: Any) -> None:
        self._add_to_page(value)
        if isinstance(value, Picture):
            if value.path is None and not self._keeps_page:
                value.show()
            return
        if self._as_json:
            from fuzzylang.display.json_output import to_json

            text = to_json(value)
        else:
            text = render(value, self.digits, terminal_width())
        self.end_progress()
        print(text)

    def show(self, value: Any) -> None:
        self.emit(value)

    def warn(self, warning: FuzzylangWarning) -> None:
        self.report(warning)

    def report(self, diagnostic: Diagnostic) -> None:
        from fuzzylang.display.diagnostics import render_diagnostic

        self.end_progress()
        self._add_to_page(diagnostic)
        sys.stdout.flush()
        print(render_diagnostic(diagnostic, self._has_colour()), file=sys.stderr, flush=True)

    def progress(self, done: float, total: float) -> None:
        if not self._interactive:
            return
        self._working_since = self._working_since or monotonic()
        if self._bar is None and monotonic() - self._working_since > _SECONDS_BEFORE_PROGRESS:
            self._bar = _progress_bar()
            self._bar.start()
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    def end_progress(self) -> None:
        bar, self._bar, self._working_since = self._bar, None, None
        if bar:
            bar.stop()

    def _add_to_page(self, value: Any) -> None:
        if self._keeps_page:
            from fuzzylang.display.html import fragment

            self.fragments.append(fragment(value, self.digits))

    def _has_colour(self) -> bool:
        if not self._interactive:
            return False
        from rich.console import Console

        console = Console(stderr=True)
        return bool(console.color_system) and not console.no_color and not console.legacy_windows


def terminal_width() -> int | None:
    return (os.get_terminal_size(sys.stdout.fileno()).columns or None) if sys.stdout.isatty() else None


def _progress_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    columns = "working", BarColumn(), TaskProgressColumn(), "Ctrl-C stops it"
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False
    )
    bar.add_task("")
    return bar
