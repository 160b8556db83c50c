"""Starting an encounter, and each combatant's place in its order."""

from collections.abc import Sequence

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain.decide import turns
from fraylog.domain.decide.draft import Draft
from fraylog.domain.dice.cup import Cup, Hand
from fraylog.domain.refusal import Refusal
from fraylog.domain.rules.exchange import total_of
from fraylog.domain.screen import dice_shown
from fraylog.domain.state import Combatant, Fight, Place


def start_encounter(draft: Draft, command: c.StartEncounter) -> None:
    if draft.fight.encounter:
        raise Refusal("illegal", "An encounter is under way: end it first")
    chosen = draft.fight.combatants if command.combatants is None else command.combatants
    taking_part = {draft.combatant(combatant, "combatants").id for combatant in chosen}
    typed = command.initiative or {}
    for key in typed:
        if draft.combatant(key, "initiative").id not in taking_part:
            name = draft.combatant(key).name
            raise Refusal("invalid", f"initiative: {name} is not among the combatants")
    draft.record(e.EncounterStarted(draft.fight.encounters + 1))
    for combatant in draft.fight.combatants:
        if combatant in taking_part:
            take_place(draft, combatant, typed.get(combatant))
    draft.record(e.RoundStarted(1))


def set_initiative(draft: Draft, command: c.SetInitiative) -> None:
    combatant = draft.controlled(command.combatant)
    if not draft.is_gm:
        if command.leave or command.before is not None:
            raise Refusal("forbidden", "Only the GM may reorder, or take someone out of the order")
        if command.value is not None:
            draft.check_may_type()
        elif draft.fight.place_of(combatant.id):
            raise Refusal("forbidden", "Only the GM may roll initiative a second time")
    draft.encounter()
    if command.leave:
        if command.value is not None or command.before is not None:
            raise Refusal("invalid", "leave: cannot go with value or before")
        _check_in_order(draft, combatant)
        turns.end_if_acting(draft, combatant.id)
        draft.record(e.PlaceLeft(combatant.id))
        return
    if command.before is not None:
        if command.before == combatant.id:
            raise Refusal("invalid", "before: name another combatant")
        _check_in_order(draft, draft.combatant(command.before, "before"))
    take_place(draft, combatant.id, command.value, command.before)


def _check_in_order(draft: Draft, combatant: Combatant) -> None:
    if not draft.fight.place_of(combatant.id):
        raise Refusal("illegal", f"{combatant.name} is not in the order")


def take_place(draft: Draft, key: str, total: int | None = None, before: str | None = None) -> None:
    """Put a combatant in the order: ahead of another, by a typed total, or by a roll."""
    combatant, encounter = draft.fight.combatants[key], draft.encounter()
    held = draft.fight.place_of(key)
    modifiers = draft.ruleset.initiative_modifiers(draft.sheet(combatant))
    modifier = total_of(modifiers)
    if total is not None:
        draft.record(e.InitiativeSet(key, total, typed=True))
    elif before is not None:
        total = held.total if held else None
        draft.record(e.InitiativeSet(key, total))
    else:
        hand = Hand(Cup(draft.context.faces), dice_shown(combatant.visibility == "open", combatant))
        d20 = hand.roll("initiative", 20)
        total = d20.face + modifier
        draft.record(e.InitiativeSet(key, total, (d20,), modifiers))

    others = [place for place in draft.fight.order if place.combatant != key]
    ids = [place.combatant for place in others]
    if before is None:
        index = _index_by_total(draft.fight, others, Place(key, total, modifier))
    else:
        index = ids.index(before)
    joined = held.joined if held else encounter.round
    # A newcomer whose place has passed waits a round. Nobody else loses a turn by moving.
    passed = encounter.acting in ids and index <= ids.index(encounter.acting or "")
    first_round = encounter.round + 1 if passed and joined == encounter.round else 0
    place = Place(key, total, modifier, before is not None, joined, first_round)
    draft.record(e.PlaceTaken(place, index))


def _index_by_total(fight: Fight, others: Sequence[Place], place: Place) -> int:
    """Highest first. Ties go to the higher modifier, then to whoever was added first."""
    added = {combatant: number for number, combatant in enumerate(fight.combatants)}

    def rank(of: Place) -> tuple[int, int, int]:
        return of.total or 0, of.modifier, -added.get(of.combatant, 0)

    own = rank(place)
    index = len(others)
    for at, other in enumerate(others):
        if not other.moved and rank(other) < own:
            index = at
            break
    # One that the GM put ahead of another stays next to it, unless it outranks the newcomer.
    while index and others[index - 1].moved and rank(others[index - 1]) < own:
        index -= 1
    return index
