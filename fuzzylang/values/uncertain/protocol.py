"""What lets Python code use uncertain values and degrees with its own operators, and with NumPy's."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from fuzzylang.errors import Error
from fuzzylang.values import lists
from fuzzylang.values.arrays import ArrayValue

_COMPARISONS = {
    "equal": "==",
    "not_equal": "!=",
    "less": "<",
    "less_equal": "<=",
    "greater": ">",
    "greater_equal": ">=",
}


def _evaluate(name: str, *operands: Any) -> Any:
    """What the language gives for the ufunc of this name."""
    # These modules import the classes that this one is the base of.
    from fuzzylang.values import arithmetic, logic, order
    from fuzzylang.values.conversion import from_python

    values = [each if isinstance(each, ArrayValue) else from_python(each) for each in operands]
    if name in _COMPARISONS:
        return order.compare(_COMPARISONS[name], *values)
    if name in logic.UFUNCS:
        return logic.UFUNCS[name](*values)
    if name not in arithmetic.UFUNCS:
        raise Error(
            f"`numpy.{name}` is not defined for uncertain values",
            "apply it to numbers, such as `x.lo` and `x.hi`",
        )
    return arithmetic.UFUNCS[name](*values)


def _method(name: str) -> Callable[..., Any]:
    return lambda *operands: _evaluate(name, *operands)


def _both_ways(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    return _method(name), lambda self, other: _evaluate(name, other, self)


def _equality(name: str) -> Callable[..., Any]:
    def test(self: ArrayValue, other: Any) -> Any:
        numeric = isinstance(other, ArrayValue | int | float | list | tuple) or hasattr(other, "__array__")
        return _evaluate(name, self, other) if numeric else NotImplemented

    return test


class PythonValue(ArrayValue):
    """Operators act as in the language. A list is also a sequence, counted from 0."""

    __slots__ = ()
    __pandas_priority__ = 5000  # above a data frame's, so that `series * x` is left to us

    __add__, __radd__ = _both_ways("add")
    __sub__, __rsub__ = _both_ways("subtract")
    __mul__, __rmul__ = _both_ways("multiply")
    __truediv__, __rtruediv__ = _both_ways("divide")
    __pow__, __rpow__ = _both_ways("power")
    __and__, __rand__ = _both_ways("bitwise_and")
    __or__, __ror__ = _both_ways("bitwise_or")
    __neg__, __pos__ = _method("negative"), _method("positive")
    __abs__, __invert__ = _method("absolute"), _method("invert")
    __lt__, __le__ = _method("less"), _method("less_equal")
    __gt__, __ge__ = _method("greater"), _method("greater_equal")
    __eq__, __ne__ = _equality("equal"), _equality("not_equal")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> Any:
        if any(options.get(name) is not None for name in options.keys() - {"axis"}):
            raise Error(
                f"`numpy.{ufunc.__name__}` takes no options with uncertain values",
                "an array cannot hold them, so write `a = a + x` in place of `a += x`",
            )
        return _evaluate(ufunc.__name__ if method == "__call__" else f"{ufunc.__name__}.{method}", *operands)

    def __bool__(self) -> bool:
        from fuzzylang.values.logic import condition

        return condition(self)

    def __len__(self) -> int:
        if not self.dimensions:
            raise TypeError("a single value has no length")
        return self.dimensions[0]

    def __iter__(self) -> Iterator[Any]:
        return (lists.element(self, index) for index in range(len(self)))

    def __getitem__(self, rows: Any) -> Any:
        count = len(self)
        if isinstance(rows, int | np.integer):
            return lists.element(self, range(count)[operator.index(rows)])
        if isinstance(rows, PythonValue):
            from fuzzylang.values.logic import truths

            rows = truths(rows) == 1
        return self.take(rows if isinstance(rows, slice) else np.arange(count)[rows].reshape(-1))
