"""A file's bytes, and its text."""

import re
from pathlib import Path

from fuzzylang.control import checkpoint, limits, warn
from fuzzylang.errors import Error

_ENCODINGS = frozenset(["utf-8", "utf-8-sig", "utf-16le", "utf-16be", "gbk", "windows-1252"])
# Whole words earn more confidence than this from the detector; lone signs such as ± and µ earn less.
_DOUBTFUL = 0.2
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
    if not data:
        return ""
    text = _detected_text(data, name) if encoding is None else _text(data, name, encoding)
    checkpoint()
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _detected_text(data: bytes, name: str) -> str:
    # Not chardet, which takes mostly English GBK for Windows-1252: docs/architecture.md has the figures.
    from turbohtml.detect import Detection, detect

    found = detect(data, Detection(allowed=_ENCODINGS, language="Chinese"))
    if not (found.encoding and found.codec) or (not found.bom and data.count(0) > len(data) // 8):
        raise Error(
            f"`{name}` is not a text file: it holds binary data",
            'save it as UTF-8; UTF-16 with no byte-order mark loads with `encoding = "utf-16-le"`',
        )
    # Python's GBK lacks Windows' euro sign, but its other codecs are the ones that refuse damaged text.
    text = _text(data, name, found.codec if found.encoding == "GBK" else found.encoding)
    if found.confidence < _DOUBTFUL and not text.isascii():
        _mention_guess(text, name, found.encoding)
    return text


def _text(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise Error(
            f"`{name}` is not whole {encoding} text",
            "it is cut short, binary or in another encoding; save it again as UTF-8",
        ) from error
    except (LookupError, ValueError) as error:
        hint = 'usual ones are "utf-8", "utf-16", "gbk", "big5" and "cp1252"'
        raise Error(f'there is no encoding "{encoding}"', hint) from error


def _mention_guess(text: str, name: str, encoding: str) -> None:
    """The same bytes can be valid in two encodings, and then only a reader can tell which was meant."""
    first = next(re.finditer(r"[^\x00-\x7f]", text)).start()
    word = re.findall(r"[A-Za-z]*(?:[^\x00-\x7f][A-Za-z]*)+", text[max(0, first - 12) : first + 12])[0]
    warn(
        f"`{name}` does not say its encoding, and was read as {encoding}, which gives `{word}`",
        'if that is garbled, save it as UTF-8; in `load`, `encoding = "gbk"` or `"cp1252"` settles it too',
    )
