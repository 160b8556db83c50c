"""The further verbs of an attack: roll, check and ask. Effects' modifiers are added here."""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec.structs import replace

from fraylog.domain.dice.die import Dice, Die, sum_of
from fraylog.domain.dice.formula import Parts, scaled, total_of_parts
from fraylog.domain.dice.source import DiceSource
from fraylog.domain.engine import events as e
from fraylog.domain.engine.draft import Draft
from fraylog.domain.engine.nouns.action import Blow, Outcome, Threat, Wound
from fraylog.domain.engine.nouns.check import Check, Modifiers, Role, itemise, kept_die, total_of
from fraylog.domain.engine.nouns.effect import Bearer, S
from fraylog.domain.engine.system import O
from fraylog.domain.engine.verbs import effects, pools
from fraylog.domain.engine.verbs.action import Action
from fraylog.domain.sheets.actions import Consequence


class Attack(Action[S, O]):
    """An attack on one target, or the answer to one. Its rolls go to the side that makes them."""

    def __init__(
        self,
        draft: Draft,
        opening: e.Declared | e.Answered,
        attacker_open: bool,
        dice: DiceSource,
        put_to_target: "Callable[[Attack[S, O], Threat], Outcome]",
    ) -> None:
        super().__init__(draft, opening.target, opening.action, opening.attacker, dice)
        self.opening = opening
        self.attacker_open = attacker_open
        self._put_to_target = put_to_target
        self._visibility = self.target.visibility
        self._checks: list[Check] = []
        self._rolled: dict[Role, Modifiers] = {}
        self.threat: Threat | None = None
        self.dealt = 0
        self._tags: tuple[str, ...] = ()
        self.wound: Wound | None = None
        self.fells = False
        self.on_hit: list[Consequence] = []
        """Of each blow that got through."""
        self.prompt: str | None = None

    @property
    def attacker(self) -> Bearer[S]:
        """Not for an answer, by which time it may be gone."""
        there = self.draft.fight.combatants[self.opening.attacker]
        return cast("Bearer[S]", self.draft.bearer(there))

    def is_sealed(self, by: Role) -> bool:
        """Whether players are kept from this side's dice, other than a check's own."""
        if by == "attacker" and self._visibility != "hidden":
            return not self.attacker_open
        return self._visibility != "open"

    def roll(self, label: str, sides: int, by: Role = "attacker", part: int = 0) -> Die:
        return self.dice.roll(label, self.is_sealed(by), part, sides)

    def _is_modified(self) -> bool:
        """Most attacks are not, and this is much cheaper than finding out how."""
        both = self.draft.fight.combatants
        one, other = both[self.opening.attacker], both[self._target]
        return (
            bool(one.effects or other.effects)
            or "modifiers" in one.sheet
            or "modifiers" in other.sheet
        )

    def _from_effects(self, side: Role, defense: str = "") -> Modifiers:
        """Rolled once for the attack, however many checks it makes."""
        if side not in self._rolled:
            draft, target = self.draft, self.target
            if side == "attacker":
                attacker = draft.fight.combatants[self.opening.attacker]
                unrolled = effects.modifiers_on(draft, attacker, "attack")
                unrolled += effects.modifiers_on(draft, target, "attacks_against")
            else:
                unrolled = effects.modifiers_on(
                    draft, target, *self.system.kinds_of_defense(defense)
                )
            whose = effects.OWN if side == "attacker" else effects.OTHERS
            self._rolled[side] = (
                effects.roll_modifiers(
                    draft, self.number, self.dice, unrolled, self.is_sealed(side), whose
                )
                if unrolled
                else ()
            )
        return self._rolled[side]

    def check(
        self,
        label: str,
        modifiers: Modifiers,
        against: tuple[str, Modifiers],
        weapon: str,
        by: Role = "attacker",
        part: int = 0,
    ) -> Check:
        """Roll a d20 and add it up. The check is on record once it is given to `grade`."""
        name, parts = against
        if by == "attacker" and self._is_modified():
            modifiers += self._from_effects("attacker")
            parts += self._from_effects("defender", name)
        elif by == "defender" and self.threat:
            modifiers += self._from_effects("defender", self.threat.defense or "")
        hidden = self._visibility == "hidden"
        dice = effects.roll_d20(self.draft, self.dice, label, hidden, part, modifiers)
        total = kept_die(dice).face + total_of(modifiers)
        return Check(by, dice, modifiers, total, name, total_of(parts), parts, weapon, part)

    def grade(self, check: Check, grade: int | None = None, critical: bool = False) -> bool:
        """Returns whether it reached its number."""
        self._checks.append(check := replace(check, grade=grade, critical=critical))
        self.draft.record(e.Checked(self.number, check))
        return check.reached

    def ask(
        self,
        blows: Sequence[Blow],
        marks: tuple[str, ...] = (),
        defense: str | None = None,
        score: Modifiers | None = None,
    ) -> Outcome:
        """Prompt the target. One that has no choice, or never asks for one, defends at once."""
        if score is not None:
            score += self._from_effects("attacker")
        attacker = self.draft.fight.combatants[self.opening.attacker]
        to_damage = tuple(effects.modifiers_on(self.draft, attacker, "damage"))
        apparent = None
        if to_damage and any(each.secret for each in to_damage):
            apparent = tuple(effects.modifiers_in_view(self.draft, attacker, "damage"))
        self.threat = Threat(
            tuple(self._checks), tuple(blows), marks, defense, score, to_damage, apparent
        )
        return self._put_to_target(self, self.threat)

    def react(
        self, choice: str, part: int, dice: Dice = (), modifiers: Modifiers | None = None
    ) -> None:
        own = choice not in self.system.words.choices
        self.draft.record(e.Reacted(self.number, choice, part, dice, modifiers, own))

    def roll_damage(
        self, blow: Blow, grade: int | None = None, absorbed: int | None = None, half: bool = False
    ) -> int:
        """What a blow deals, which is never below 0. One that is wholly absorbed was stopped."""
        sealed, added = self.is_sealed("attacker"), blow.modifiers
        bonuses: Parts = ((None, total_of(added) - (absorbed or 0)),)
        for each in self.threat.to_damage if self.threat else ():
            how = (self.dice, each, sealed, effects.OWN, blow.throws)
            modifier, more = effects.roll_modifier(self.draft, self.number, *how)
            added, bonuses = (*added, modifier), bonuses + more
        parts: Parts = ()
        dice: Dice = ()
        for amount in (blow.damage[min(grade or 1, len(blow.damage)) - 1], *blow.extra):
            more, thrown = effects.roll(self.dice, amount, "damage", sealed, blow.part, blow.throws)
            parts, dice = parts + more, dice + thrown
        # Whatever the formula adds to its dice, so that faces and modifiers make up the sum.
        modifiers = itemise(("Base damage", total_of_parts(parts) - sum_of(dice))) + added
        parts += bonuses
        if half:
            whole, parts = total_of_parts(parts), scaled(parts, divisor=2)
            modifiers += itemise(("Halved", total_of_parts(parts) - whole))
        stopped = absorbed is not None and total_of_parts(parts) <= 0
        damage, soaked = self._soak(parts, blow.tags)
        self.dealt += damage
        self._tags += blow.tags
        if blow.on_hit and not stopped:
            self.on_hit.append(blow.on_hit)
        dealt = (damage, blow.weapon, grade, dice, modifiers, stopped, blow.part, soaked)
        self.draft.record(e.Dealt(self.number, *dealt))
        return damage

    def land(self) -> None:
        """The damage of all its blows at once. The attack's own feed item tells of it."""
        if self.dealt:
            self.wound = self._wound(self.dealt, self._tags)
            self._set(pools.after_damage(self.target, self.dealt))
            self.fells = self.is_down and not self.wound.was_down
