"""The t-norms, and the one that is in force.

All but `min` and `drastic` have an additive generator g, with T(a, b) = α where g(a) + g(b) = g(α). So the
curve T(a, b) = α is traced by giving one operand a share of the budget g(α), and the other the rest.
"""

import math
import re
from contextvars import ContextVar
from typing import TypeAlias

import numpy as np

from fuzzylang.errors import Error, choices_hint
from fuzzylang.values.arrays import Floats

Rational: TypeAlias = tuple[Floats | float, Floats | float, Floats | float, Floats | float]


class TNorm:
    """A t-norm. Two are equal if they are written alike."""

    def __init__(self, name: str, parameter: float | None = None) -> None:
        self.name = name
        self.text = name if parameter is None else f"{name}({repr(float(parameter)).removesuffix('.0')})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TNorm) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, ...]:
        return parse_tnorm, (self.text,)


class Archimedean(TNorm):
    strict = True  # T(a, b) > 0 whenever a and b are, so a result has the support that `min` gives
    fineness = 1  # how much finer than usual a search along the curve must start

    def budget(self, levels: Floats) -> Floats:
        """g(α), in whatever form `level` reads best."""
        raise NotImplementedError

    def level(self, budget: Floats, share: Floats, rest: Floats) -> Floats:
        """The level a with g(a) = share · g(α). `rest` is 1 − share, to full precision."""
        raise NotImplementedError

    def rational_curve(self, levels: Floats) -> Rational | None:
        """p, q, s and t, if T(a, b) = α where b = (p + q·a)/(s + t·a)."""
        return None


class Yager(Archimedean):
    """g(a) = (1 − a)^p."""

    strict = False

    def __init__(self, p: float) -> None:
        _require(p > 0, "p", "yager", "above 0", p)
        super().__init__("yager", p)
        self.p = p

    def budget(self, levels: Floats) -> Floats:
        return 1.0 - levels

    def level(self, budget: Floats, share: Floats, rest: Floats) -> Floats:
        unspent = -np.expm1(np.log1p(rest / share) / -self.p)  # 1 − share^(1/p)
        return (1.0 - budget) + budget * unspent

    def rational_curve(self, levels: Floats) -> Rational | None:
        return (1.0 + levels, -1.0, 1.0, 0.0) if self.p == 1 else None


class Lukasiewicz(Yager):
    def __init__(self) -> None:
        TNorm.__init__(self, "lukasiewicz")
        self.p = 1.0


class Product(Archimedean):
    """g(a) = −log a."""

    def budget(self, levels: Floats) -> Floats:
        return np.log(levels)

    def level(self, budget: Floats, share: Floats, rest: Floats) -> Floats:
        return np.exp(budget * share)

    def rational_curve(self, levels: Floats) -> Rational | None:
        return levels, 0.0, 0.0, 1.0


class Hamacher(Archimedean):
    """g(a) = log(1 + γ (1 − a)/a), which tends to a multiple of (1 − a)/a as γ falls to 0."""

    def __init__(self, g: float) -> None:
        _require(g >= 0, "g", "hamacher", "at least 0", g)
        super().__init__("hamacher", g)
        self._g = g
        self._log_g = math.log(g) if g > 1e-100 else None
        # For a large γ, a level falls from near 1 to near 0 within a share of about 1/log γ.
        self.fineness = 1 + int(math.log1p(g) / 2.5)

    def budget(self, levels: Floats) -> Floats:
        odds = (1.0 - levels) / levels
        return odds if self._log_g is None else np.logaddexp(0.0, self._log_g + np.log(odds))

    def level(self, budget: Floats, share: Floats, rest: Floats) -> Floats:
        spent = budget * share
        odds = spent if self._log_g is None else np.exp(spent - self._log_g) * -np.expm1(-spent)
        return 1.0 / (1.0 + odds)

    def rational_curve(self, levels: Floats) -> Rational | None:
        rest = levels * (1.0 - self._g)
        # For a large γ, the terms cancel.
        return (levels * self._g, rest, -rest, 1.0 + rest) if self._g <= 1000 else None


class Frank(Archimedean):
    """g(a) = −log r, where r = (s^a − 1)/(s − 1)."""

    def __init__(self, s: float) -> None:
        _require(s > 0, "s", "frank", "above 0", s)
        if s == 1:
            raise Error("`s` of `frank` must not be 1", "its limit as s nears 1 is `product`")
        super().__init__("frank", s)
        self._s, self._log_s = s, math.log(s)

    def budget(self, levels: Floats) -> Floats:
        s, log_s = self._s, self._log_s
        # For a small s, r rounds to 1 long before a does, and only 1 − r tells the levels apart.
        short = np.exp(log_s * levels) * (np.expm1(log_s * (1.0 - levels)) / (s - 1))
        directly = np.log(np.abs(np.expm1(log_s * levels))) - math.log(abs(s - 1))
        return np.where(short < 0.5, np.log1p(-short), directly)

    def level(self, budget: Floats, share: Floats, rest: Floats) -> Floats:
        s, log_r = self._s, budget * share
        logged = (
            np.log(np.exp(log_r) * s - np.expm1(log_r)) if s < 0.01 else np.log1p(np.exp(log_r) * (s - 1))
        )
        return np.minimum(np.abs(logged / self._log_s), 1.0)


def _require(fits: bool, parameter: str, name: str, allowed: str, given: float) -> None:
    if not (fits and math.isfinite(given)):
        raise Error(f"`{parameter}` of `{name}` must be {allowed}, not {given:.15g}", f"try `{name}(2)`")


MIN = TNorm("min")
DRASTIC = TNorm("drastic")
PRODUCT = Product("product")
LUKASIEWICZ = Lukasiewicz()
TNORM: ContextVar[TNorm] = ContextVar("tnorm", default=MIN)

_FIXED = {each.name: each for each in (MIN, PRODUCT, LUKASIEWICZ, DRASTIC)}
_FAMILIES = {"yager": (Yager, "p"), "hamacher": (Hamacher, "g"), "frank": (Frank, "s")}


def parse_tnorm(text: str) -> TNorm:
    """The t-norm that is written as "product", "yager(2)" or "yager(p = 2)"."""
    name, bracket, rest = (part.strip() for part in text.partition("("))
    if name in _FIXED:
        if bracket and rest != ")":
            raise Error(f"`{name}` takes no parameter", f"write `{name}`")
        return _FIXED[name]
    if name not in _FAMILIES:
        raise Error(f"there is no t-norm `{name[:40]}`", choices_hint(name, [*_FIXED, *_FAMILIES], "t-norms"))
    family, parameter = _FAMILIES[name]
    match = re.fullmatch(
        rf"(?:{parameter}\s*=\s*)?([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)\s*\)", rest
    )
    if not match:
        raise Error(f"`{name}` needs one number, `{parameter}`", f"write `{name}(2)`")
    return family(float(match[1]))
