"""The fold: a state and an event give the next. Events hold outcomes, so no rule runs here."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from fraylog.domain import events as e
from fraylog.domain.state import Combatant, Condition, Encounter, Fight, Table, wounds_of
from fraylog.domain.typed import match_key

E = TypeVar("E", bound=e.Event)
Step = Callable[[Fight, E], Fight]

_STEPS: dict[type[e.Event], Step[Any]] = {}


def evolve(fight: Fight, event: e.Event) -> Fight:
    step = _STEPS.get(type(event))
    return step(fight, event) if step else fight


def evolve_table(table: Table, event: e.Event) -> Table:
    match event:
        case e.TableCreated():
            return Table(event.table, event.name, event.rules, {})
        case e.SeatTaken():
            return replace(table, seats={**table.seats, event.seat: event.name})
        case e.SeatRemoved():
            return replace(table, seats=_without(table.seats, event.seat))
        case e.LogUnsealed():
            return replace(table, unsealed=max(table.unsealed, event.through))
    return table


def _on(*kinds: type[e.Event]) -> Callable[[Step[E]], Step[E]]:
    def register(step: Step[E]) -> Step[E]:
        _STEPS.update(dict.fromkeys(kinds, step))
        return step

    return register


V = TypeVar("V")


def _without(by_id: dict[str, V], key: str) -> dict[str, V]:
    return {other: value for other, value in by_id.items() if other != key}


def _put(fight: Fight, combatant: Combatant) -> Fight:
    return replace(fight, combatants={**fight.combatants, combatant.id: combatant})


def _change(fight: Fight, combatant: str, **changes: Any) -> Fight:
    return _put(fight, replace(fight.combatants[combatant], **changes))


def _in_encounter(fight: Fight, **changes: Any) -> Fight:
    assert fight.encounter is not None
    return replace(fight, encounter=replace(fight.encounter, **changes))


@_on(e.TableCreated, e.OptionsSet)
def _options(fight: Fight, event: e.TableCreated | e.OptionsSet) -> Fight:
    return replace(fight, options=event.options)


@_on(e.CombatantAdded)
def _added(fight: Fight, event: e.CombatantAdded) -> Fight:
    sheet = event.sheet
    assert sheet is not None
    newcomer = Combatant(
        event.combatant,
        sheet["name"],
        sheet["side"],
        sheet["visibility"],
        "unhurt",
        seat=event.seat,
        sheet=sheet,
        health=sheet["health"],
        block_points=sheet.get("block_points"),
    )
    return _put(fight, newcomer)


@_on(e.SheetEdited)
def _edited(fight: Fight, event: e.SheetEdited) -> Fight:
    sheet = event.sheet
    assert sheet is not None
    shown = {field: sheet[field] for field in ("name", "side", "visibility")}
    return _change(fight, event.combatant, sheet=sheet, **shown)


@_on(e.CombatantRevealed)
def _revealed(fight: Fight, event: e.CombatantRevealed) -> Fight:
    sheet = {**(fight.combatants[event.combatant].sheet or {}), "visibility": event.visibility}
    return _change(fight, event.combatant, sheet=sheet, visibility=event.visibility)


@_on(e.CombatantAssigned)
def _assigned(fight: Fight, event: e.CombatantAssigned) -> Fight:
    return _change(fight, event.combatant, seat=event.seat)


@_on(e.CombatantRemoved)
def _removed(fight: Fight, event: e.CombatantRemoved) -> Fight:
    hidden = fight.combatants[event.combatant].visibility == "hidden"
    order = tuple(
        replace(place, vacant=True, hidden=hidden) if place.combatant == event.combatant else place
        for place in fight.order
    )
    return replace(fight, combatants=_without(fight.combatants, event.combatant), order=order)


@_on(e.HealthChanged)
def _health(fight: Fight, event: e.HealthChanged) -> Fight:
    combatant = fight.combatants[event.combatant]
    assert combatant.sheet is not None
    wounds = wounds_of(event.health, combatant.sheet["health"])
    return _put(fight, replace(combatant, health=event.health, wounds=wounds))


@_on(e.BlockPointsChanged)
def _block_points(fight: Fight, event: e.BlockPointsChanged) -> Fight:
    return _change(
        fight, event.combatant, block_points=event.block_points, reactions_used=event.reactions_used
    )


def _other_conditions(combatant: Combatant, condition: Condition) -> tuple[Condition, ...]:
    name = match_key(condition.name)
    return tuple(held for held in combatant.conditions if match_key(held.name) != name)


@_on(e.ConditionAdded)
def _condition_added(fight: Fight, event: e.ConditionAdded) -> Fight:
    others = _other_conditions(fight.combatants[event.combatant], event.condition)
    return _change(fight, event.combatant, conditions=(*others, event.condition))


@_on(e.ConditionCounted)
def _condition_counted(fight: Fight, event: e.ConditionCounted) -> Fight:
    held = fight.combatants[event.combatant].conditions
    counted = tuple(event.condition if c.name == event.condition.name else c for c in held)
    return _change(fight, event.combatant, conditions=counted)


@_on(e.ConditionEnded)
def _condition_ended(fight: Fight, event: e.ConditionEnded) -> Fight:
    others = _other_conditions(fight.combatants[event.combatant], event.condition)
    return _change(fight, event.combatant, conditions=others)


@_on(e.EncounterStarted)
def _encounter_started(fight: Fight, event: e.EncounterStarted) -> Fight:
    return replace(fight, encounter=Encounter(event.number, round=0), encounters=event.number)


@_on(e.EncounterEnded)
def _encounter_ended(fight: Fight, event: e.EncounterEnded) -> Fight:
    rested = {
        key: replace(combatant, reactions_used=0) if combatant.reactions_used else combatant
        for key, combatant in fight.combatants.items()
    }
    return replace(fight, encounter=None, order=(), acted=frozenset(), combatants=rested)


@_on(e.PlaceTaken)
def _place_taken(fight: Fight, event: e.PlaceTaken) -> Fight:
    order = [place for place in fight.order if place.combatant != event.place.combatant]
    order.insert(event.index, event.place)
    return replace(fight, order=tuple(order))


@_on(e.PlaceLeft)
def _place_left(fight: Fight, event: e.PlaceLeft) -> Fight:
    order = tuple(
        replace(place, vacant=True) if place.combatant == event.combatant else place
        for place in fight.order
    )
    return replace(fight, order=order)


@_on(e.RoundStarted)
def _round_started(fight: Fight, event: e.RoundStarted) -> Fight:
    order = fight.order
    if any(place.vacant for place in order):
        held = [c for combatant in fight.combatants.values() for c in combatant.conditions]
        timers = {condition.until.combatant for condition in held if condition.until}
        order = tuple(place for place in order if not place.vacant or place.combatant in timers)
    return replace(_in_encounter(fight, round=event.round), order=order, acted=frozenset())


@_on(e.TurnStarted)
def _turn_started(fight: Fight, event: e.TurnStarted) -> Fight:
    if fight.combatants[event.combatant].reactions_used:
        fight = _change(fight, event.combatant, reactions_used=0)
    fight = _in_encounter(fight, acting=event.combatant, turn=event.turn)
    return replace(fight, acted=fight.acted | {event.combatant})


@_on(e.TurnEnded)
def _turn_ended(fight: Fight, event: e.TurnEnded) -> Fight:
    return _in_encounter(fight, acting=None, turn=None)


@_on(e.TurnLost)
def _turn_lost(fight: Fight, event: e.TurnLost) -> Fight:
    return replace(fight, acted=fight.acted | {event.combatant})


@_on(e.PromptOpened)
def _prompt_opened(fight: Fight, event: e.PromptOpened) -> Fight:
    return replace(fight, prompts={**fight.prompts, event.prompt.id: event.prompt})


@_on(e.ChoicesChanged)
def _choices_changed(fight: Fight, event: e.ChoicesChanged) -> Fight:
    prompt = replace(fight.prompts[event.prompt], choices=event.choices)
    return replace(fight, prompts={**fight.prompts, prompt.id: prompt})


@_on(e.DefenseDeclared, e.PromptDropped)
def _prompt_closed(fight: Fight, event: e.DefenseDeclared | e.PromptDropped) -> Fight:
    return replace(fight, prompts=_without(fight.prompts, event.prompt))
