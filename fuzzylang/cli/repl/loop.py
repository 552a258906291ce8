"""The prompt: keys, colours, history and the toolbar."""

import asyncio
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, get_common_complete_suffix
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_searching
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import HighlightMatchingBracketProcessor
from prompt_toolkit.lexers import PygmentsLexer
from prompt_toolkit.styles import Style

from fuzzylang.cli.repl.commands import Console
from fuzzylang.cli.repl.completion import complete
from fuzzylang.cli.repl.context import open_call, significant_tokens
from fuzzylang.errors import Error
from fuzzylang.integrations.lexer import FuzzylangLexer
from fuzzylang.library import manual
from fuzzylang.syntax.parser import is_unfinished, open_blocks

# The terminal's own colours, which suit a light theme and a dark one.
_STYLE = Style.from_dict(
    {
        "prompt": "bold",
        "pygments.keyword": "ansimagenta bold",
        "pygments.operator.word": "ansimagenta bold",
        "pygments.name.function": "ansiblue",
        "pygments.name.builtin": "ansiblue bold",
        "pygments.literal.number": "ansicyan",
        "pygments.literal.string": "ansigreen",
        "pygments.comment": "ansibrightblack",
        "pygments.error": "ansired underline",
        "matching-bracket.cursor": "bg:default fg:default bold underline",
        "matching-bracket.other": "bg:default fg:default bold underline",
    }
)
# Completion and the toolbar read only this much before the cursor, so that a long paste does not slow typing.
_CONTEXT = 4000
_INDENT = "    "


class Repl(Completer):
    def __init__(self) -> None:
        self._console = Console()
        self._prompt: PromptSession[str] = PromptSession(
            [("class:prompt", "fz> ")],
            multiline=True,
            prompt_continuation="... ",
            lexer=PygmentsLexer(FuzzylangLexer),
            style=_STYLE,
            include_default_pygments_style=False,
            history=_history(),
            auto_suggest=AutoSuggestFromHistory(),
            completer=self,
            input_processors=[HighlightMatchingBracketProcessor("()[]{}")],
            bottom_toolbar=self._toolbar,
            key_bindings=_keys(),
        )

    def run(self) -> int:
        print("fuzzylang. Type :help for help, and :quit to leave.")
        while not self._console.finished:
            try:
                self._respond(self._prompt.prompt(pre_run=_load_names_soon))
            except KeyboardInterrupt:
                continue
            except EOFError:
                break
        return 0

    def _respond(self, text: str) -> None:
        try:
            self._console.respond(text)
        except Error as error:
            self._console.workspace.terminal.report(error)
        except KeyboardInterrupt:
            print("\rinterrupted; that statement changed nothing", file=sys.stderr)

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        before, after = _around(document)
        typed, choices = complete(before, after, self._console.workspace.session.variables)
        # Unasked, the menu opens only once there is something to go by, and not for a finished word.
        has_lead = typed or before.endswith((".", "using ", "with ", "under ", "tnorm "))
        if complete_event.completion_requested or (has_lead and [each.text for each in choices] != [typed]):
            for text, note in choices:
                yield Completion(text, -len(typed), display_meta=note[:60])

    def _toolbar(self) -> str:
        session = self._console.workspace.session
        before, _ = _around(self._prompt.default_buffer.document)
        call = open_call(significant_tokens(before), session.variables)
        return " ".join(f" t-norm: {session.tnorm} | {call.description if call else ':help'}".split("\n"))


def _around(document: Document) -> tuple[str, str]:
    before = document.text_before_cursor
    if len(before) > _CONTEXT:
        before = before[-_CONTEXT:].partition("\n")[2]
    return before, document.text_after_cursor[:_CONTEXT]


def _load_names_soon() -> None:
    """Once the prompt is drawn, and before the first key needs them."""
    asyncio.get_running_loop().call_later(0.05, manual.subjects)


def _history() -> History:
    try:
        path = Path(os.environ.get("FUZZYLANG_HISTORY") or Path.home() / ".fuzzylang_history")
        path.touch(mode=0o600)
        path.open("ab").close()
    except (OSError, RuntimeError):
        return InMemoryHistory()
    return FileHistory(path)


def _keys() -> KeyBindings:
    keys = KeyBindings()

    @keys.add("enter", filter=~is_searching)
    def _enter(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and buffer.complete_state.current_completion:
            buffer.complete_state = None
            return
        line = buffer.document.current_line_before_cursor
        if line.split()[:1] in (["end"], ["else"]) and line.startswith(_INDENT):
            depth = open_blocks(buffer.document.text_before_cursor[: -len(line)])
            buffer.delete_before_cursor(len(line))
            buffer.insert_text(_INDENT * (depth - 1) + line.lstrip())
        # Two empty lines hand in even unfinished input, to hear what it lacks.
        gives_up = [each.strip() for each in buffer.text.split("\n")[-2:]] == ["", ""]
        if is_unfinished(buffer.text) and not gives_up and not buffer.text.startswith(":"):
            buffer.insert_text("\n" + _INDENT * max(1, open_blocks(buffer.document.text_before_cursor)))
        else:
            buffer.validate_and_handle()

    # The usual Tab is lost when it comes while the menu for the last key is still being made.
    @keys.add("tab", filter=~is_searching)
    def _tab(event: KeyPressEvent) -> None:
        buffer = event.current_buffer
        if buffer.complete_state and len(buffer.complete_state.completions) > 1:
            buffer.complete_next()
            return
        asked = CompleteEvent(completion_requested=True)
        found = list(buffer.completer.get_completions(buffer.document, asked))
        if len(found) == 1:
            buffer.apply_completion(found[0])
        elif found:
            buffer.insert_text(get_common_complete_suffix(buffer.document, found), fire_event=False)
            buffer.start_completion()

    @keys.add("escape", "enter")
    def _new_line(event: KeyPressEvent) -> None:
        event.current_buffer.newline()

    return keys
