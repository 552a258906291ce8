"""The prompt's own commands, which start with a colon."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from fuzzylang.cli.repl.workspace import Workspace
from fuzzylang.cli.terminal import terminal_width
from fuzzylang.control import warn
from fuzzylang.display.characters import padded, visible, width_of
from fuzzylang.display.literals import literal
from fuzzylang.embedding.inputs import source_of
from fuzzylang.errors import Error, choices_hint, counted
from fuzzylang.library import manual
from fuzzylang.library.registry import REGISTRY
from fuzzylang.syntax.scanner import quoted
from fuzzylang.values import lists
from fuzzylang.values.kinds import kind_of, plural
from fuzzylang.values.table import Table


class Console:
    """The workspace that the commands act on."""

    def __init__(self) -> None:
        self.workspace = Workspace()
        self.finished = False
        self._saved: set[Path] = set()

    def respond(self, text: str) -> None:
        """Run a command or a program. After `:quit`, `finished` is true."""
        words = text.strip().removesuffix("()")
        first = words.partition(" ")[0]
        is_plain = words in ("exit", "quit", "help") or (first == "help" and words[5:].isidentifier())
        if is_plain and first not in self.workspace.session:
            text = ":quit" if first == "exit" else f":{words}"
        if words.startswith("?"):
            text = f":help {words[1:]}"
        if not text.lstrip().startswith(":"):
            self.workspace.run(text)
            return
        name, _, argument = text.strip()[1:].partition(" ")
        name = {"exit": "quit", "q": "quit", "h": "help"}.get(name, name)
        if name not in COMMANDS:
            hint = choices_hint(f":{name}", [f":{each}" for each in COMMANDS], "commands")
            raise Error(f"there is no command `:{name}`", hint)
        if argument and not COMMANDS[name].argument:
            raise Error(f"`:{name}` takes nothing after it", f"write `:{name}`")
        self.workspace.session.guarded(lambda: COMMANDS[name].act(self, argument.strip()))

    def help(self, name: str) -> None:
        if name:
            own = self.workspace.session.variables.get(name)
            REGISTRY.builtins["help"](own if kind_of(own) == "function" else name.strip('"'))
            return
        for word, command in COMMANDS.items():
            print(f"{f':{word} {command.argument}':<21}{command.summary}")
        print("\nTab completes, Ctrl-R searches the history, and `ans` is the last value.\n")
        print(manual.overview().replace('`help("name")`', "`:help name`"))

    def list_variables(self, _: str) -> None:
        variables = {visible(quoted(name)): value for name, value in self.workspace.session.variables.items()}
        margin = max(map(width_of, variables), default=0)
        for name, value in variables.items():
            print(padded(name, margin), "", visible(_summary(value, self.workspace.terminal.digits)))
        if not variables:
            print("no variables yet")

    def plot(self, text: str) -> None:
        from fuzzylang.display.sketch import sketch

        value = self.workspace.session.peek(source_of(text or "ans", "<repl>"))
        print(sketch(value, self.workspace.terminal.digits, terminal_width() or 80))

    def save(self, name: str) -> None:
        from fuzzylang.files.atomic import replacing

        if not name:
            raise Error("`:save` needs a file name", "write `:save study.fz`")
        path, script = self.workspace.terminal.resolve(name.strip('"'), None), self.workspace.script()
        if path.exists() and path.resolve() not in self._saved:
            raise Error(f"`{path}` exists already", "choose another name, or remove that file first")
        with replacing(path) as temporary:
            temporary.write_text(script, encoding="utf-8")
        self._saved.add(path.resolve())
        lines = counted(script.count("\n"), "line")
        print(f"saved {lines} to {path}")
        if path.resolve().parent != Path.cwd() and '"' in script:
            message = "paths in a script start from its own folder, which is not this one"
            warn(message, "check the paths in it")

    def reset(self, _: str) -> None:
        self.workspace, self._saved = Workspace(), set()

    def quit(self, _: str) -> None:
        self.finished = True


def _summary(value: Any, digits: int) -> str:
    if isinstance(value, Table):
        text = f"a table of {counted(len(value), 'row')}: {', '.join(value.columns)}"
    elif lists.is_list(value) and (count := lists.length(value)) > 5:
        text = f"a list of {count:,} {plural(kind_of(value))}"
    else:
        text = literal(value, digits)
    return text if len(text) <= 70 else text[:67] + "..."


class Command(NamedTuple):
    argument: str
    summary: str
    act: Callable[[Console, str], None]


COMMANDS = {
    "help": Command("[NAME]", "explain a function, a method or a statement", Console.help),
    "vars": Command("", "list the variables", Console.list_variables),
    "plot": Command("[VALUE]", "draw a fuzzy number or a forecast in text", Console.plot),
    "save": Command("FILE", "write the statements that succeeded, as a script", Console.save),
    "reset": Command("", "forget every variable, and start again", Console.reset),
    "quit": Command("", "leave; so does Ctrl-D", Console.quit),
}
