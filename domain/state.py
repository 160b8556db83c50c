"""A table and its fight at one moment. It is immutable, so a past state is cheap to keep.

The players' state has the same shape as the GM's, with None where the screen withholds something.
"""

from typing import Literal

from msgspec import Struct

from fraylog.domain.dice.cup import Given
from fraylog.domain.rules.exchange import Threat
from fraylog.domain.rules.reading import Values
from fraylog.domain.rules.sheet import Side, Visibility

GM = "gm"
"""The GM's seat id."""

Wounds = Literal["unhurt", "hurt", "bloodied", "down"]


def wounds_of(health: int, maximum: int) -> Wounds:
    if health == 0:
        return "down"
    if health == maximum:
        return "unhurt"
    return "bloodied" if health * 2 <= maximum else "hurt"


class Until(Struct, frozen=True, gc=False):
    combatant: str
    at: Literal["start", "end"]
    turns: int
    """How many turns of theirs are still to start."""


class Condition(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    until: Until | None = None


class Combatant(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    name: str
    side: Side
    visibility: Visibility
    wounds: Wounds
    conditions: tuple[Condition, ...] = ()
    seat: str | None = None
    sheet: Values | None = None
    health: int | None = None
    block_points: int | None = None
    reactions_used: int = 0


class Place(Struct, frozen=True, omit_defaults=True, gc=False):
    """A combatant's place in the order."""

    combatant: str
    total: int | None = None
    modifier: int = 0
    moved: bool = False
    """The GM put it here, so its total says nothing about its neighbours'."""
    joined: int = 0
    """The round in which it joined, if the encounter was under way."""
    first_round: int = 0
    vacant: bool = False
    """It has left. The place stays for as long as conditions are timed by it."""
    hidden: bool = False
    """It was hidden when it left the table."""


class Encounter(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int
    round: int
    acting: str | None = None
    turn: str | None = None


class Prompt(Struct, frozen=True, omit_defaults=True, gc=False):
    """An attack that waits for its defense. It holds all that it needs of the attacker."""

    id: str
    seq: int
    attacker: str
    attacker_name: str
    attacker_open: bool
    target: str
    choices: tuple[str, ...]
    threat: Threat
    faces: tuple[Given, ...] = ()


class Fight(Struct, frozen=True, gc=False):
    """Everything that an undo can take back."""

    options: Values
    combatants: dict[str, Combatant]
    """In the order in which they were added."""
    prompts: dict[str, Prompt]
    encounter: Encounter | None = None
    encounters: int = 0
    order: tuple[Place, ...] = ()
    acted: frozenset[str] = frozenset()
    """Who has had, or lost, a turn this round."""

    def place_of(self, combatant: str) -> Place | None:
        for place in self.order:
            if place.combatant == combatant and not place.vacant:
                return place
        return None


class Table(Struct, frozen=True, gc=False):
    """Everything that no undo touches."""

    id: str
    name: str
    rules: str
    seats: dict[str, str]
    """Each player's seat id and name."""
    unsealed: int = 0


NO_TABLE = Table("", "", "", {})
NO_FIGHT = Fight({}, {}, {})
