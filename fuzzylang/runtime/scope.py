"""Scopes, which turn names into slots when a program is compiled, and frames, which hold the values."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from fuzzylang.values.drafts import settled
from fuzzylang.values.function import Function

UNSET: Any = object()

Frame: TypeAlias = list[Any]  # the frame around it, and then a value, a draft or UNSET for each slot
Code: TypeAlias = Callable[[Frame], Any]
Places: TypeAlias = list[int]  # a name's slot in each frame from the innermost outward; 0 where it has none


class Scope:
    """The names of a function or a script. The outermost scope has a slot for any name that is asked for."""

    def __init__(self, names: Iterable[str] = (), parent: "Scope | None" = None) -> None:
        self.parent = parent
        self.slots = {name: slot for slot, name in enumerate(dict.fromkeys(names), start=1)}
        self.size = len(self.slots) + 1
        self.roles: dict[str, str] = {}  # the names that are loop variables or parameters at this point

    def slot(self, name: str) -> int:
        if name not in self.slots and self.parent is None:
            self.slots[name] = self.new_slot()
        return self.slots.get(name, 0)

    def places(self, name: str) -> Places:
        return [self.slot(name), *(self.parent.places(name) if self.parent else [])]

    def role(self, name: str) -> str | None:
        return self.roles.get(name) if name in self.slots or not self.parent else self.parent.role(name)

    @contextmanager
    def loop_variable(self, name: str, private: bool = False) -> Iterator[int]:
        """The slot of a loop's variable, while its body is compiled. A private one ends with the loop."""
        outer_slot, outer_roles = self.slot(name), self.roles
        self.roles = {**outer_roles, name: "loop variable"}
        if private:
            self.slots[name] = self.new_slot()
        try:
            yield self.slots[name]
        finally:
            self.roles, self.slots[name] = outer_roles, outer_slot
            if not outer_slot:
                del self.slots[name]

    def frame(self, outer: Frame | None = None) -> Frame:
        return [outer] + [UNSET] * (self.size - 1)

    def new_frames(self) -> Frame:
        """An empty frame, inside an empty one for each scope around it."""
        return self.frame(self.parent.new_frames() if self.parent else None)

    def grow(self, frame: Frame) -> None:
        """Give a frame the slots that this scope has gained since it was made."""
        frame.extend([UNSET] * (self.size - len(frame)))

    def variables(self, frame: Frame) -> dict[str, Any]:
        """Every name that has a value here."""
        outer = self.parent.variables(frame[0]) if self.parent else {}
        own = {name: frame[slot] for name, slot in self.slots.items() if slot < len(frame)}
        return outer | {name: settled(value) for name, value in own.items() if value is not UNSET}

    def new_slot(self) -> int:
        self.size += 1
        return self.size - 1


def constant(value: Any) -> Code:
    return lambda _: value


def find(frame: Frame, places: Places) -> Any:
    """The innermost value of a name, or UNSET. It is never a draft."""
    for slot in places:
        if slot and frame[slot] is not UNSET:
            frame[slot] = value = settled(frame[slot])
            return value
        frame = frame[0]
    return UNSET


def find_function(frame: Frame, places: Places) -> Any:
    """Like `find`, but passing over values that are not functions, so that `width = 3` spares `width(x)`."""
    for slot in places:
        if slot and (value := frame[slot]) is not UNSET and isinstance(value, Function):
            return value
        frame = frame[0]
    return UNSET
