"""The one place where public is split from sealed.

A public part holds *told* events, for the feed, and a *scene*, for the board. Both are built up
from what may be seen, never by deleting from the whole, so a new field is secret until it is
named here. Players' views are folded from public parts, and never touch the GM's state.
"""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from fraylog.domain import events as e
from fraylog.domain.dice.die import Die
from fraylog.domain.log.entry import Scene
from fraylog.domain.rules.exchange import Answer, Blow, Hit, Reaction, Roll, Threat
from fraylog.domain.screen import is_hidden, is_sealed
from fraylog.domain.state import Combatant, Encounter, Fight, Place, Prompt

DISCLOSURE_VERSION = 1
"""Raise it with any change to what this module writes, and keep the old way for audits."""

_TOLD_WHOLE = (
    e.TableCreated,
    e.SeatTaken,
    e.SeatRemoved,
    e.DiceRekeyed,
    e.LogUnsealed,
    e.OptionsSet,
    e.EncounterStarted,
    e.EncounterEnded,
    e.RoundStarted,
)
_PLAIN_TO_SEE = ("name", "side", "visibility")
_NO_CHANGE = Scene()


def tell(events: Sequence[e.Event], before: Fight, after: Fight) -> list[e.Event]:
    """The events as players learn of them."""
    told: list[e.Event] = []
    # Of the exchange under way: whether it is told at all, and whose numbers are open.
    seen = attacker_open = target_open = False
    for event in events:
        if type(event) is e.AttackDeclared or type(event) is e.DefenseDeclared:
            visibility = after.combatants[event.target].visibility
            seen, target_open = visibility != "hidden", visibility == "open"
            if isinstance(event, e.AttackDeclared):
                attacker_open = after.combatants[event.attacker].visibility == "open"
            else:
                attacker_open = before.prompts[event.prompt].attacker_open
        if type(event) in _OF_AN_EXCHANGE:
            if seen:
                told.append(_tell_exchange(event, attacker_open, target_open))
        elif type(event) not in _NEVER_TOLD and (news := _tell_other(event, before, after)):
            told.append(news)
    return told


_OF_AN_EXCHANGE = frozenset(
    {e.AttackDeclared, e.DefenseDeclared, e.D20Rolled, e.Reacted, e.DamageRolled, e.AttackResolved}
)
# The commonest events that `_tell_other` has nothing for. This only saves it the search.
_NEVER_TOLD = frozenset({e.HealthChanged, e.PromptOpened, e.TurnEnded, e.PlaceTaken})


def _tell_exchange(event: e.Event, attacker_open: bool, target_open: bool) -> e.Event:
    if attacker_open and target_open:
        return event
    if type(event) is e.D20Rolled:
        return e.D20Rolled(_roll(event.roll, attacker_open, target_open))
    if not attacker_open:
        if type(event) is e.AttackDeclared:
            return e.AttackDeclared(
                event.attacker, event.target, off_turn=event.off_turn, amends=event.amends
            )
        if type(event) is e.DamageRolled:
            return e.DamageRolled(
                Hit(event.hit.damage, None, event.hit.hit_strength), event.stopped
            )
    if not target_open:
        if type(event) is e.DefenseDeclared:
            answer = Answer(event.answer.choice, event.answer.hit)
            return e.DefenseDeclared(event.prompt, event.attacker, event.target, answer)
        if type(event) is e.Reacted:
            return e.Reacted(Reaction(event.reaction.choice, event.reaction.hit))
    return event


def _roll(roll: Roll, attacker_open: bool, target_open: bool) -> Roll:
    """Each side's numbers show only if that side is open."""
    own, other = (
        (attacker_open, target_open) if roll.by == "attacker" else (target_open, attacker_open)
    )
    return Roll(
        roll.by,
        _dice(roll.dice),
        roll.against_name,
        roll.weapon if attacker_open else None,
        roll.modifiers if own else None,
        roll.total if own else None,
        roll.against if other else None,
        roll.against_modifiers if other else None,
        roll.hit_strength,
    )


def _dice(dice: Sequence[Die]) -> tuple[Die, ...]:
    return tuple([die for die in dice if not die.sealed])


def _tell_other(event: e.Event, before: Fight, after: Fight) -> e.Event | None:
    match event:
        case e.DiceRolled():
            return None if event.secret else event
        case e.WordsDeclared():
            unseen = event.secret or is_hidden(after, event.combatant or "")
            return None if unseen else event
        case e.Rested():
            return e.Rested(seen) if (seen := _in_view(after, event.combatants)) else None
        case e.PromptDropped():
            return None if is_hidden(before, event.target) else event
        case e.CombatantRemoved():
            return None if is_hidden(before, event.combatant) else event
        case e.CombatantAdded() | e.CombatantRevealed() | e.SheetEdited():
            return _tell_change(event, before, after)
        case e.ConditionAdded() | e.ConditionEnded():
            unseen = is_hidden(before, event.combatant) or is_sealed(before, event.condition)
            return None if unseen else event
        case e.CombatantAssigned() | e.PlaceLeft() | e.TurnStarted():
            return None if is_hidden(after, event.combatant) else event
        case e.InitiativeSet() | e.Adjusted():
            return _tell_numbers(event, after.combatants[event.combatant])
    return event if isinstance(event, _TOLD_WHOLE) else None


