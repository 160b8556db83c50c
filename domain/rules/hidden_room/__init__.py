"""The Hidden Room, on the Apparatus rules. See docs/rules-hidden-room.md for which are ours."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal

from fraylog.domain.dice.die import Roller
from fraylog.domain.refusal import Fault, Refusal
from fraylog.domain.rules.exchange import (
    Answer,
    Defender,
    Modifiers,
    Result,
    Roll,
    Strike,
    Threat,
    dice_in,
    total_of,
)
from fraylog.domain.rules.fields import Field
from fraylog.domain.rules.hidden_room import resolution
from fraylog.domain.rules.hidden_room.modifiers import (
    attack_modifiers,
    defense_modifiers,
    score,
    static,
)
from fraylog.domain.rules.hidden_room.sheet import (
    CASTING_ABILITY,
    DEFENSES,
    MAX_LEVEL,
    Options,
    Sheet,
    Spell,
    Weapon,
)
from fraylog.domain.rules.reading import Values
from fraylog.domain.rules.ruleset import Arm, Choice, Defense, DieAsked, Odds, Ruleset
from fraylog.domain.typed import match_key


class HiddenRoom(Ruleset[Sheet, Options]):
    name = "hidden-room"
    version = 1
    title = "The Hidden Room"
    about = "Weapons and spells meet one of five defenses. The party rolls to attack and to defend."
    credit = "The Hidden Room uses the Apparatus rules (games.vacare.org)."
    sheet_type = Sheet
    options_type = Options
    attack_fields = (
        Field(
            "choice",
            "Ability",
            name="ability",
            choices=("might", "agility"),
            help="Left out, the higher one.",
        ),
    )
    attack_dice = (DieAsked("attack", 20),)
    choices = MappingProxyType(
        {"roll": Choice("Roll to defend", "Reach the Attack Score, and the attack misses.")}
    )
    unprompted_choice = "roll"

    def complete(self, sheet: Values, faults: list[Fault]) -> None:
        sheet.setdefault("level", min(MAX_LEVEL, sum(sheet.get("classes", {}).values())) or 1)
        for place, weapon in enumerate(sheet.get("weapons", ())):
            if weapon.get("tags") == [] and "attack_bonus" not in weapon:
                message = "a weapon needs the tag forceful or finesse, or an attack_bonus"
                faults.append(Fault(message, f"weapons[{place}].tags"))
        for place, spell in enumerate(sheet.get("spells", ())):
            known = match_key(spell.get("class", "")) in CASTING_ABILITY
            if spell and not known and not spell.keys() & {"ability", "attack_bonus"}:
                classes = " or ".join(CASTING_ABILITY)
                message = f"a spell needs the class {classes}, or an ability or an attack_bonus"
                faults.append(Fault(message, f"spells[{place}].ability"))

    def initiative(self, sheet: Sheet) -> Modifiers:
        return (score(sheet, "agility"), score(sheet, "wits"))

    def arms(self, sheet: Sheet) -> list[Arm]:
        arms: tuple[Weapon | Spell, ...] = (*sheet.weapons, *sheet.spells)
        return [_arm(sheet, arm) for arm in arms]

    def defenses(self, sheet: Sheet, options: Options) -> list[Defense]:
        numbers = {d: static(defense_modifiers(sheet, d, options), options) for d in DEFENSES}
        return [Defense(name.title(), total_of(parts), parts) for name, parts in numbers.items()]

    def defense_dice(self, sheet: Sheet) -> Mapping[str, DieAsked]:
        return {"roll": DieAsked("defense", 20)}

    def check_strike(self, attacker: Sheet, strike: Strike, targets: int) -> Strike:
        return resolution.check_strike(attacker, strike, targets)

    def damage_dice(self, attacker: Sheet, strike: Strike) -> set[int]:
        return set(dice_in(resolution.arm_used(attacker, strike).damage))

    def roller(self, target_side: str, options: Options) -> Literal["attacker", "defender"]:
        return resolution.roller(target_side, options)

    def attack(
        self, attacker: Sheet, strike: Strike, target: Sheet, options: Options, dice: Roller
    ) -> Threat:
        return resolution.attack(attacker, strike, target, options, dice)

    def choices_for(self, threat: Threat, defender: Defender, options: Options) -> tuple[str, ...]:
        return ("roll",) if threat.defense and not defender.down else ()

    def check_answer(
        self, threat: Threat, answer: Answer, defender: Defender, options: Options
    ) -> None:
        if answer.choice != "roll":
            raise Refusal("illegal", "The Hidden Room has one answer to an attack: roll")

    def defend(
        self,
        threat: Threat,
        answer: Answer,
        target: Sheet,
        options: Options,
        dice: Roller,
        damage: Roller,
    ) -> Result:
        return resolution.defend(threat, answer, target, options, dice, damage)

    def odds(self, attacker: Sheet, strike: Strike, target: Sheet, options: Options) -> Odds:
        return Odds(resolution.chance_to_hit(attacker, strike, target, options))

    def explain(self, roll: Roll) -> str:
        if roll.by == "attacker":
            return f"An attack roll equal to or above {roll.against_name} hits."
        return "A defense roll equal to or above the Attack Score makes the attack miss."


def _arm(sheet: Sheet, arm: Weapon | Spell) -> Arm:
    modifiers = attack_modifiers(sheet, arm)
    is_spell = isinstance(arm, Spell)
    chooses = isinstance(arm, Weapon) and len(arm.tags) == 2 and arm.attack_bonus is None
    return Arm(
        kind="spell" if is_spell else "weapon",
        name=arm.name,
        bonus=total_of(modifiers),
        modifiers=modifiers,
        damage=str(arm.damage),
        damage_dice=dice_in(arm.damage),
        max_targets=resolution.MAX_SPELL_TARGETS if is_spell else 1,
        fields=["ability"] if chooses else [],
    )
