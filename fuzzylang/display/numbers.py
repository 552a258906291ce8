"""Numbers as text. `digits` counts significant digits, and None is full precision."""

from fuzzylang.values.arrays import Floats

MOST_DIGITS = 17  # enough to tell any two floats apart


def number(value: float, digits: int | None = None) -> str:
    """Digits before the point are never dropped below 1e15."""
    value = float(value) + 0.0  # -0.0 is 0
    if digits is None or digits >= MOST_DIGITS:
        return _tidy(f"{value!r} ")[:-1]
    text = f"{value:.{digits}g}"
    if "e+" in text and abs(value) < 1e15:
        return f"{value:.0f}"
    if float(text) == value:  # to 16 digits, 9.3 would be 9.300000000000001
        text = min(text, repr(value), key=len)
    return _tidy(f"{text} ")[:-1]


def numbers(values: Floats, digits: int | None = None) -> list[str]:
    if digits is not None:
        return [number(value, digits) for value in values.tolist()]
    return _tidy(" ".join(map(repr, (values + 0.0).tolist())) + " ").split()


def distinct(values: tuple[float, ...], digits: int | None) -> list[str]:
    """Numbers with enough digits that those that differ look different."""
    count = len(set(values))
    while True:
        texts = [number(value, digits) for value in values]
        if digits is None or digits >= MOST_DIGITS or len(set(map(float, texts))) >= count:
            return texts
        digits += 1


def _tidy(spaced: str) -> str:
    """Python's spellings, each followed by a space, as the language's: 3.0 is 3, and 1e-05 is 1e-5."""
    return spaced.replace(".0 ", " ").replace("e+", "e").replace("e-0", "e-")
