"""The built-ins that make, measure and rearrange lists."""

import numpy as np

from fuzzylang.control import check_size
from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.library.parameters import Count, Numeric
from fuzzylang.runtime.registry import Shortcut
from fuzzylang.values import arithmetic, lists, logic, sorting
from fuzzylang.values.arrays import Floats, Rows
from fuzzylang.values.drafts import DRAFTS
from fuzzylang.values.kinds import Value, kind_of
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table

_PLAIN = frozenset([float, bool, str])


@builtin(
    "lists",
    example="len({10, 20, 30})",
    summarises=True,
    shortcuts=[Shortcut(lambda x: len(x) + 0.0, frozenset([np.ndarray, Table, *DRAFTS]))],
)
def len_(x: List | Table | Record | str) -> float:
    """The number of elements in a list, rows in a table, fields in a record or characters in a text."""
    return float(len(x) if isinstance(x, Record | str) else _row_count(x))


@builtin("lists", example="lag({1, 2, 3})")
def lag(x: List, k: Count = 1) -> List:
    """Each element moved k places later, with `missing` in front."""
    count = lists.length(x)
    k = min(k, count)
    if 0 < k < count and lists.holder_of(x) not in (bool, object):  # one copy, where picking rows takes two
        blanks = lists.blank(lists.take(x, slice(k)), np.ones(k, dtype=bool))
        return lists.concatenate([blanks, lists.take(x, slice(-k))])
    rows = np.arange(-k, count - k)
    return lists.blank(lists.take(x, rows), rows < 0)


@builtin("lists", example="diff({1, 4, 9})", does_arithmetic=True)
def diff(x: Numeric, k: Count = 1) -> List:
    """Each element less the one k places before it, with `missing` in front."""
    values = lists.as_list(x)
    return lists.as_list(arithmetic.subtract(values, lag(values, k)))


@builtin("lists", example='sort(table(name = {"a", "b", "c"}, cost = {3, 1, 2}), "cost")')
def sort(x: List | Table, by: List | str | None = None, *, descending: bool = False) -> List | Table:
    """A list, or a table's rows, from least to greatest.

    `by` gives the keys: a list as long as `x` or, for a table, one or more column names. Uncertain values
    rank by `expected`. Ties keep their order, and missing values come last.
    """
    return _take(x, sorting.ranked_rows(_keys(x, by), descending))


@builtin("lists", example="order({30, 10, 20})")
def order(x: List | Table, by: List | str | None = None, *, descending: bool = False) -> Floats:
    """The positions that put `x` in order: `x[order(x)]` is `sort(x)`."""
    return (sorting.ranked_rows(_keys(x, by), descending) + 1).astype(float)


@builtin("lists", example="head(1:100, 3)")
def head(x: List | Table, n: Count = 6) -> List | Table:
    """The first n elements of a list or rows of a table, or all if there are fewer."""
    return _take(x, slice(n))


@builtin("lists", example="tail(1:100, 3)")
def tail(x: List | Table, n: Count = 6) -> List | Table:
    """The last n elements of a list or rows of a table, or all if there are fewer."""
    return _take(x, slice(max(_row_count(x) - n, 0), None))


@builtin("lists", example="join({1, 2}, 3, {4, 5})")
def join(*parts: Value) -> List:
    """Lists and single values, end to end in one list."""
    if parts and all(isinstance(part, Table) for part in parts):
        raise Error("`join` is for lists, not tables", "`stack` joins tables by rows, and `merge` by keys")
    return lists.concatenate(parts) if parts else np.empty(0)


@builtin("lists", example="repeat([1, 2], 3)")
def repeat(value: Value, n: Count) -> List:
    """A list of one value n times, or of a whole list n times over."""
    values = lists.as_list(value)
    count = lists.length(values)
    check_size(float(n) * max(count, 1))
    return lists.take(values, np.tile(np.arange(count), n))


@builtin("lists", example="linspace(0, 1, 5)")
def linspace(first: float, last: float, n: Count = 100) -> Floats:
    """n evenly spaced numbers, from `first` to `last`."""
    check_size(n)
    if n < 2:
        return np.full(n, first)
    # Dividing last makes 3/10 the float 0.3, where three steps of 0.1 are not. Scaling prevents overflow.
    scale = 2.0**64 if max(abs(first), abs(last)) > 1e280 else 1.0
    numbers = (first / scale + np.arange(n) * (last / scale - first / scale) / (n - 1))[1:-1] * scale
    return np.concatenate([[first], numbers, [last]])


@builtin("lists", example="ismissing({1, missing, 3})")
def ismissing(x: Value) -> Value:
    """Whether a value is `missing`, element by element."""
    if isinstance(x, Table):
        raise Error("`ismissing` takes a value or a list, not a table", "test one column: `ismissing(d.x)`")
    missing = lists.missing_rows(lists.as_list(x))
    return missing if lists.is_list(x) else bool(missing[0])


@builtin(
    "lists",
    example='ifelse({1, 5, 3} > 2, "high", "low")',
    shortcuts=[Shortcut(lambda condition, yes, no: yes if condition else no, bool, _PLAIN, _PLAIN)],
)
def ifelse(condition: Value, yes: Value, no: Value) -> Value:
    """`yes` where the condition is true, `no` where it is false, and `missing` where it is missing."""
    count = lists.common_length([condition, yes, no])
    truths = np.ravel(logic.truths(condition))
    if count is None:
        return None if np.isnan(truths[0]) else yes if truths[0] else no
    truths = np.broadcast_to(truths, count)
    chosen = truths == 1
    if lists.holder_of(yes) is lists.holder_of(no) is float:
        numbers = np.where(chosen, *(np.asarray(lists.as_list(each)) for each in (yes, no)))
        return lists.blank(numbers, np.isnan(truths))
    yes_rows, no_rows = np.flatnonzero(chosen), np.flatnonzero(~chosen)
    parts = [lists.take(lists.as_list(yes, count), yes_rows), lists.take(lists.as_list(no, count), no_rows)]
    places = np.empty(count, dtype=np.intp)
    places[yes_rows], places[no_rows] = np.split(np.arange(count), [len(yes_rows)])
    return lists.blank(lists.take(lists.concatenate(parts), places), np.isnan(truths))


def _row_count(x: List | Table) -> int:
    return len(x) if isinstance(x, Table) else lists.length(x)


def _take(x: List | Table, rows: Rows) -> List | Table:
    return x.take(rows) if isinstance(x, Table) else lists.take(x, rows)


def _keys(x: List | Table, by: List | str | None) -> list[List]:
    """The lists to sort by, the one that matters most first."""
    if not isinstance(x, Table):
        if isinstance(by, str):
            raise Error(
                "a list has no columns to sort by", "for the other direction, give `descending = true`"
            )
        by = x if by is None else by
    elif by is None:
        return [x[name] for name in x.columns] or [np.zeros(len(x))]
    elif isinstance(by, str):
        return [x[by]]
    elif kind_of(by) == "text":
        names = lists.elements(by)
        if len(names) != len(x) or all(name in x for name in names):
            return [x[str(name)] for name in names]
    if lists.length(by) != _row_count(x):
        raise Error(
            f"`by` has length {lists.length(by):,}, but what it sorts has length {_row_count(x):,}",
            "give one key for each row",
        )
    return [by]
