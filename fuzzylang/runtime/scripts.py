"""Reads scripts from files."""

from pathlib import Path

from fuzzylang.control import limits
from fuzzylang.errors import Error, Source
from fuzzylang.runtime.host import current_host
from fuzzylang.syntax.tree import Use


def read_script(path: Path, name: str | None = None) -> Source:
    from fuzzylang.files.decoding import read_text

    return Source(read_text(path), name or str(path), path.parent)


def used_script(node: Use, using: tuple[Path, ...]) -> tuple[Path, Source]:
    """The file that a `use` statement names. `using` holds the files whose `use` led here."""
    try:
        path = current_host().resolve(node.path, node.span.source)
        identity = path.resolve()
        if identity in using:
            circle = " uses ".join(each.name for each in (*using[using.index(identity) :], identity))
            raise Error(f"these files use each other: {circle}", "move what they share to a third file")
        if len(using) == limits().depth:
            raise Error(f"`use` is nested more than {len(using)} deep", "use the files from one script")
        return identity, read_script(path, node.path)
    except Error as error:
        raise error.at(node.span) from None
