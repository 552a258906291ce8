"""A session at the prompt: it runs input statement by statement, and remembers those that succeeded."""

from fuzzylang.cli.terminal import Terminal
from fuzzylang.control import TRUSTED_LIMITS
from fuzzylang.embedding.inputs import source_of
from fuzzylang.embedding.session import Session
from fuzzylang.syntax import tree
from fuzzylang.syntax.names import references
from fuzzylang.values.function import NO_VALUE


class Workspace:
    def __init__(self) -> None:
        self.terminal = Terminal()
        self.session = Session(limits=TRUSTED_LIMITS, host=self.terminal)
        self._succeeded: list[tuple[tree.Statement, bool]] = []  # each with whether it set `ans`

    def run(self, text: str) -> None:
        for statement in self.session.parse(source_of(text, "<repl>")):
            try:
                value = self.session.execute(statement)
            finally:
                self.terminal.end_progress()
            sets_answer = value is not NO_VALUE and not isinstance(statement, tree.Definition)
            if sets_answer:
                self.session.assign("ans", value)
            self._succeeded.append((statement, sets_answer))

    def script(self) -> str:
        """What succeeded, as a script. A script has no `ans`, so it is assigned wherever it is read later."""
        lines: list[str] = []
        readers = [each for each, _ in self._succeeded if _reads_answer(each)]
        always = any(isinstance(node, tree.Definition) for node in tree.walk(readers))
        needed = always
        for statement, sets_answer in reversed(self._succeeded):
            text = statement.span.text
            if needed and sets_answer:
                name = statement.name.span.text if isinstance(statement, tree.Assignment) else None
                text = f"{text}\nans = {name}" if name else f"ans = {text}\nans"
                needed = always
            lines.append(text + "\n")
            needed = needed or _reads_answer(statement)
        return "".join(reversed(lines))


def _reads_answer(statement: tree.Statement) -> bool:
    return any(each.name.name == "ans" for each in references(statement))
