"""Who is at the table: adding, editing, assigning and removing combatants."""

import re
from collections.abc import Sequence
from typing import Any

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain import limits
from fraylog.domain.decide import conditions, initiative, turns
from fraylog.domain.decide.draft import Draft
from fraylog.domain.refusal import Fault, Refusal
from fraylog.domain.rules.reading import Values, merge, refuse_faults
from fraylog.domain.state import GM


def add(draft: Draft, command: c.Add) -> None:
    seat = _players_seat(draft, command.seat) if draft.is_gm else draft.context.by
    if not draft.is_gm and command.seat not in (None, seat):
        raise Refusal("forbidden", "A player adds combatants to their own seat")
    raw: dict[str, Any] = command.sheet
    if seat:
        raw = merge(draft.ruleset.sheet_fields, {"side": "party"}, raw)
    sheet = _read(draft, raw, "sheet")
    if not draft.is_gm and sheet["side"] != "party":
        raise Refusal("forbidden", "A player may only add a party member")
    if seat:
        sheet["visibility"] = "open"
    _add(draft, [(sheet, command.count)], seat, command.join)


def add_roster(draft: Draft, command: c.AddRoster) -> None:
    _check_room(draft, len(command.combatants))
    lines = [
        (_read(draft, line.sheet, f"combatants[{place}].sheet"), line.count)
        for place, line in enumerate(command.combatants)
    ]
    _add(draft, lines, None, command.join)


def _read(draft: Draft, raw: dict[str, Any], field: str) -> Values:
    faults: list[Fault] = []
    sheet = draft.ruleset.read_sheet(raw, faults)
    refuse_faults(field, faults)
    return sheet


def _check_room(draft: Draft, newcomers: int) -> None:
    if len(draft.fight.combatants) + newcomers > limits.COMBATANTS:
        raise Refusal("too_large", f"A table is limited to {limits.COMBATANTS} combatants")


def _add(draft: Draft, lines: Sequence[tuple[Values, int]], seat: str | None, join: bool) -> None:
    _check_room(draft, sum(count for _, count in lines))
    added = []
    for sheet, count in lines:
        for name in _names(draft, sheet, count):
            added.append(draft.new_id("c"))
            draft.record(e.CombatantAdded(added[-1], {**sheet, "name": name}, seat))
    if join and draft.fight.encounter:
        for combatant in added:
            initiative.take_place(draft, combatant)


def _names(draft: Draft, sheet: Values, count: int) -> list[str]:
    """Copies are numbered on from those already here."""
    if count == 1:
        return [sheet["name"]]
    stem = sheet["name"][: limits.NAME_CHARACTERS - len(" 1000000")].rstrip()
    numbered = re.compile(rf"{re.escape(stem)} ([0-9]{{1,6}})")
    # A visible Goblin 4 must not betray three hidden ones.
    taken = [
        int(found[1])
        for other in draft.fight.combatants.values()
        if (other.visibility != "hidden" or sheet["visibility"] == "hidden")
        and (found := numbered.fullmatch(other.name))
    ]
    first = max(taken, default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + count)]


def edit(draft: Draft, command: c.Edit) -> None:
    combatant = draft.controlled(command.combatant)
    old = combatant.sheet
    assert old is not None and combatant.health is not None
    new = draft.ruleset.edit_sheet(old, command.sheet)
    changed = tuple(field for field in {**old, **new} if old.get(field) != new.get(field))
    if not draft.is_gm and ("side" in changed or "visibility" in changed):
        raise Refusal("forbidden", "Only the GM may change a combatant's side or visibility")
    if combatant.seat in draft.table.seats and new["visibility"] != "open":
        raise Refusal("illegal", "A player's combatant is always open")
    draft.record(e.SheetEdited(combatant.id, changed, new))
    if "health" in changed:
        health = _follow(combatant.health, old["health"], new["health"])
        draft.record(e.HealthChanged(combatant.id, health))
    if "block_points" in changed:
        points = _follow(combatant.block_points or 0, old["block_points"], new["block_points"])
        draft.record(e.BlockPointsChanged(combatant.id, points, combatant.reactions_used))


def _follow(current: int, old_maximum: int, new_maximum: int) -> int:
    """What was full stays full, since the usual reason for a new maximum is a typing slip."""
    return new_maximum if current == old_maximum else min(current, new_maximum)


def assign(draft: Draft, command: c.Assign) -> None:
    combatant = draft.combatant(command.combatant)
    seat = _players_seat(draft, command.seat)
    if seat and combatant.visibility != "open":
        draft.record(e.CombatantRevealed(combatant.id, "open"))
    draft.record(e.CombatantAssigned(combatant.id, seat))


def _players_seat(draft: Draft, seat: str | None) -> str | None:
    if seat is None or seat == GM:
        return None
    if seat not in draft.table.seats:
        raise Refusal("not_found", "seat: there is no such seat")
    return seat


def remove(draft: Draft, command: c.Remove) -> None:
    combatant = draft.combatant(command.combatant)
    for prompt in draft.fight.prompts.values():
        if prompt.target == combatant.id:
            draft.record(e.PromptDropped(prompt.id, combatant.id))
    turns.end_if_acting(draft, combatant.id)
    if not any(place.combatant == combatant.id for place in draft.fight.order):
        conditions.end_timed(draft, by=combatant.id)  # Its turn would never have come.
    draft.record(e.CombatantRemoved(combatant.id))
