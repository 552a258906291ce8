"""The source text and the limits that a caller gives, checked."""

from numbers import Real

from fuzzylang.control import Limits
from fuzzylang.errors import Error, Source


def source_of(text: str, name: str = "<input>") -> Source:
    if not isinstance(text, str):
        raise Error(f"source must be text, not a Python `{type(text).__name__}`", "read or decode it first")
    return Source(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), name)


def checked_limits(limits: Limits | None) -> Limits:
    if limits is None:
        return Limits()
    if not isinstance(limits, Limits):
        raise Error("`limits` must be a `fz.Limits`", "write `limits=fz.Limits(seconds=5)`")
    for name, bound in limits._asdict().items():
        if bound is not None and not (isinstance(bound, Real) and float(bound) >= 0):
            raise Error(f"the limit `{name}` must be a number from 0 up", "give None to lift it")
    return limits
