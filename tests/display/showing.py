"""Runs source, and gives what it emits in each form."""

from pathlib import Path
from unittest.mock import Mock

import fuzzylang as fz
from fuzzylang.runtime.host import Host
from fuzzylang.values.report import Report
from fuzzylang.values.result import Result

EXAMPLES = Path(__file__).parents[2] / "examples"


class Recorder(Host):
    def __init__(self, files):
        super().__init__(files=files)
        self.emitted = []

    def emit(self, value):
        self.emitted.append(value)


def reporting(*parts):
    """A model that has nothing but this report."""
    return Mock(spec=Result, report=lambda: Report(*parts))


def emitted(source, folder=EXAMPLES, **variables):
    """What the last `print` or `plot` emits."""
    host = Recorder(folder)
    session = fz.Session(host=host)
    for name, each in variables.items():
        session[name] = each
    session.run(source)
    return host.emitted[-1]


def value(source, **variables):
    """The last line's value as the language holds it, not as Python gets it."""
    *setup, last = source.split("\n")
    return emitted("\n".join([*setup, f"shown = {last}", "print(shown)"]), **variables).values[0]


def panels(source, **variables):
    return emitted(source, **variables).chart.panels
