"""An attack or a defense as a feed item, and the sentence that tells it."""

from collections.abc import Sequence

from msgspec.structs import replace

from fraylog.domain import events as e
from fraylog.domain.rules.exchange import Hit, Reaction, Roll, Strike
from fraylog.domain.rules.registry import RULESETS
from fraylog.projections.items import AttackItem
from fraylog.projections.scores import is_critical
from fraylog.projections.view import Step

_UNSEEN = Strike()


def exchange_item(
    step: Step,
    declared: e.AttackDeclared | e.DefenseDeclared,
    events: Sequence[e.Event],
    resolved: e.AttackResolved,
) -> AttackItem:
    """`events` are those between the declaration and the resolution."""
    combatants = step.after.fight.combatants
    target = combatants[declared.target]
    item = AttackItem(
        "attack",
        "",
        (declared.attacker, target.id),
        attacker=declared.attacker,
        target=target.id,
        attacker_name="",
        target_name=target.name,
        outcome=resolved.outcome,
        rolls=[],
        hits=[],
        damage=None if resolved.prompt else resolved.damage,
        prompt=resolved.prompt,
        note=declared.note or None,
        double_hit=resolved.double_hit,
    )
    rolls: list[Roll] = []
    if isinstance(declared, e.AttackDeclared):
        strike = declared.strike or _UNSEEN
        item.attacker_name = combatants[declared.attacker].name
        item.weapon, item.agile = strike.weapon or strike.spell, strike.agile
        item.off_turn, item.amends = declared.off_turn, declared.amends
    else:
        prompt = step.before.fight.prompts[declared.prompt]
        item.kind, item.attacker_name = "defense", prompt.attacker_name
        item.weapon = prompt.threat.blows[0].weapon
        rolls += prompt.threat.rolls
    for event in events:
        if type(event) is e.D20Rolled:
            rolls.append(event.roll)
        elif type(event) is e.DamageRolled:
            if event.stopped:
                item.stopped = [event.hit]
            else:
                item.hits.append(event.hit)
        elif type(event) is e.Reacted:
            item.reaction = event.reaction
    explain = RULESETS[step.after.table.rules].explain
    for roll in rolls:
        item.rolls.append(replace(roll, rule=explain(roll)))
        item.critical |= is_critical(roll)
    if resolved.damage and target.wounds == "down":
        was = step.before.fight.combatants.get(target.id)
        item.downed = item.amends is not None or was is None or was.wounds != "down"
    item.secret = target.visibility == "hidden"
    item.text = _sentence(item)
    return item


def _sentence(item: AttackItem) -> str:
    if item.kind == "attack":
        text = f"{item.attacker_name} attacks {item.target_name}"
        if item.weapon:
            text += f" with {item.weapon}"
            if len(item.rolls) == 2:
                text += f" and {item.rolls[1].weapon}"
        if item.off_turn:
            text += ", off turn"
        if item.amends:
            text += ", as amended"
        rolls = item.rolls
    else:
        text = f"{item.target_name} answers {item.attacker_name}"
        rolls = [roll for roll in item.rolls if roll.by == "defender"]
    if sums := [_sum(roll) for roll in rolls if roll.dice]:
        text += f" ({'; '.join(sums)})"
    text += f": {_outcome(item)}."
    if item.downed:
        text += f" {item.target_name} is down."
    return f"{text} Note: {item.note}" if item.note else text


def _sum(roll: Roll) -> str:
    d20 = roll.dice[0]
    text = f"d20 {d20.face}, typed" if d20.typed else f"d20 {d20.face}"
    if roll.by == "defender":
        text = f"defense {text}"
    if roll.total is not None:
        text += f", total {roll.total}"
    return text if roll.against is None else f"{text} against {roll.against_name} {roll.against}"


def _outcome(item: AttackItem) -> str:
    if item.outcome == "miss":
        return "a miss"
    if item.outcome in ("dodged", "blocked"):
        return item.outcome
    hit = "a Double Hit" if item.double_hit else "a critical hit" if item.critical else "a hit"
    if item.outcome == "pending":
        strength = max([roll.hit_strength or 0 for roll in item.rolls], default=0)
        landed = f"{hit} at Hit Strength {strength}, " if strength else ""
        return f"{landed}waiting for {item.target_name}'s defense"
    return f"{hit}{_strengths(item.hits)} for {item.damage} damage{_after(item.reaction)}"


def _strengths(hits: Sequence[Hit]) -> str:
    strengths = [str(hit.hit_strength) for hit in hits if hit.hit_strength]
    return f" at Hit Strength {' and '.join(strengths)}" if strengths else ""


def _after(reaction: Reaction | None) -> str:
    return f", after a {reaction.choice.title()}" if reaction else ""
