"""The words that every system shares for one attack on one target.

A field that may be None is one that the screen can withhold, or that a system does not use.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from fraylog.domain.dice.die import Die, Roller
from fraylog.domain.dice.notation import parse

Outcome = Literal["hit", "miss", "dodged", "blocked"]
Amount = int | str
"""A number, or dice notation."""


class Modifier(Struct, frozen=True, gc=False):
    name: str
    value: int


Modifiers = tuple[Modifier, ...]


def total_of(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.value
    return total


def itemise(*parts: tuple[str, int]) -> Modifiers:
    """Those of the named values that make a difference."""
    modifiers: Modifiers = ()
    for name, value in parts:
        if value:
            modifiers += (Modifier(name, value),)
    return modifiers


def dice_in(amount: Amount) -> list[int]:
    return [] if isinstance(amount, int) else parse(amount).sides()


class Strike(Struct, frozen=True, omit_defaults=True, gc=False):
    """What an attacker declares, besides whom they attack."""

    weapon: str | None = None
    spell: str | None = None
    second_weapon: str | None = None
    agile: bool = False
    distance: int | None = None
    ability: str | None = None
    bonus: int = 0


class Answer(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a defender declares."""

    choice: str
    hit: int | None = None
    bonus: int = 0


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """One d20, its sum, and the number that it had to meet."""

    by: Literal["attacker", "defender"]
    dice: tuple[Die, ...]
    against_name: str
    weapon: str | None = None
    modifiers: Modifiers | None = None
    total: int | None = None
    against: int | None = None
    against_modifiers: Modifiers | None = None
    hit_strength: int | None = None
    rule: str | None = None
    """Never stored: the feed adds it."""


class Blow(Struct, frozen=True, omit_defaults=True, gc=False):
    """A blow on its way, which the defense may yet stop."""

    hit: int
    """0 for the first weapon, 1 for the second."""
    weapon: str | None = None
    hit_strength: int | None = None
    damage: tuple[Amount, ...] = ()
    """By Hit Strength, where the system has one."""
    modifiers: Modifiers = ()


class Threat(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack as it stands before the defender answers. With no blows, it missed."""

    rolls: tuple[Roll, ...] = ()
    blows: tuple[Blow, ...] = ()
    double_hit: bool = False
    defense: str | None = None
    """The defense to roll, where the defender makes the roll."""
    score: Modifiers | None = None
    """What that roll must reach."""


class Reaction(Struct, frozen=True, omit_defaults=True, gc=False):
    choice: str
    hit: int
    dice: tuple[Die, ...] = ()
    modifiers: Modifiers | None = None


class Hit(Struct, frozen=True, omit_defaults=True, gc=False):
    damage: int
    weapon: str | None = None
    hit_strength: int | None = None
    dice: tuple[Die, ...] = ()
    modifiers: Modifiers | None = None


def roll_hit(
    blow: Blow, amount: Amount, roller: Roller, strength: int | None = None, lowered: int = 0
) -> Hit:
    """Roll a blow's damage, which is never below 0."""
    dice: tuple[Die, ...] = ()
    if isinstance(amount, int):
        rolled = flat = amount
    else:
        rolled, dice = parse(amount).roll(roller, "damage")
        # Whatever the formula adds to its dice, so that faces and modifiers make up the sum.
        flat = rolled - sum([die.face for die in dice if not die.dropped])
    damage = max(0, rolled + total_of(blow.modifiers) - lowered)
    return Hit(damage, blow.weapon, strength, dice, itemise(("Base damage", flat)) + blow.modifiers)


class Result(Struct, frozen=True, gc=False):
    outcome: Outcome
    roll: Roll | None = None
    """The defense roll, if there was one."""
    reaction: Reaction | None = None
    """A reaction costs the defender a Block Point."""
    damage: tuple[tuple[Hit, bool], ...] = ()
    """Each blow whose damage was rolled, in order, and whether it was wholly stopped."""


class Defender(Struct, frozen=True, gc=False):
    """How the target stands at this moment, beyond what its sheet says."""

    down: bool
    conditions: frozenset[str]
    """Their names, in lower case."""
    block_points: int
    reactions_used: int | None
    """None where there are no turns to count them by."""
