"""Bookkeeping: the table itself, its seats and options, adjustments and rests."""

from fraylog.domain import commands as c
from fraylog.domain import events as e
from fraylog.domain import limits
from fraylog.domain.decide.draft import Draft
from fraylog.domain.parsing import checked_name
from fraylog.domain.refusal import Refusal


def create_table(draft: Draft, command: c.CreateTable) -> None:
    if draft.context.seq != 1:
        raise Refusal("illegal", "A table is made by its first entry")
    options = draft.ruleset.edit_options({}, command.options)
    draft.record(
        e.TableCreated(command.table, checked_name(command.name), draft.ruleset.name, options)
    )


def take_seat(draft: Draft, command: c.TakeSeat) -> None:
    if len(draft.table.seats) >= limits.SEATS:
        raise Refusal("too_large", f"A table is limited to {limits.SEATS} seats")
    draft.record(e.SeatTaken(draft.context.by, checked_name(command.name)))


def remove_seat(draft: Draft, command: c.RemoveSeat) -> None:
    if command.seat not in draft.table.seats:
        raise Refusal("not_found", "seat: there is no such seat")
    draft.record(e.SeatRemoved(command.seat))


def rekey(draft: Draft, command: c.Rekey) -> None:
    draft.record(e.DiceRekeyed(command.reason))


def set_options(draft: Draft, command: c.SetOptions) -> None:
    draft.record(e.OptionsSet(draft.ruleset.edit_options(draft.fight.options, command.options)))


def adjust(draft: Draft, command: c.Adjust) -> None:
    combatant = draft.combatant(command.combatant)
    assert combatant.sheet is not None and combatant.health is not None
    if combatant.side != "party" and not draft.controls(combatant):
        raise Refusal("forbidden", "A player may only adjust a party member")
    if command.health is None and command.block_points is None:
        raise Refusal("invalid", "health: give a change of health or of block_points")
    if command.block_points is not None and combatant.block_points is None:
        raise Refusal("illegal", f"{draft.ruleset.title} has no Block Points")
    draft.record(e.Adjusted(combatant.id, command.health, command.block_points, command.note))
    if command.health is not None:
        health = max(0, min(combatant.health + command.health, combatant.sheet["health"]))
        draft.record(e.HealthChanged(combatant.id, health))
    if command.block_points is not None:
        points = max(0, (combatant.block_points or 0) + command.block_points)
        draft.record(e.BlockPointsChanged(combatant.id, points, combatant.reactions_used))


def rest(draft: Draft, command: c.Rest) -> None:
    chosen = draft.fight.combatants if command.combatants is None else command.combatants
    resting = [draft.combatant(key, "combatants") for key in dict.fromkeys(chosen)]
    draft.record(e.Rested(tuple(combatant.id for combatant in resting)))
    for combatant in resting:
        full = (combatant.sheet or {}).get("block_points")
        if full is not None and (combatant.block_points or 0) < full:
            draft.record(e.BlockPointsChanged(combatant.id, full, combatant.reactions_used))
