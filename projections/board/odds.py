"""The odds of an attack or a check, worked out from what the viewer can see and nothing more."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec.structs import replace

from fraylog.domain.dice.formula import Group
from fraylog.domain.dice.notation import parse
from fraylog.domain.engine import system as rules
from fraylog.domain.engine.commands import Attack, RollCheck, Use
from fraylog.domain.engine.decide.play.attacks import check_strike, strike_of
from fraylog.domain.engine.nouns.action import Strike
from fraylog.domain.engine.nouns.check import FAILS, Asked, Unrolled, faces_kept, keep_of, total_of
from fraylog.domain.engine.nouns.effect import Bearer
from fraylog.domain.engine.verbs.effects import strongest
from fraylog.domain.history.view import View
from fraylog.domain.refusal import Refusal
from fraylog.domain.sheets.base import BaseSheet, pick
from fraylog.projections.views import AnyCombatant, bearer_seen, for_the_rules, system_of
from fraylog.projections.wire import Modifier, Modifiers, Wire, widened

MOST_SHIFTS = 100
"""Where effects' dice can add up in more ways than this, no odds are given."""


class Chance(Wire):
    fraction: str
    chance: float


class Odds(Wire):
    """A system adds the chance of each grade, and of each mark."""

    roller: str
    hit: Chance | None = None
    spared: list[tuple[int, str]] | None = None
    critical: Chance | None = None
    success: Chance | None = None
    edges: Modifiers | None = None
    doubles_on: int | None = None


def attack_odds(view: View, attack: Attack) -> dict[str, dict[str, Odds]]:
    system = system_of(view)
    options = system.options.typed(view.fight.options)
    attacker = _combatant(view, attack.attacker, "attacker")
    targets = [_combatant(view, key, "targets") for key in attack.targets]
    strike = strike_of(attack)
    sheet = system.sheets.typed(attacker.sheet) if attacker.sheet else None
    if sheet:
        strike = check_strike(system, sheet, strike, len(targets))
    by_target = {target.id: Odds(system.roller(target.side, options)) for target in targets}
    for target in targets:
        _foresee(by_target[target.id], view, attacker, strike, target)
        if odds := _with_effects(view, attacker, strike, target):
            own: dict[str, object] = {}
            if system.words.grade:
                own[system.words.grade.counts] = {
                    str(n): _chance(p) for n, p in odds.grades.items()
                }
            own |= {mark: _chance(part) for mark, part in odds.marks.items()}
            shown = by_target[target.id]
            shown.hit, shown.spared = _chance(odds.hit), sorted(odds.spared) or None
            shown.critical = None if odds.critical is None else _chance(odds.critical)
            by_target[target.id] = widened(shown, own)
    return {"targets": by_target}


def _foresee(
    odds: Odds, view: View, attacker: AnyCombatant, strike: Strike, target: AnyCombatant
) -> None:
    """Which dice to throw is no secret, even against a screened target: a blank sheet stands in."""
    system = system_of(view)
    if not (own := bearer_seen(system, attacker)):
        return
    blank = {"name": target.name, "visibility": target.visibility}
    other = bearer_seen(system, target) or Bearer(
        target.id,
        system.sheets.typed(system.sheets.checked(blank)),
        [*map(for_the_rules, target.effects)],
    )
    options = system.options.typed(view.fight.options)
    on, ahead = partial(strongest, system, options), system.prospect(own, strike, other, options)
    held = on(own, "attack") + on(other, "attacks_against")
    named = [(x.name, x.word) for x in ahead.modifiers] + [(x.name, x.word) for x in held]
    odds.edges = tuple(Modifier(name, 0, word=word) for name, word in named if word) or None
    odds.doubles_on = ahead.doubles_on


