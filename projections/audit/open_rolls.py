"""Checking outcomes from a public part alone, for an entry whose sealed part cannot be read.

Sums are added up again, and a free roll or an exchange between open combatants is run again.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from fraylog.domain import events as e
from fraylog.domain.dice.die import FUDGE, Die
from fraylog.domain.dice.notation import parse
from fraylog.domain.log.entry import DamagedLog
from fraylog.domain.refusal import Refusal
from fraylog.domain.rules.exchange import Answer, Result, Roll, total_of
from fraylog.domain.rules.ruleset import AnyRuleset
from fraylog.domain.state import Fight
from fraylog.projections.audit.dice import dice_in
from fraylog.projections.view import Step


class _Mismatch(Exception):
    pass


class _Recorded:
    """Deals the dice that an entry shows, which were checked against its seed already."""

    def __init__(self, dice: Sequence[Die]) -> None:
        self._dice = list(dice)

    def roll(self, label: str, sides: int) -> Die:
        die = next((die for die in self._dice if die.label == label), None)
        if die is None or sides != (FUDGE if die.fudge else die.sides):
            raise _Mismatch(f"its {label} dice")
        self._dice.remove(die)
        return replace(die, dropped=False)


def check_in_the_open(step: Step, ruleset: AnyRuleset) -> tuple[int, int]:
    """Returns how many outcomes were run again, and how many rest on sealed numbers."""
    events = step.record.public.events
    rerun = unseen = began = 0
    try:
        for place, event in enumerate(events):
            if isinstance(event, e.AttackDeclared | e.DefenseDeclared):
                began = place
            elif isinstance(event, e.D20Rolled):
                _check_sum(event.roll)
            elif isinstance(event, e.DiceRolled):
                again = parse(event.notation).roll(_Recorded(event.dice), "roll")
                _expect(again == (event.total, event.dice), "its total")
                rerun += 1
            elif isinstance(event, e.AttackResolved):
                checked = _rerun(step, ruleset, events[began : place + 1], event)
                rerun, unseen = rerun + checked, unseen + (not checked)
    except (_Mismatch, Refusal, ValueError) as what:
        raise DamagedLog(step.record.seq, f"does not follow the rules in {what}") from None
    return rerun, unseen


def _expect(holds: bool, what: str) -> None:
    if not holds:
        raise _Mismatch(what)


def _check_sum(roll: Roll) -> None:
    # A hidden target that was revealed only later leaves a roll with no dice to add up.
    if roll.total is not None and roll.dice:
        faces = sum(die.face for die in roll.dice)
        _expect(roll.total == faces + total_of(roll.modifiers or ()), "its sum")


def _rerun(
    step: Step, ruleset: AnyRuleset, events: Sequence[e.Event], resolved: e.AttackResolved
) -> bool:
    declared, fight = events[0], step.after.fight
    assert isinstance(declared, e.AttackDeclared | e.DefenseDeclared)
    hits = [(event.hit, event.stopped) for event in events if isinstance(event, e.DamageRolled)]
    _expect(resolved.damage == sum(hit.damage for hit, _ in hits), "its damage")
    target = _sheet(ruleset, fight, declared.target)
    options, dice = ruleset.options(fight.options), _Recorded(dice_in(events))
    if isinstance(declared, e.AttackDeclared):
        attacker = _sheet(ruleset, fight, declared.attacker)
        if not (target and attacker and declared.strike):
            return False
        threat = ruleset.attack(attacker, declared.strike, target, options, dice)
        answer, rolls = Answer(ruleset.unprompted_choice), list(threat.rolls)
    else:
        prompt = step.before.fight.prompts[declared.prompt]
        if not (target and prompt.attacker_open):
            return False
        threat, answer, rolls = prompt.threat, declared.answer, []

    result = Result("miss")
    if resolved.prompt:
        waiting = fight.prompts[resolved.prompt].threat
        _expect(bool(threat.blows) and waiting == threat, "the blow that awaits its defense")
    else:
        if threat.blows:
            result = ruleset.defend(threat, answer, target, options, dice, dice)
        _expect(result.outcome == resolved.outcome, "its outcome")
    rolls += [result.roll] if result.roll else []
    _expect(
        rolls == [event.roll for event in events if isinstance(event, e.D20Rolled)], "its rolls"
    )
    _expect(list(result.damage) == hits, "its damage")
    return True


def _sheet(ruleset: AnyRuleset, fight: Fight, key: str) -> object:
    sheet = fight.combatants[key].sheet
    return ruleset.sheet(sheet) if sheet else None
