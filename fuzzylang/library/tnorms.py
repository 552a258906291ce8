"""The t-norms, under the names that `under` and `tnorm` take."""

from collections.abc import Callable
from typing import Annotated

from fuzzylang.library.declaration import Declaration
from fuzzylang.values import tnorms
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.tnorms import TNorm


def minimum() -> TNorm:
    """T(a, b) = min(a, b): the default, and the widest results. Spreads add up in a sum."""
    return tnorms.MIN


def product() -> TNorm:
    """T(a, b) = ab. Results have the support that `min` gives, and narrower cuts above it."""
    return tnorms.PRODUCT


def lukasiewicz() -> TNorm:
    """T(a, b) = max(0, a + b − 1). A sum of triangles takes the larger spread on each side."""
    return tnorms.LUKASIEWICZ


def drastic() -> TNorm:
    """T(a, b) = min(a, b) if either is 1, and else 0: the weakest t-norm, and the narrowest results.

    Sums and products keep their shape, and a sum takes the larger spread on each side.
    """
    return tnorms.DRASTIC


def yager(p: Annotated[float, Bounds(above=0)]) -> TNorm:
    """T(a, b) = max(0, 1 − ((1 − a)^p + (1 − b)^p)^(1/p)), for p > 0.

    It goes from `drastic` near p = 0, through `lukasiewicz` at 1, toward `min`. At p = 2, the spreads of
    triangles add as independent errors do: by the root of the sum of their squares.
    """
    return tnorms.Yager(p)


def hamacher(g: Annotated[float, Bounds(at_least=0)]) -> TNorm:
    """T(a, b) = ab/(g + (1 − g)(a + b − ab)), for g ≥ 0. It is `product` at g = 1, and narrows as g grows."""
    return tnorms.Hamacher(g)


def frank(s: Annotated[float, Bounds(above=0)]) -> TNorm:
    """T(a, b) = log_s(1 + (s^a − 1)(s^b − 1)/(s − 1)), for s > 0 but not 1.

    It goes from `min` near s = 0, through `product` near 1, toward `lukasiewicz`.
    """
    return tnorms.Frank(s)


def _declare(name: str, function: Callable[..., TNorm], parameter: str = "") -> Declaration:
    return Declaration(name, function, f"cut(tri(1, 2, 3) + tri(2, 4, 7) under {name}{parameter}, 0.5)")


TNORMS: dict[str, Declaration] = {
    declared.name: declared
    for declared in (
        _declare("min", minimum),
        _declare("product", product),
        _declare("lukasiewicz", lukasiewicz),
        _declare("drastic", drastic),
        _declare("yager", yager, "(2)"),
        _declare("hamacher", hamacher, "(0)"),
        _declare("frank", frank, "(10)"),
    )
}
