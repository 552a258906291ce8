"""Uncertain values from Python's numbers and arrays."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Never

from fuzzylang.control import TRUSTED_LIMITS, setting
from fuzzylang.embedding.inputs import source_of
from fuzzylang.errors import Error
from fuzzylang.library.registry import REGISTRY
from fuzzylang.runtime.guard import guarded
from fuzzylang.runtime.host import Host
from fuzzylang.values.conversion import from_python

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def interval(lo: "ArrayLike", hi: "ArrayLike") -> Any:
    """The interval from `lo` to `hi`, or a list of them."""
    return _built("interval", lo, hi)


def grey(lo: "ArrayLike", hi: "ArrayLike") -> Any:
    """One unknown true value between two bounds, or a list of them."""
    return _built("grey", lo, hi)


def tri(lo: "ArrayLike", peak: "ArrayLike", hi: "ArrayLike") -> Any:
    """A triangular fuzzy number, by its corners."""
    return _built("tri", lo, peak, hi)


def trap(lo: "ArrayLike", core_lo: "ArrayLike", core_hi: "ArrayLike", hi: "ArrayLike") -> Any:
    """A trapezoidal fuzzy number, by its corners."""
    return _built("trap", lo, core_lo, core_hi, hi)


def fuzzy(
    center: "ArrayLike",
    spread: "ArrayLike | None" = None,
    *unnamed: Never,
    left: "ArrayLike | None" = None,
    right: "ArrayLike | None" = None,
    shape: str | Sequence[str] = "linear",
) -> Any:
    """A fuzzy number with one `spread`, or with `left` and `right` ones."""
    return _built("fuzzy", center, *_sides("", spread, left, right, unnamed), shape=shape)


def ifn(
    center: "ArrayLike",
    spread: "ArrayLike | None" = None,
    nu_spread: "ArrayLike | None" = None,
    *unnamed: Never,
    left: "ArrayLike | None" = None,
    right: "ArrayLike | None" = None,
    nu_left: "ArrayLike | None" = None,
    nu_right: "ArrayLike | None" = None,
    shape: str | Sequence[str] = "linear",
) -> Any:
    """An intuitionistic fuzzy number. The `nu_` spreads are those of non-membership."""
    spreads = *_sides("", spread, left, right, unnamed), *_sides("nu_", nu_spread, nu_left, nu_right)
    return _built("ifn", center, *spreads, shape=shape)


def tnorm(name: str) -> AbstractContextManager[None]:
    """Compute under this t-norm, such as "drastic" or "yager(2)", for the length of a `with` block."""
    from fuzzylang.values.tnorms import TNORM, parse_tnorm

    return setting(TNORM, parse_tnorm(source_of(name).text))


def _sides(prefix: str, both: Any, left: Any, right: Any, unnamed: Any = ()) -> tuple[Any, Any]:
    if unnamed:
        raise Error("two-sided spreads are keywords", "write `fz.fuzzy(5, left=1, right=2)`")
    if both is not None and left is None and right is None:
        return both, both
    if both is None and left is not None and right is not None:
        return left, right
    raise Error(f"give either `{prefix}spread`, or both `{prefix}left` and `{prefix}right`")


def _built(name: str, *parts: Any, **named: Any) -> Any:
    def build() -> Any:
        options = {key: from_python(value) for key, value in named.items()}
        return REGISTRY.builtins[name](*map(from_python, parts), **options)

    return guarded(build, TRUSTED_LIMITS, Host())
