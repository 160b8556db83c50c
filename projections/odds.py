"""The odds of an attack, worked out from what the viewer can see and nothing more."""

from fractions import Fraction

from fraylog.domain.commands import Attack
from fraylog.domain.decide.attacks import strike_of
from fraylog.domain.refusal import Refusal
from fraylog.domain.rules.registry import RULESETS
from fraylog.domain.rules.ruleset import Odds
from fraylog.domain.state import Combatant
from fraylog.projections.patch import Json
from fraylog.projections.view import View


def attack_odds(view: View, attack: Attack) -> Json:
    ruleset = RULESETS[view.table.rules]
    options = ruleset.options(view.fight.options)
    attacker = _combatant(view, attack.attacker, "attacker")
    targets = [_combatant(view, key, "targets") for key in attack.targets]
    strike = strike_of(attack)
    sheet = ruleset.sheet(attacker.sheet) if attacker.sheet else None
    if sheet:
        strike = ruleset.check_strike(sheet, strike, len(targets))
    by_target: Json = {}
    for target in targets:
        by_target[target.id] = {"roller": ruleset.roller(target.side, options)}
        if sheet and target.sheet:
            odds = ruleset.odds(sheet, strike, ruleset.sheet(target.sheet), options)
            by_target[target.id] |= _chances(odds)
    return {"targets": by_target}


def _combatant(view: View, key: str, field: str) -> Combatant:
    if key not in view.fight.combatants:
        raise Refusal("not_found", f"{field}: there is no such combatant")
    return view.fight.combatants[key]


def _chances(odds: Odds) -> Json:
    chances: Json = {"hit": _chance(odds.hit)}
    if odds.strengths is not None:
        chances["strengths"] = {str(n): _chance(part) for n, part in odds.strengths.items()}
    if odds.double_hit is not None:
        chances["double_hit"] = _chance(odds.double_hit)
    return chances


def _chance(fraction: Fraction) -> Json:
    return {"fraction": str(fraction), "chance": float(fraction)}
