"""The one way by which a running program reaches the world outside it."""

from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fuzzylang.control import warn_in_python
from fuzzylang.errors import Error, FuzzylangWarning, Source

if TYPE_CHECKING:
    from numpy.random import Generator


class Host:
    """A session's output, files, digits and random stream. As made with no arguments, it reaches nothing."""

    def __init__(self, files: Path | bool = False) -> None:
        """`files` is the one folder that programs may use, or True for any file."""
        self.digits = 6
        self._files = files.resolve() if isinstance(files, Path) else files
        self._random: Generator | None = None

    def emit(self, value: Any) -> None:
        """Take what `print` or `plot` gives out."""

    def show(self, value: Any) -> None:
        """Take the value of a bare expression."""

    def warn(self, warning: FuzzylangWarning) -> None:
        warn_in_python(warning)

    def progress(self, done: float, total: float) -> None:
        """Learn how far a long job has come."""

    def saved(self) -> tuple[int, Any]:
        """The digits and the place in the random stream, for `restore`."""
        return self.digits, self._random and self._random.bit_generator.state

    def restore(self, saved: tuple[int, Any]) -> None:
        self.digits, state = saved
        self._random = None
        if state:
            self.random.bit_generator.state = state

    @property
    def random(self) -> "Generator":
        return self._random or self.seed(0)

    def seed(self, seed: int) -> "Generator":
        from numpy.random import default_rng

        self._random = default_rng(seed)
        return self._random

    def resolve(self, path: str, source: Source | None) -> Path:
        """The file that `source` means by `path`, if the program may reach it."""
        if self._files is False:
            raise Error("this program may not use files", 'allow one folder with `Session(files="folder")`')
        if not path or "\0" in path:
            raise Error("this is not a file name", 'give a path such as "data.csv"')
        path = path.replace("\\", "/")  # so that a script written on Windows runs anywhere
        folder = source.folder if source else None
        if self._files is True:
            return (folder or Path()) / (Path.home() / path[2:] if path.startswith("~/") else path)
        outside = Error(f"`{path}` is outside the folder that this program may use", "give a path inside it")
        written = (folder or self._files) / path
        # Checked before resolving too: on Windows, merely resolving \\server\share contacts that server.
        if written.anchor != self._files.anchor:
            raise outside
        try:
            resolved = written.resolve()
        except (OSError, RuntimeError) as error:
            raise outside from error
        if not resolved.is_relative_to(self._files):
            raise outside
        return resolved


HOST: ContextVar[Host | None] = ContextVar("host", default=None)


def current_host() -> Host:
    return HOST.get() or Host()


class Caller:
    """The place that calls a built-in. A built-in whose first parameter has this type is given one."""

    __slots__ = ("argument_texts", "host", "source")

    def __init__(self, source: Source | None = None, argument_texts: tuple[str, ...] = ()) -> None:
        self.host = current_host()
        self.source = source
        self.argument_texts = argument_texts  # the positional arguments as written, to label output

    def resolve(self, path: str) -> Path:
        return self.host.resolve(path, self.source)
