"""A file's bytes, and its text."""

from pathlib import Path

from fuzzylang.control import checkpoint, limits
from fuzzylang.errors import Error

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252"]
# A number at full precision, with a workbook's markup around it, takes less than this.
_BYTES_PER_ELEMENT = 64


def read_text(path: Path) -> str:
    """The text of a file, with "\\n" for each line end and no byte-order mark."""
    return decode(read_bytes(path), path.name)


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Error(f"`{path}` is a folder, not a file", "give the name of a file inside it")
        check_bytes(path.stat().st_size, path.name)
        return path.read_bytes()
    except FileNotFoundError as error:
        hint = "check the name; a path in a script starts from the script's folder"
        raise Error(f"there is no file `{path}`", hint) from error
    except OSError as error:
        raise Error(
            f"cannot read `{path}`: {(error.strerror or str(error)).lower()}",
            "check the name, and close the file if another program has it open",
        ) from error


def check_bytes(size: int, name: str) -> None:
    """Refuse a file too large for the limit on elements."""
    most = limits().elements
    if most is not None and size > max(most * _BYTES_PER_ELEMENT, 2**20):
        raise Error(
            f"`{name}` holds {size:,} bytes, too many for the limit of {most:,} elements",
            "work on a smaller part",
        )


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    if encoding is None:
        import chardet

        encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    checkpoint()
    if encoding is None:
        raise Error(f"`{name}` is not a text file: it holds binary data", "save it as text in UTF-8")
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise Error(
            f"`{name}` is not whole {encoding} text",
            "it is cut short or in another encoding; save it again as UTF-8",
        ) from error
    except (LookupError, ValueError) as error:
        hint = 'usual ones are "utf-8", "utf-16", "gbk", "big5" and "cp1252"'
        raise Error(f'there is no encoding "{encoding}"', hint) from error
    checkpoint()
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
