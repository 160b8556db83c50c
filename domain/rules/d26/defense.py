"""The D26 defense: the number to beat, Dodge and Block, and the damage that gets through."""

from fraylog.domain.dice.die import Roller
from fraylog.domain.rules.d26.sheet import Options, Sheet, attribute_bonus
from fraylog.domain.rules.exchange import (
    Answer,
    Defender,
    Hit,
    Modifier,
    Modifiers,
    Outcome,
    Reaction,
    Result,
    Threat,
    itemise,
    roll_hit,
    total_of,
)
from fraylog.domain.rules.sheet import remembered

BASE_DEFENSE = 6
BLOCK = 3
_BARRED_BY = {"dodge": ("stunned", "slowed", "prone"), "block": ("stunned", "staggered")}
REACTIONS = tuple(_BARRED_BY)


@remembered
def defense_modifiers(sheet: Sheet) -> Modifiers:
    if sheet.defense is not None:
        return (Modifier("Defense", sheet.defense),)
    return itemise(
        ("Base", BASE_DEFENSE),
        ("Agility", attribute_bonus(sheet.agility)),
        ("Dodge bonus", sheet.dodge_bonus),
        ("Shield bonus", sheet.shield_bonus),
    )


def what_bars(reaction: str, defender: Defender, options: Options) -> str | None:
    """The rule that keeps this defender from this reaction, if one does."""
    if defender.block_points < 1:
        return "A reaction costs a Block Point, and none is left"
    if defender.down:
        return "A combatant that is down cannot react"
    used = defender.reactions_used
    if used is not None and used >= options.reactions_per_round:
        return "No reaction is left until this combatant's turn starts"
    for condition in _BARRED_BY[reaction]:
        if condition in defender.conditions:
            return f"A {condition.title()} combatant cannot {reaction.title()}"
    return None


def defend(threat: Threat, answer: Answer, target: Sheet, dice: Roller, damage: Roller) -> Result:
    reaction = _react(threat, answer, target, dice)
    rolled: list[tuple[Hit, bool]] = []
    outcome: Outcome = "blocked" if answer.choice == "block" else "dodged"
    for blow in threat.blows:
        met = reaction if reaction and reaction.hit == blow.hit else None
        strength = blow.hit_strength or 0
        if met and met.choice == "dodge":
            strength -= 1
        if strength == 0:
            continue
        block = met if met and met.choice == "block" else None
        amount = blow.damage[min(strength, len(blow.damage)) - 1]
        hit = roll_hit(blow, amount, damage, strength, _blocked(block) if block else 0)
        stopped = block is not None and hit.damage == 0
        rolled.append((hit, stopped))
        if not stopped:
            outcome = "hit"
    return Result(outcome, reaction=reaction, damage=tuple(rolled))


def _react(threat: Threat, answer: Answer, target: Sheet, dice: Roller) -> Reaction | None:
    if answer.choice not in REACTIONS:
        return None
    met = max(threat.blows, key=lambda blow: blow.hit_strength or 0).hit
    if threat.double_hit and answer.hit is not None:
        met = answer.hit
    if answer.choice == "dodge":
        return Reaction("dodge", met)
    thrown = (dice.roll("block", target.block_die),) if target.block_die else ()
    return Reaction("block", met, thrown, itemise(("Block", BLOCK), ("Situational", answer.bonus)))


def _blocked(block: Reaction) -> int:
    return max(0, total_of(block.modifiers or ()) + sum(die.face for die in block.dice))
