"""An entry in the making: the events decided so far, and the fight that they lead to."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from fraylog.domain.dice.formula import Parts
from fraylog.domain.dice.seeds import FaceSource
from fraylog.domain.engine.events import Event
from fraylog.domain.engine.evolve import STEPS
from fraylog.domain.engine.nouns.effect import Bearer
from fraylog.domain.engine.room import EffectRoom
from fraylog.domain.engine.screen import is_sealed
from fraylog.domain.engine.state import GM, NO_PREP, Combatant, Encounter, Fight, Prep, Table
from fraylog.domain.engine.system import AnySystem
from fraylog.domain.refusal import Refusal
from fraylog.domain.sheets.base import BaseOptions, BaseSheet


class Past(Struct, frozen=True):
    """What a correction needs from the log."""

    to: int
    fight: Fight
    """As it was after entry `to`."""
    entries: tuple[tuple[int, tuple[Event, ...]], ...] = ()
    """For an amend: the seq and events of the attack, and of each defense against it."""


class Context(Struct, frozen=True, gc=False):
    """All that a decision takes from outside the state."""

    seq: int
    by: str
    system: AnySystem
    faces: FaceSource
    salt: bytes
    """Random and sealed. New ids come from it, so that an audit can make them again."""
    past: Past | None = None
    prep: Prep = NO_PREP
    roll: Parts | None = None
    """The total of the free roll that the command names, if its sender can see one there."""


class Draft:
    __slots__ = (
        "_actions",
        "_ids",
        "context",
        "effect_room",
        "events",
        "fight",
        "is_gm",
        "system",
        "table",
    )

    def __init__(self, table: Table, fight: Fight, context: Context) -> None:
        self.table = table
        self.fight = fight
        self.context = context
        self.system = context.system
        self.is_gm = context.by == GM
        self.events: list[Event] = []
        self.effect_room = EffectRoom()
        self._ids = self._actions = 0

    def record(self, event: Event) -> None:
        self.events.append(event)
        if step := STEPS.get(type(event)):
            self.fight = step(self.fight, event)

    def new_id(self, kind: str) -> str:
        self._ids += 1
        return kind + sha256(self.context.salt + self._ids.to_bytes(4)).hexdigest()[:12]

    def new_action(self) -> int:
        self._actions += 1
        return self._actions

    def combatant(self, combatant: str, field: str = "combatant") -> Combatant:
        found = self.fight.combatants.get(combatant)
        if found is None or (found.visibility == "hidden" and not self.is_gm):
            raise Refusal("not_found", f"{field}: there is no such combatant")
        return found

    def distinct(self, ids: Sequence[str], field: str) -> list[Combatant]:
        if not ids or len(set(ids)) != len(ids):
            raise Refusal("invalid", f"{field}: name at least one, and each only once")
        return [self.combatant(key, field) for key in ids]

    def one_or_many(self, one: str | None, many: Sequence[str] | None) -> list[Combatant]:
        if one is None and many is None:
            raise Refusal("invalid", "combatant: is required")
        if one is not None and many is not None:
            raise Refusal("invalid", "combatants: cannot go with combatant")
        return self.distinct(many or (), "combatants") if one is None else [self.combatant(one)]

    def controls(self, combatant: Combatant) -> bool:
        return self.is_gm or combatant.seat == self.context.by

    def controlled(self, combatant: str, field: str = "combatant") -> Combatant:
        found = self.combatant(combatant, field)
        if not self.controls(found):
            raise Refusal("forbidden", f"{found.name} is not yours to play")
        return found

    def sheet(self, combatant: Combatant) -> BaseSheet:
        return self.system.sheets.typed(combatant.sheet)

    def bearer(self, combatant: Combatant) -> Bearer[BaseSheet]:
        held = [replace(x, secret=is_sealed(self.fight, x)) for x in combatant.effects]
        return Bearer(combatant.id, self.sheet(combatant), held)

    def options(self) -> BaseOptions:
        return self.system.options.typed(self.fight.options)

    def encounter(self) -> Encounter:
        if self.fight.encounter is None:
            raise Refusal("illegal", "No encounter is under way")
        return self.fight.encounter