def _with_effects(
    view: View, attacker: AnyCombatant, strike: Strike, target: AnyCombatant
) -> rules.Odds | None:
    """The odds at each bonus that the effects can come to, weighed by how likely it is."""
    system = system_of(view)
    own, other = bearer_seen(system, attacker), bearer_seen(system, target)
    if not (own and other):
        return None
    hit, options = Fraction(0), system.options.typed(view.fight.options)
    on = partial(strongest, system, options)
    helping = on(own, "attack") + on(other, "attacks_against")
    guarding = on(other, *system.kinds_of_defense(system.defense_met(own.sheet, strike)))
    if not (shifts := _ways_to_add_up(helping, guarding)):
        return None
    strike = replace(strike, edges=(*strike.edges, *(x.word for x in helping if x.word)))
    grades: dict[int, Fraction] = {}
    marks: dict[str, Fraction] = {}
    spared, critical = [], None
    for shift, ways in shifts.items():
        weight = Fraction(ways, shifts.total())
        odds = system.odds(own, replace(strike, bonus=strike.bonus + shift), other, options)
        hit += weight * odds.hit
        grades = {n: grades.get(n, 0) + weight * part for n, part in odds.grades.items()}
        marks = {name: marks.get(name, 0) + weight * part for name, part in odds.marks.items()}
        if odds.critical is not None:
            critical = (critical or Fraction(0)) + weight * odds.critical
        spared.append(odds.spared)
    return rules.Odds(hit, grades, marks, critical, frozenset.intersection(*spared))


def check_odds(view: View, command: Use | RollCheck) -> dict[str, dict[str, Odds]]:
    """Of a check, or of the one that an action puts to its targets."""
    system = system_of(view)
    edges = system.read_edges([command.edge])
    asked, keys = None, command.targets if isinstance(command, Use) else command.combatants
    if isinstance(command, RollCheck):
        sheets = [_combatant(view, key, "combatants").sheet or {} for key in keys]
        name = system.read_check(command.name, sheets)
        asked = Asked(name, command.against, command.bonus, edges=edges)
    elif actor := bearer_seen(system, _combatant(view, command.actor, "actor")):
        action = pick(actor.sheet, "action", actor.sheet.actions, command.action)
        if action.check is None:
            raise Refusal("illegal", f"{action.name} calls for no check")
        asked = Asked(
            action.check.name, action.check.against, edges=() if action.attacks else edges
        )
    rollers = {key: bearer_seen(system, _combatant(view, key, "targets")) for key in keys}
    return {
        "targets": {
            key: Odds(
                "defender", success=_success(view, roller, asked) if roller and asked else None
            )
            for key, roller in rollers.items()
        }
    }


def _success(view: View, roller: Bearer[BaseSheet], asked: Asked) -> Chance | None:
    system = system_of(view)
    options = system.options.typed(view.fight.options)
    held = strongest(system, options, roller, *system.kinds_of_check(asked.name))
    if asked.against is None or not (shifts := _ways_to_add_up(held)):
        return None
    words = [*asked.edges, *(each.word for each in held)]
    faces = faces_kept(keep_of(words, system.words.edges))
    own = asked.bonus + total_of(system.check_modifiers(roller.sheet, options, asked.name))
    falls = product(faces, shifts)
    ways = sum(faces[n] * shifts[shift] for n, shift in falls if n + shift + own >= asked.against)
    return _chance(Fraction(0 if FAILS in words else ways, faces.total() * shifts.total()))


def _ways_to_add_up(plus: Sequence[Unrolled], minus: Sequence[Unrolled] = ()) -> Counter[int]:
    totals = Counter({0: 1})
    for sign, each in (*product([1], plus), *product([-1], minus)):
        for term in () if each.word else parse(str(each.value)).terms:
            group, signed = term.value, sign * term.sign
            if isinstance(group, Group):
                throws = [range(1, group.sides + 1) if group.sides else range(-1, 2)] * group.count
            else:
                throws = [range(group, group + 1)] if isinstance(group, int) else []
            for faces in throws:
                was, totals = totals, Counter()
                for total, ways in was.items():
                    totals.update(dict.fromkeys((total + signed * face for face in faces), ways))
                if len(totals) > MOST_SHIFTS:
                    return Counter()
    return totals


def _combatant(view: View, key: str, field: str) -> AnyCombatant:
    if key not in view.fight.combatants:
        raise Refusal("not_found", f"{field}: there is no such combatant")
    return view.fight.combatants[key]


def _chance(fraction: Fraction) -> Chance:
    return Chance(str(fraction), float(fraction))
