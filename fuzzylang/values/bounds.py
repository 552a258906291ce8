"""The allowed range of a numeric parameter, for use in `Annotated`."""

from typing import NamedTuple


class Bounds(NamedTuple):
    at_least: float | None = None
    at_most: float | None = None
    above: float | None = None
    below: float | None = None

    def admit(self, number: float) -> bool:
        return (
            (self.at_least is None or number >= self.at_least)
            and (self.at_most is None or number <= self.at_most)
            and (self.above is None or number > self.above)
            and (self.below is None or number < self.below)
        )

    def __str__(self) -> str:
        stated = {
            "at least": self.at_least,
            "above": self.above,
            "at most": self.at_most,
            "below": self.below,
        }
        return " and ".join(f"{words} {bound:,.15g}" for words, bound in stated.items() if bound is not None)
