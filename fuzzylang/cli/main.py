"""The `fuzzylang` command."""

import atexit
import gc
import io
import os
import sys
from argparse import Namespace
from pathlib import Path

from fuzzylang.cli.arguments import parse_arguments
from fuzzylang.cli.terminal import Terminal
from fuzzylang.control import TRUSTED_LIMITS
from fuzzylang.embedding.inputs import source_of
from fuzzylang.embedding.session import Session
from fuzzylang.errors import Error, Source
from fuzzylang.runtime.scripts import read_script
from fuzzylang.syntax.tree import Statement

FAILED, INTERRUPTED = 1, 130


def main(words: list[str] | None = None) -> int:
    atexit.register(gc.freeze)  # Collecting garbage on the way out would take a tenth of a short run.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = parse_arguments(sys.argv[1:] if words is None else words)
    try:
        if arguments.command == "check":
            status = max(_check(file) for file in arguments.files)
        elif arguments.command is None and sys.stdin.isatty():
            from fuzzylang.cli.repl.loop import Repl

            status = Repl().run()
        else:
            status = _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:  # The reader has had enough, as `head` does. Python would complain at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _check(file: str) -> int:
    terminal = Terminal()
    session = Session(limits=TRUSTED_LIMITS, host=terminal)
    try:
        errors = session.check(session.parse(_script(session, file)))
    except Error as error:
        errors = [error]
    return _reported(errors, terminal)


def _run(arguments: Namespace) -> int:
    terminal = Terminal(arguments.digits, arguments.json, keeps_page=bool(arguments.report))
    session = Session(limits=TRUSTED_LIMITS, host=terminal)
    try:
        is_file = arguments.command != "eval"
        source = _script(session, arguments.file) if is_file else source_of(arguments.source, "<eval>")
        statements = session.parse(source)
        if arguments.set:
            from fuzzylang.cli.settings import with_settings

            statements = session.guarded(lambda: with_settings(statements, arguments.set))
        if errors := session.check(statements):
            return _reported(errors, terminal)
        status = _execute(statements, session, terminal)
        if arguments.report:
            session.guarded(lambda: _write_page(Path(arguments.report), Path(source.name).name, terminal))
    except Error as error:
        return _reported([error], terminal)
    return status


def _script(session: Session, file: str) -> Source:
    if file != "-":
        return session.guarded(lambda: read_script(Path(file), file))
    from fuzzylang.files.decoding import decode

    return session.guarded(lambda: Source(decode(sys.stdin.buffer.read(), "standard input"), "<stdin>"))


def _execute(statements: list[Statement], session: Session, terminal: Terminal) -> int:
    for statement in statements:
        try:
            session.execute(statement)
        except Error as error:
            return _reported([error], terminal)
        finally:
            terminal.end_progress()
    return 0


def _write_page(path: Path, title: str, terminal: Terminal) -> None:
    from fuzzylang.display.html import page
    from fuzzylang.files.atomic import replacing

    with replacing(path) as temporary:
        temporary.write_text(page(title, terminal.fragments), encoding="utf-8")


def _reported(errors: list[Error], terminal: Terminal) -> int:
    for error in errors:
        terminal.report(error)
    return FAILED if errors else 0
