"""Conditions, and how turns count them down."""

from collections.abc import Iterator

from msgspec.structs import replace

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain import limits
from fraylog.domain.decide.draft import Draft
from fraylog.domain.parsing import checked_name
from fraylog.domain.refusal import Refusal
from fraylog.domain.screen import is_sealed
from fraylog.domain.state import Condition, Until
from fraylog.domain.typed import match_key


def set_condition(draft: Draft, command: c.SetCondition) -> None:
    combatant = draft.combatant(command.combatant)
    name = checked_name(command.name)
    known = [
        held for held in combatant.conditions if draft.is_gm or not is_sealed(draft.fight, held)
    ]
    held = next((held for held in known if match_key(held.name) == match_key(name)), None)
    if command.remove:
        if held is None:
            raise Refusal("not_found", f"name: {combatant.name} is not {name}")
        draft.record(e.ConditionEnded(combatant.id, held))
        return
    if held is None and len(known) >= limits.CONDITIONS_EACH:
        raise Refusal("too_large", f"A combatant is limited to {limits.CONDITIONS_EACH} conditions")
    until = _until(draft, command.until) if command.until else None
    draft.record(e.ConditionAdded(combatant.id, Condition(name, until)))


def _until(draft: Draft, ending: c.Ending) -> Until:
    timer = draft.combatant(ending.combatant, "until.combatant")
    acting = draft.fight.encounter and draft.fight.encounter.acting
    if ending.turns == 0 and (ending.at != "end" or acting != timer.id):
        raise Refusal("invalid", "until.turns: 0 can only mean the end of the turn under way")
    return Until(timer.id, ending.at, ending.turns)


def _timed(draft: Draft, by: str | None) -> Iterator[tuple[str, Condition, Until]]:
    for combatant in draft.fight.combatants.values():
        for condition in combatant.conditions:
            if condition.until and by in (None, condition.until.combatant):
                yield combatant.id, condition, condition.until


def at_turn_start(draft: Draft, timer: str) -> None:
    for combatant, condition, until in _timed(draft, timer):
        if until.at == "start" and until.turns <= 1:
            draft.record(e.ConditionEnded(combatant, condition))
        else:
            counted = replace(condition, until=replace(until, turns=until.turns - 1))
            draft.record(e.ConditionCounted(combatant, counted))


def at_turn_end(draft: Draft, timer: str) -> None:
    for combatant, condition, until in _timed(draft, timer):
        if until.turns <= 0:
            draft.record(e.ConditionEnded(combatant, condition))


def end_timed(draft: Draft, by: str | None = None) -> None:
    """End the conditions timed by one combatant, or by any."""
    for combatant, condition, _ in _timed(draft, by):
        draft.record(e.ConditionEnded(combatant, condition))
