"""Installed fonts for the characters that matplotlib's own font lacks, such as Chinese."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from matplotlib import font_manager

_OWN = "DejaVu Sans"
# Simplified Chinese on Windows, macOS and Linux. Any other font is tried after these.
_PREFERRED = (
    "Microsoft YaHei",
    "SimHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Heiti SC",
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
)

# Many Chinese fonts come in one weight, which is not called normal. That is no news for the user.
logging.getLogger(font_manager.__name__).addFilter(lambda record: "font weight" not in record.getMessage())


class Fonts(NamedTuple):
    families: list[str]  # each character is set in the first that has it
    lacking: str  # the characters that none has
    truetype: bool


@lru_cache(maxsize=32)
def fonts_for(characters: frozenset[str]) -> Fonts:
    families: list[str] = []
    lacking, truetype = set(characters), True
    for family in _families():
        with suppress(OSError, RuntimeError, ValueError):  # a font that was removed, or is only bitmaps
            path = font_manager.findfont(
                font_manager.FontProperties(family=[family]), fallback_to_default=False
            )
            font = font_manager.get_font(path)
            found = {character for character in lacking if font.get_char_index(ord(character))}
            if found or not families:
                families.append(family)
                lacking -= found
                truetype &= font.get_sfnt_table("maxp")["version"] == (1, 0)  # type: ignore[index]
        if not lacking:
            break
    return Fonts(families, "".join(sorted(lacking)), truetype)


def _families() -> Iterator[str]:
    yield _OWN
    manager = font_manager.fontManager
    # matplotlib lists the fonts once, and never sees those that are installed later.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):
            manager.addfont(path)
    # Last Resort has a placeholder for every character.
    installed = {font.name for font in manager.ttflist if "Resort" not in font.name}
    yield from (family for family in _PREFERRED if family in installed)
    yield from sorted(installed, key=lambda family: ("Sans" not in family, family))
