"""Whose turn it is. The turn belongs to a combatant, and each has at most one in a round."""

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain.decide import conditions
from fraylog.domain.decide.draft import Draft
from fraylog.domain.refusal import Refusal
from fraylog.domain.state import Fight, Place


def end_turn(draft: Draft, command: c.EndTurn) -> None:
    draft.check_turn(command.turn)
    acting = draft.fight.combatants[draft.encounter().acting or ""]
    if not draft.controls(acting):
        raise Refusal("not_your_turn", "Only the GM or the acting player may end this turn")
    end_if_acting(draft, acting.id)


def end_if_acting(draft: Draft, combatant: str) -> None:
    if draft.fight.encounter and draft.fight.encounter.acting == combatant:
        conditions.at_turn_end(draft, combatant)
        draft.record(e.TurnEnded(combatant))


def resume(draft: Draft) -> None:
    """Start the next turn if none is under way. Every command that changes the fight ends here."""
    encounter = draft.fight.encounter
    if encounter is None or encounter.acting is not None:
        return
    if not any(_can_act(draft.fight, place) for place in draft.fight.order):
        return
    while True:
        fight, this_round = draft.fight, draft.encounter().round
        due = (p for p in fight.order if p.combatant not in fight.acted)
        place = next((p for p in due if p.first_round <= this_round), None)
        if place is None:
            draft.record(e.RoundStarted(this_round + 1))
        elif _can_act(fight, place):
            draft.record(e.TurnStarted(place.combatant, draft.new_id("t")))
            conditions.at_turn_start(draft, place.combatant)
            return
        else:
            draft.record(e.TurnLost(place.combatant))
            conditions.at_turn_start(draft, place.combatant)
            conditions.at_turn_end(draft, place.combatant)


def _can_act(fight: Fight, place: Place) -> bool:
    """Downed foes lose their turns. Downed party members keep theirs."""
    if place.vacant:
        return False
    combatant = fight.combatants[place.combatant]
    return combatant.wounds != "down" or combatant.side == "party"


def end_encounter(draft: Draft, command: c.EndEncounter) -> None:
    number = draft.encounter().number
    conditions.end_timed(draft)  # There are no more turns to count them by.
    draft.record(e.EncounterEnded(number))
