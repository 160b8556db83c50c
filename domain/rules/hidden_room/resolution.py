"""One side rolls against the other's static number, and the roller wins a tie."""

from fractions import Fraction
from typing import Literal

from msgspec.structs import replace

from fraylog.domain.dice.die import Roller
from fraylog.domain.refusal import Refusal
from fraylog.domain.rules.exchange import (
    Answer,
    Blow,
    Modifiers,
    Result,
    Roll,
    Strike,
    Threat,
    itemise,
    roll_hit,
    total_of,
)
from fraylog.domain.rules.hidden_room.modifiers import (
    abilities_for,
    attack_modifiers,
    defense_modifiers,
    static,
)
from fraylog.domain.rules.hidden_room.sheet import Options, Sheet, Spell, Weapon
from fraylog.domain.rules.sheet import pick

MAX_SPELL_TARGETS = 20


def roller(target_side: str, options: Options) -> Literal["attacker", "defender"]:
    if options.roller == "players":
        return "defender" if target_side == "party" else "attacker"
    return options.roller


def check_strike(attacker: Sheet, strike: Strike, targets: int) -> Strike:
    if strike.second_weapon is not None or strike.agile:
        raise Refusal("illegal", "The Hidden Room has no second weapon and no Agile Attack")
    arm = arm_used(attacker, strike)
    allowed = abilities_for(arm)
    if strike.ability is not None and strike.ability not in allowed:
        uses = " or ".join(map(str.title, allowed)) or "its own attack bonus"
        rule = "Might needs a forceful weapon and Agility a finesse one"
        if isinstance(arm, Spell):
            rule = "A spell uses its class's casting ability"
        raise Refusal("illegal", f"{rule}: {arm.name} uses {uses}")
    if isinstance(arm, Weapon):
        if targets > 1:
            raise Refusal("illegal", "A weapon attack has one target")
        return replace(strike, weapon=arm.name)
    if targets > MAX_SPELL_TARGETS:
        raise Refusal("illegal", f"A spell has at most {MAX_SPELL_TARGETS} targets")
    return replace(strike, spell=arm.name)


def attack(
    attacker: Sheet, strike: Strike, target: Sheet, options: Options, dice: Roller
) -> Threat:
    arm, defense, modifiers = _declared(attacker, strike)
    blow = Blow(0, arm.name, damage=(arm.damage,))
    if roller(target.side, options) == "defender":
        return Threat(blows=(blow,), defense=defense, score=static(modifiers, options))
    guard = static(defense_modifiers(target, defense, options), options)
    roll, reached = _roll("attacker", arm.name, modifiers, defense.title(), guard, dice)
    return Threat((roll,), (blow,) if reached else ())


def defend(
    threat: Threat, answer: Answer, target: Sheet, options: Options, dice: Roller, damage: Roller
) -> Result:
    (blow,) = threat.blows
    roll = None
    if threat.defense and threat.score:
        modifiers = defense_modifiers(target, threat.defense, options)
        modifiers += itemise(("Situational", answer.bonus))
        roll, reached = _roll(
            "defender", blow.weapon, modifiers, "Attack Score", threat.score, dice
        )
        if reached:
            return Result("miss", roll)
    return Result("hit", roll, damage=((roll_hit(blow, blow.damage[0], damage), False),))


def chance_to_hit(attacker: Sheet, strike: Strike, target: Sheet, options: Options) -> Fraction:
    _, defense, modifiers = _declared(attacker, strike)
    attacking = total_of(modifiers)
    defending = total_of(defense_modifiers(target, defense, options))
    if roller(target.side, options) == "attacker":
        return _chance_to_reach(attacking, options.static_base + defending)
    return 1 - _chance_to_reach(defending, options.static_base + attacking)


def _chance_to_reach(modifier: int, number: int) -> Fraction:
    return Fraction(sum(face + modifier >= number for face in range(1, 21)), 20)


def arm_used(attacker: Sheet, strike: Strike) -> Weapon | Spell:
    if strike.spell is not None:
        return pick(attacker, "spell", attacker.spells, strike.spell)
    return pick(attacker, "weapon", attacker.weapons, strike.weapon or "")


def _declared(attacker: Sheet, strike: Strike) -> tuple[Weapon | Spell, str, Modifiers]:
    """What attacks, the defense that it meets, and its modifiers."""
    arm = arm_used(attacker, strike)
    modifiers = attack_modifiers(attacker, arm, strike.ability)
    modifiers += itemise(("Situational", strike.bonus))
    return arm, arm.defense if isinstance(arm, Spell) else "guard", modifiers


def _roll(
    by: Literal["attacker", "defender"],
    weapon: str | None,
    modifiers: Modifiers,
    against_name: str,
    against: Modifiers,
    dice: Roller,
) -> tuple[Roll, bool]:
    d20 = dice.roll("attack" if by == "attacker" else "defense", 20)
    total, number = d20.face + total_of(modifiers), total_of(against)
    return Roll(
        by, (d20,), against_name, weapon, modifiers, total, number, against
    ), total >= number
