"""What happened. Each tag is a stored name and a version, and never changes its meaning.

A public part holds the same events with the secrets left out, so many fields have defaults.
No event has a subclass, so code that every attack passes through tests `type(event) is`, which
is several times as fast as `isinstance` on a struct.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from fraylog.domain.dice.cup import Given
from fraylog.domain.dice.die import Die
from fraylog.domain.rules.exchange import Answer, Hit, Modifiers, Outcome, Reaction, Roll, Strike
from fraylog.domain.rules.reading import Values
from fraylog.domain.state import Condition, Place, Prompt

How = Literal["undo", "rewind", "amend"]


class _Event(Struct, frozen=True, tag_field="event", omit_defaults=True, gc=False):
    pass


# What no undo touches.


class TableCreated(_Event, frozen=True, tag="table_created/1"):
    table: str
    name: str
    rules: str
    options: Values


class SeatTaken(_Event, frozen=True, tag="seat_taken/1"):
    seat: str
    name: str


class SeatRemoved(_Event, frozen=True, tag="seat_removed/1"):
    seat: str


class DiceRekeyed(_Event, frozen=True, tag="dice_rekeyed/1"):
    reason: str


class LogUnsealed(_Event, frozen=True, tag="log_unsealed/1"):
    through: int


class DiceRolled(_Event, frozen=True, tag="dice_rolled/1"):
    notation: str
    dice: tuple[Die, ...]
    total: int
    comment: str | None = None
    secret: bool = False


class WordsDeclared(_Event, frozen=True, tag="words_declared/1"):
    words: str
    combatant: str | None = None
    secret: bool = False


class FightRewound(_Event, frozen=True, tag="fight_rewound/1"):
    """The fight is again as it was after entry `to`. Always the first event of its entry."""

    how: How
    to: int
    note: str | None = None


# Combatants.


class OptionsSet(_Event, frozen=True, tag="options_set/1"):
    options: Values


class CombatantAdded(_Event, frozen=True, tag="combatant_added/1"):
    combatant: str
    sheet: Values | None = None
    seat: str | None = None


class SheetEdited(_Event, frozen=True, tag="sheet_edited/1"):
    combatant: str
    changed: tuple[str, ...]
    sheet: Values | None = None


class CombatantRevealed(_Event, frozen=True, tag="combatant_revealed/1"):
    combatant: str
    visibility: Literal["open", "screened"]


class CombatantAssigned(_Event, frozen=True, tag="combatant_assigned/1"):
    combatant: str
    seat: str | None = None


class CombatantRemoved(_Event, frozen=True, tag="combatant_removed/1"):
    combatant: str


class Adjusted(_Event, frozen=True, tag="adjusted/1"):
    """The changes that were asked for. Their results follow as events of their own."""

    combatant: str
    health: int | None = None
    block_points: int | None = None
    note: str | None = None


class Rested(_Event, frozen=True, tag="rested/1"):
    combatants: tuple[str, ...]


class HealthChanged(_Event, frozen=True, tag="health_changed/1"):
    combatant: str
    health: int


class BlockPointsChanged(_Event, frozen=True, tag="block_points_changed/1"):
    combatant: str
    block_points: int
    reactions_used: int = 0


class ConditionAdded(_Event, frozen=True, tag="condition_added/1"):
    combatant: str
    condition: Condition


class ConditionCounted(_Event, frozen=True, tag="condition_counted/1"):
    combatant: str
    condition: Condition


class ConditionEnded(_Event, frozen=True, tag="condition_ended/1"):
    combatant: str
    condition: Condition


# Encounters and turns.


class EncounterStarted(_Event, frozen=True, tag="encounter_started/1"):
    number: int


class EncounterEnded(_Event, frozen=True, tag="encounter_ended/1"):
    number: int


class InitiativeSet(_Event, frozen=True, tag="initiative_set/1"):
    """Rolled if it has dice, typed if it says so, and otherwise placed by the GM."""

    combatant: str
    total: int | None = None
    dice: tuple[Die, ...] = ()
    modifiers: Modifiers | None = None
    typed: bool = False


class PlaceTaken(_Event, frozen=True, tag="place_taken/1"):
    place: Place
    index: int
    """Among the other places."""


class PlaceLeft(_Event, frozen=True, tag="place_left/1"):
    combatant: str


class RoundStarted(_Event, frozen=True, tag="round_started/1"):
    round: int


class TurnStarted(_Event, frozen=True, tag="turn_started/1"):
    combatant: str
    turn: str


class TurnEnded(_Event, frozen=True, tag="turn_ended/1"):
    combatant: str


class TurnLost(_Event, frozen=True, tag="turn_lost/1"):
    combatant: str


# An exchange starts with one of the two declarations, and ends with AttackResolved.


class AttackDeclared(_Event, frozen=True, tag="attack_declared/1"):
    attacker: str
    target: str
    strike: Strike | None = None
    note: str | None = None
    off_turn: bool = False
    amends: int | None = None


class DefenseDeclared(_Event, frozen=True, tag="defense_declared/1"):
    prompt: str
    attacker: str
    target: str
    answer: Answer
    note: str | None = None


class D20Rolled(_Event, frozen=True, tag="d20_rolled/1"):
    roll: Roll


class Reacted(_Event, frozen=True, tag="reacted/1"):
    reaction: Reaction


class DamageRolled(_Event, frozen=True, tag="damage_rolled/1"):
    hit: Hit
    stopped: bool = False


class FacesSetAside(_Event, frozen=True, tag="faces_set_aside/1"):
    """Not called for. An amended attack may yet need them."""

    faces: tuple[Given, ...]


class AttackResolved(_Event, frozen=True, tag="attack_resolved/1"):
    outcome: Outcome | Literal["pending"]
    damage: int = 0
    double_hit: bool = False
    prompt: str | None = None


class PromptOpened(_Event, frozen=True, tag="prompt_opened/1"):
    prompt: Prompt


class ChoicesChanged(_Event, frozen=True, tag="choices_changed/1"):
    prompt: str
    choices: tuple[str, ...]


class PromptDropped(_Event, frozen=True, tag="prompt_dropped/1"):
    prompt: str
    target: str


LastingEvent = (
    TableCreated
    | SeatTaken
    | SeatRemoved
    | DiceRekeyed
    | LogUnsealed
    | DiceRolled
    | WordsDeclared
    | FightRewound
)
Event = (
    LastingEvent
    | OptionsSet
    | CombatantAdded
    | SheetEdited
    | CombatantRevealed
    | CombatantAssigned
    | CombatantRemoved
    | Adjusted
    | Rested
    | HealthChanged
    | BlockPointsChanged
    | ConditionAdded
    | ConditionCounted
    | ConditionEnded
    | EncounterStarted
    | EncounterEnded
    | InitiativeSet
    | PlaceTaken
    | PlaceLeft
    | RoundStarted
    | TurnStarted
    | TurnEnded
    | TurnLost
    | AttackDeclared
    | DefenseDeclared
    | D20Rolled
    | Reacted
    | DamageRolled
    | FacesSetAside
    | AttackResolved
    | PromptOpened
    | ChoicesChanged
    | PromptDropped
)


_DICE: dict[type[Event], Callable[[Event], tuple[Die, ...]]] = {
    D20Rolled: attrgetter("roll.dice"),
    DamageRolled: attrgetter("hit.dice"),
    Reacted: attrgetter("reaction.dice"),
    DiceRolled: attrgetter("dice"),
    InitiativeSet: attrgetter("dice"),
}


def dice_of(event: Event) -> tuple[Die, ...]:
    """An entry's events hold each of its dice once, and those of one label in rolling order."""
    dice = _DICE.get(type(event))
    return dice(event) if dice else ()
