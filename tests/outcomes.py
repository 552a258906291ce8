"""What any program must come to, however odd: a finite value that can be shown, or a located error."""

import re

import fuzzylang as fz
from fuzzylang.display.json_output import to_json
from fuzzylang.display.outputs import Picture
from fuzzylang.display.text import render
from fuzzylang.runtime.host import Host

NOT_FINITE = re.compile(r"(?<![\w\"`])(nan|inf)(?![\w\"`])")


class Inspector(Host):
    """Shows every value, as text and as JSON, which refuses what is not finite."""

    def __init__(self, folder):
        super().__init__(files=folder)
        self.said = []

    def emit(self, value):
        if not isinstance(value, Picture):
            self.said.append(render(value, self.digits, 80))
            to_json(value)

    show = emit

    def warn(self, warning):
        self.said.append(warning.message)


def inspected_session(folder, seconds=2):
    return fz.Session(limits=fz.Limits(elements=200_000, seconds=seconds), host=Inspector(folder))


def fault_in(session, source):
    """What is wrong with the way that `source` ends, or None."""
    said = session.host.said = []
    try:
        session.run(source)
    except fz.Error as error:
        if error.message.startswith("internal error") or error.line is None:
            return error.message
        said += [error.message, error.hint or ""]
    if NOT_FINITE.search(source):
        return None
    return next((line for text in said for line in text.split("\n") if NOT_FINITE.search(line)), None)
