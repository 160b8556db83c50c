"""D26, by Jan Tyszka. The rules, and which of them are ours, are in docs/rules-d26.md."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal

from fraylog.domain.dice.die import Roller
from fraylog.domain.refusal import Fault, Refusal
from fraylog.domain.rules.d26 import attack, defense, odds
from fraylog.domain.rules.d26.sheet import (
    STARTING_BLOCK_POINTS,
    Options,
    Sheet,
    Weapon,
    attribute_bonus,
)
from fraylog.domain.rules.exchange import (
    Answer,
    Defender,
    Modifier,
    Modifiers,
    Result,
    Roll,
    Strike,
    Threat,
    dice_in,
    total_of,
)
from fraylog.domain.rules.fields import Field
from fraylog.domain.rules.reading import Values
from fraylog.domain.rules.ruleset import Arm, Choice, Defense, DieAsked, Odds, Ruleset


class D26(Ruleset[Sheet, Options]):
    name = "d26"
    version = 1
    title = "D26"
    about = (
        "A d20 against Defense. The margin sets Hit Strength, and the target may Dodge or Block."
    )
    credit = "D26 is by Jan Tyszka (d26-rpg.com)."
    sheet_type = Sheet
    options_type = Options
    attack_fields = (
        Field("weapon", "Second weapon", name="second_weapon", help="The better attack counts."),
        Field("flag", "Agile Attack", name="agile", help="Use Agility, and lose the damage bonus."),
        Field("number", "Distance", 0, name="distance", help="In spaces. Agile reaches 2."),
    )
    attack_dice = (DieAsked("attack", 20), DieAsked("critical", 6, after=20))
    choices = MappingProxyType(
        {
            "dodge": Choice("Dodge", "Spend a Block Point to lower Hit Strength by 1."),
            "block": Choice("Block", "Spend a Block Point to lower the damage by 3 or more."),
            "take": Choice("Take the hit", "Keep your Block Point."),
        }
    )
    conditions = ("Stunned", "Slowed", "Prone", "Staggered")
    unprompted_choice = "take"

    def complete(self, sheet: Values, faults: list[Fault]) -> None:
        sheet.setdefault("block_points", STARTING_BLOCK_POINTS * (sheet.get("side") == "party"))
        for weapon in sheet.get("weapons", ()):
            if "name" in weapon:
                weapon.setdefault("type", weapon["name"])

    def initiative(self, sheet: Sheet) -> Modifiers:
        return (Modifier("Agility", attribute_bonus(sheet.agility)),)

    def arms(self, sheet: Sheet) -> list[Arm]:
        return [_arm(sheet, weapon) for weapon in sheet.weapons]

    def defenses(self, sheet: Sheet, options: Options) -> list[Defense]:
        modifiers = defense.defense_modifiers(sheet)
        return [Defense("Defense", total_of(modifiers), modifiers)]

    def defense_dice(self, sheet: Sheet) -> Mapping[str, DieAsked]:
        return {"block": DieAsked("block", sheet.block_die)} if sheet.block_die else {}

    def check_strike(self, attacker: Sheet, strike: Strike, targets: int) -> Strike:
        return attack.check_strike(attacker, strike, targets)

    def damage_dice(self, attacker: Sheet, strike: Strike) -> set[int]:
        steps = [step for swing in attack.swings(attacker, strike) for step in swing.damage]
        return {sides for step in steps for sides in dice_in(step)}

    def roller(self, target_side: str, options: Options) -> Literal["attacker"]:
        return "attacker"

    def attack(
        self, attacker: Sheet, strike: Strike, target: Sheet, options: Options, dice: Roller
    ) -> Threat:
        return attack.attack(attacker, strike, target, dice)

    def choices_for(self, threat: Threat, defender: Defender, options: Options) -> tuple[str, ...]:
        if not defender.block_points:
            return ()
        legal = [r for r in defense.REACTIONS if not defense.what_bars(r, defender, options)]
        return (*legal, "take") if legal else ()

    def check_answer(
        self, threat: Threat, answer: Answer, defender: Defender, options: Options
    ) -> None:
        if answer.choice not in self.choices:
            raise Refusal("illegal", "D26 has no defense roll: choose dodge, block or take")
        if answer.bonus and answer.choice != "block":
            raise Refusal("illegal", "In D26 a defender's bonus can only add to a Block")
        if answer.choice != "take" and (bar := defense.what_bars(answer.choice, defender, options)):
            raise Refusal("illegal", bar)

    def defend(
        self,
        threat: Threat,
        answer: Answer,
        target: Sheet,
        options: Options,
        dice: Roller,
        damage: Roller,
    ) -> Result:
        return defense.defend(threat, answer, target, dice, damage)

    def odds(self, attacker: Sheet, strike: Strike, target: Sheet, options: Options) -> Odds:
        return odds.odds(attacker, strike, target)

    def explain(self, roll: Roll) -> str:
        rule = (
            "Reaching Defense is Hit Strength 1, and each full 3 over adds one, up to 6."
            if roll.hit_strength
            else "A total below Defense misses."
        )
        if roll.dice and roll.dice[0].face == 20:
            return f"A natural 20 adds a d6, unless Hit Strength is already 6. {rule}"
        return rule


def _arm(sheet: Sheet, weapon: Weapon) -> Arm:
    modifiers = attack.attack_modifiers(sheet, weapon, Strike())
    steps = attack.damage_steps(weapon)
    bonus = attack.damage_bonus(sheet, weapon, Strike())
    return Arm(
        kind="weapon",
        name=weapon.name,
        bonus=total_of(modifiers),
        modifiers=modifiers,
        damage="/".join(map(str, steps)) + (f" {bonus:+}" if bonus else ""),
        damage_dice=max(map(dice_in, steps), key=lambda dice: (len(dice), dice)),
        max_targets=1,
        fields=["second_weapon", "agile", "distance"] if weapon.tags else ["second_weapon"],
    )
