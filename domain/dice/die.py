"""One die as it fell, and what the rules need in order to roll one."""

from typing import Protocol

from msgspec import Struct

FUDGE = 0
"""Stands for the sides of a Fudge die, which shows -1, 0 or 1, when asking for a roll."""


class Die(Struct, frozen=True, omit_defaults=True, gc=False):
    label: str
    sides: int
    face: int
    typed: bool
    sealed: bool = False
    """Players may not see it, so if the server rolled it, it used the sealed series."""
    fudge: bool = False
    dropped: bool = False
    carried: int | None = None
    """The seq of the entry that an amended attack took this face from."""


class Roller(Protocol):
    def roll(self, label: str, sides: int) -> Die: ...


def fits(face: int, sides: int) -> bool:
    return -1 <= face <= 1 if sides == FUDGE else 1 <= face <= sides
