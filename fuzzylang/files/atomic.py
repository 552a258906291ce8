"""Writing a file so that a failure leaves the old one whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fuzzylang.errors import Error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path with the same file name, which replaces `path` if the block succeeds."""
    try:
        target = path.resolve()  # Write through a link, and keep the link.
        if target.is_dir():
            raise Error(f"cannot write `{path}`: it is a folder", "give the name of a file")
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".saving-", dir=target.parent) as folder:
            temporary = Path(folder, target.name)
            yield temporary
            if target.exists():
                # A rename alone would replace a file that its owner made read-only.
                target.open("ab").close()
                shutil.copymode(target, temporary)
            temporary.replace(target)
    except UnicodeEncodeError as error:
        raise Error(
            f"cannot write `{path}`: its text holds half a character", "decode that text again"
        ) from error
    except OSError as error:
        raise Error(
            f"cannot write `{path}`: {(error.strerror or str(error)).lower()}",
            "close the file if another program has it open, or choose another place",
        ) from error
