"""fuzzylang inside other tools: notebooks and Pygments."""

from typing import Any


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext fuzzylang` calls."""
    from fuzzylang.integrations.notebook import Magic

    shell.register_magic_function(Magic(shell).fz, magic_kind="line_cell", magic_name="fz")
