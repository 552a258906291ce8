"""JSON text, written and read so that the time limit and Ctrl-C can interrupt."""

import json
from collections.abc import Callable
from itertools import cycle
from typing import Any

from fuzzylang.control import blocks, checkpoint

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def dumped(plain: Any, encode: Callable[[Any], str] = _encode) -> str:
    """What `encode`, which nothing can interrupt, would give, made in parts."""
    if isinstance(plain, dict):
        return "{" + ", ".join(f"{encode(name)}: {dumped(plain[name], encode)}" for name in plain) + "}"
    if not isinstance(plain, list):
        return encode(plain)
    checkpoint()
    if plain and isinstance(plain[0], list | dict):
        return "[" + ", ".join(dumped(each, encode) for each in plain) + "]"
    return "[" + ", ".join(encode(plain[rows])[1:-1] for rows in blocks(len(plain))) + "]"


def parsed(text: str) -> Any:
    """`json.loads`, without NaN and infinity."""
    return json.loads(text, parse_float=_number_reader(), parse_constant=_refuse_constant)


def _number_reader() -> Callable[[str], float]:
    """`float`, through which the time limit and Ctrl-C reach into `json.loads`."""
    is_due = cycle([True, *[False] * 4095]).__next__

    def read(text: str) -> float:
        if is_due():
            checkpoint()
        return float(text)

    return read


def _refuse_constant(word: str) -> None:
    raise ValueError(f"`{word}` is not a number")
