"""Values to and from text, for Python programs."""

from typing import Any

from fuzzylang.control import TRUSTED_LIMITS, Limits
from fuzzylang.embedding.inputs import source_of
from fuzzylang.runtime.guard import guarded
from fuzzylang.runtime.host import Host
from fuzzylang.values.conversion import from_python
from fuzzylang.values.shown import RENDERERS

_DIGITS = Host().digits


def literal(text: str) -> Any:
    """The constant that `text` spells, such as "5 ± 0.3". Nothing is executed."""
    from fuzzylang.files.literals import read_literal

    return guarded(lambda: read_literal(source_of(text).text), Limits(), Host())


def to_json(value: Any) -> str:
    """What `--json` writes for this value."""
    from fuzzylang.display import json_output

    return guarded(lambda: json_output.to_json(from_python(value)), TRUSTED_LIMITS, Host())


def _as_text(value: Any) -> str:
    from fuzzylang.display.text import render

    return render(value, _DIGITS)


def _as_html(value: Any) -> str:
    from fuzzylang.display.html import fragment

    return fragment(value, _DIGITS)


RENDERERS.update({"text": _as_text, "html": _as_html})