def _in_view(fight: Fight, combatants: Sequence[str]) -> tuple[str, ...]:
    return tuple(key for key in combatants if not is_hidden(fight, key))


def _tell_change(
    event: e.CombatantAdded | e.CombatantRevealed | e.SheetEdited, before: Fight, after: Fight
) -> e.Event | None:
    """To players, one who steps out of hiding is new, and one who slips into it has left."""
    key = event.combatant
    was_seen = key in before.combatants and not is_hidden(before, key)
    if is_hidden(after, key):
        return e.CombatantRemoved(key) if was_seen else None
    if not was_seen:
        return e.CombatantAdded(key)
    changed = event.changed if isinstance(event, e.SheetEdited) else ("visibility",)
    if not before.combatants[key].visibility == after.combatants[key].visibility == "open":
        changed = tuple(field for field in changed if field in _PLAIN_TO_SEE)
    return e.SheetEdited(key, changed) if changed else None


def _tell_numbers(event: e.InitiativeSet | e.Adjusted, combatant: Combatant) -> e.Event | None:
    if combatant.visibility != "screened":
        return event if combatant.visibility == "open" else None
    if isinstance(event, e.InitiativeSet):
        return e.InitiativeSet(combatant.id, dice=_dice(event.dice), typed=event.typed)
    return None if event.health is None else e.Adjusted(combatant.id)


def scene(shown: Fight, before: Fight, after: Fight) -> Scene | None:
    """What turns the players' picture, `shown`, into what they may see of `after`."""
    if after is before:
        return None
    old = before.combatants
    touched = [now for key, now in after.combatants.items() if now is not old.get(key)]
    # One combatant's visibility bears on the order, on prompts and on others' conditions.
    recast = len(after.combatants) != len(old)
    for now in touched:
        recast = recast or now.id not in old or now.visibility != old[now.id].visibility
    combatants = []
    for combatant in after.combatants.values() if recast else touched:
        if combatant.visibility != "hidden":
            now, was = _combatant(after, combatant), shown.combatants.get(combatant.id)
            if now != was:
                same_sheet = was and now.sheet is not None and now.sheet == was.sheet
                combatants.append(replace(now, sheet=None) if same_sheet else now)
    change = Scene(None if after.options == shown.options else after.options, tuple(combatants))
    if recast:
        in_view = set(_in_view(after, [*after.combatants]))
        change = replace(change, gone=tuple(key for key in shown.combatants if key not in in_view))
    if recast or after.encounter is not before.encounter:
        encounter = _encounter(after)
        change = replace(change, encounter=UNSET if encounter == shown.encounter else encounter)
    if recast or after.order is not before.order:
        order = _order(after)
        change = replace(change, order=None if order == shown.order else order)
    if recast or after.prompts is not before.prompts:
        change = _with_prompts(change, shown, before if not recast else None, after)
    return None if change == _NO_CHANGE else change


def _combatant(fight: Fight, combatant: Combatant) -> Combatant:
    conditions = combatant.conditions
    if conditions:
        conditions = tuple(held for held in conditions if not is_sealed(fight, held))
    if combatant.visibility == "open":
        return replace(combatant, conditions=conditions)
    return Combatant(
        combatant.id, combatant.name, combatant.side, "screened", combatant.wounds, conditions
    )


def _encounter(fight: Fight) -> Encounter | None:
    encounter = fight.encounter
    if encounter and is_hidden(fight, encounter.acting or ""):
        return Encounter(encounter.number, encounter.round)
    return encounter


def _order(fight: Fight) -> tuple[Place, ...]:
    held = [(place, fight.combatants[place.combatant]) for place in fight.order if not place.vacant]
    return tuple(
        Place(combatant.id, place.total if combatant.visibility == "open" else None)
        for place, combatant in held
        if combatant.visibility != "hidden"
    )


def _with_prompts(change: Scene, shown: Fight, unchanged_in: Fight | None, after: Fight) -> Scene:
    in_view = {key: p for key, p in after.prompts.items() if not is_hidden(after, p.target)}
    known = unchanged_in.prompts if unchanged_in else {}
    fresh = [
        _prompt(after, prompt) for key, prompt in in_view.items() if prompt is not known.get(key)
    ]
    return replace(
        change,
        prompts=tuple(prompt for prompt in fresh if prompt != shown.prompts.get(prompt.id)),
        closed=tuple(key for key in shown.prompts if key not in in_view),
    )


def _prompt(fight: Fight, prompt: Prompt) -> Prompt:
    threat, attacker_open = prompt.threat, prompt.attacker_open
    target_open = fight.combatants[prompt.target].visibility == "open"
    seen = Threat(
        tuple(_roll(roll, attacker_open, target_open) for roll in threat.rolls),
        tuple(b if attacker_open else Blow(b.hit, None, b.hit_strength) for b in threat.blows),
        threat.double_hit,
        threat.defense,
        threat.score if attacker_open else None,
    )
    return Prompt(
        prompt.id,
        prompt.seq,
        prompt.attacker,
        prompt.attacker_name,
        attacker_open,
        prompt.target,
        prompt.choices if target_open else (),
        seen,
    )
