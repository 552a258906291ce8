"""`%fz` and `%%fz`, for IPython and Jupyter."""

import sys
from types import ModuleType
from typing import Any

from IPython.core.magic import no_var_expand
from IPython.display import publish_display_data

from fuzzylang.control import TRUSTED_LIMITS
from fuzzylang.display.diagnostics import render_diagnostic
from fuzzylang.display.html import fragment
from fuzzylang.display.outputs import Picture
from fuzzylang.display.text import render
from fuzzylang.embedding.inputs import source_of
from fuzzylang.embedding.session import Session
from fuzzylang.errors import Error, FuzzylangWarning
from fuzzylang.runtime.host import Host
from fuzzylang.runtime.scope import UNSET
from fuzzylang.syntax.names import assigned_names, references
from fuzzylang.syntax.tree import Statement
from fuzzylang.values.conversion import to_python
from fuzzylang.values.function import NO_VALUE, Function


class NotebookHost(Host):
    def __init__(self) -> None:
        super().__init__(files=True)
        self.shows_values = True

    def emit(self, value: Any) -> None:
        forms: dict[str, Any] = {"text/plain": render(value, self.digits)}
        if isinstance(value, Picture):
            forms["image/png"] = value.png()
        else:
            forms["text/html"] = fragment(value, self.digits)
        publish_display_data(forms)  # type: ignore[no-untyped-call]

    def show(self, value: Any) -> None:
        if self.shows_values:
            self.emit(value)

    def warn(self, warning: FuzzylangWarning) -> None:
        print(render_diagnostic(warning), file=sys.stderr)


class Magic:
    """One session for a notebook. It reads the notebook's variables, and never changes them."""

    def __init__(self, shell: Any) -> None:
        self._notebook: dict[str, Any] = shell.user_ns
        self._host = NotebookHost()
        self._session = Session(limits=TRUSTED_LIMITS, host=self._host)
        self._ever_read: set[str] = set()  # A function from an earlier cell may read these.
        self._imported: set[str] = set()
        self._hidden: dict[str, Any] = {}  # the notebook's object of each name that a program assigned since

    @no_var_expand  # Braces are lists here.
    def fz(self, line: str, cell: str | None = None) -> Any:
        """Run fuzzylang. `%fz SOURCE` gives its value to Python; `%%fz` runs a cell as a script."""
        self._host.shows_values = cell is not None
        value = NO_VALUE
        try:
            text = "\n".join(part for part in (line, cell) if part)
            statements = self._session.parse(source_of(text, "<cell>"))
            self._read_notebook(statements)
            for statement in statements:
                value = self._session.execute(statement)
                self._hidden |= {name: self._notebook.get(name) for name in assigned_names([statement])}
        except Error as error:
            lines = render_diagnostic(error).split("\n")
            error._render_traceback_ = lambda: lines  # type: ignore[attr-defined]
            raise
        return None if cell is not None or value is NO_VALUE else to_python(value)

    def _read_notebook(self, statements: list[Statement]) -> None:
        used = references(statements)
        self._ever_read.update(each.name.name for each in used)
        assigned = assigned_names(statements)
        needed = {each.name.name: each.name.span for each in used if not (each.call or each.maybe_column)}
        for name in self._imported - self._notebook.keys() - self._hidden.keys():  # deleted since
            self._session.assign(name, UNSET)
        for name in self._ever_read & self._notebook.keys():
            value = self._notebook[name]
            is_code = isinstance(value, ModuleType) or (callable(value) and not isinstance(value, Function))
            if is_code or (name in self._hidden and self._hidden[name] is value):
                continue
            try:
                self._session[name] = value
                self._imported.add(name)
            except Error as error:
                if name in needed and name not in assigned:
                    raise error.at(needed[name]) from None
