"""Which of a list's values a summary counts, under the option `skip`."""

from typing import Any

from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.lists import List


def counted_values(x: Any, skip: bool) -> List | None:
    """The list to sum up, or None if a missing value makes the answer missing."""
    values = lists.as_list(x)
    missing = lists.missing_rows(values)
    if not missing.any():
        return values
    return lists.take(values, ~missing) if skip else None


def is_one_list(name: str, values: tuple[Any, ...], skip: bool) -> bool:
    """For a built-in that takes either two values or one list."""
    if len(values) not in (1, 2):
        raise Error(f"`{name}` takes two values, or one list", f"for more, write `{name}({{a, b, c}})`")
    if skip and len(values) == 2:
        raise Error(f"`skip` is for `{name}` of one list", f"write `{name}({{a, b}}, skip = true)`")
    return len(values) == 1
