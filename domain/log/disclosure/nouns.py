"""The nouns as a viewer sees them. Each side's numbers show only if that side is open.

`lifted` is for the GM, from whom the screen keeps nothing.
"""

from collections.abc import Iterable
from itertools import filterfalse
from operator import attrgetter

from fraylog.domain.dice.die import Dice
from fraylog.domain.engine.nouns.action import Face, Soaked, Threat
from fraylog.domain.engine.nouns.check import Check, Modifier, Modifiers, unnamed
from fraylog.domain.engine.nouns.effect import Effect
from fraylog.domain.engine.nouns.prompt import Prompt, Request
from fraylog.domain.engine.screen import is_sealed
from fraylog.domain.engine.state import Fight
from fraylog.domain.log.public import state as public

_IS_SEALED = attrgetter("sealed")


def dice(thrown: Dice) -> Dice:
    return tuple(filterfalse(_IS_SEALED, thrown))


def faces(apart: Iterable[Face], lifted: bool) -> public.Faces:
    return tuple([(face.label, face.face) for face in apart if lifted or not face.sealed])


def modifiers(whole: Modifiers, lifted: bool) -> Modifiers:
    for each in () if lifted else whole:
        if each.dice or each.secret:
            return tuple(
                Modifier(m.name, m.value, dice(m.dice), word=m.word) for m in unnamed(whole)
            )
    return whole


def damage(whole: int, soaked: Soaked | None, is_open: bool, lifted: bool) -> tuple[int, Modifiers]:
    """Of a screened target, players learn only what was dealt, and not what it made of that."""
    if soaked is None:
        return whole, ()
    return (whole, modifiers(soaked.changes, lifted)) if is_open else (soaked.before, ())


def if_in_view(fight: Fight, key: str | None, lifted: bool) -> str | None:
    """The id of one who caused something, while it is in view."""
    there = fight.combatants.get(key or "")
    return key if there and (lifted or there.visibility != "hidden") else None


def effect(whole: Effect, fight: Fight, bearer_open: bool, lifted: bool) -> public.Effect:
    end, ongoing, ends_on = whole.until, whole.ongoing, whole.ends_on
    each_turn = None
    if ongoing:
        kind = "heal" if ongoing.damage is None else "damage"
        each_turn = (kind, ongoing.damage or ongoing.heal or 0, ongoing.at)
    number_shows = lifted or (bearer_open and not whole.veiled)
    return public.Effect(
        whole.id,
        whole.name,
        public.Until(end.combatant, end.at, end.turns) if end else None,
        tuple([(boost.to, boost.value) for boost in whole.modifiers]),
        each_turn,
        (ends_on.check, ends_on.against if number_shows else None) if ends_on else None,
        if_in_view(fight, whole.source, lifted),
        whole.parent[1] if whole.parent and (lifted or _in_view(fight, *whole.parent)) else None,
        whole.details,
    )


def _in_view(fight: Fight, bearer: str, key: str) -> bool:
    held = fight.combatants[bearer].effects if if_in_view(fight, bearer, lifted=False) else ()
    return any(each.id == key and not is_sealed(fight, each) for each in held)


def check(whole: Check, attacker_open: bool, target_open: bool, lifted: bool) -> public.Check:
    by_attacker = whole.by == "attacker"
    own, other = (attacker_open, target_open) if by_attacker else (target_open, attacker_open)
    return public.Check(
        whole.by,
        whole.dice if lifted else dice(whole.dice),
        modifiers(whole.modifiers, lifted) if own else None,
        whole.total if own else None,
        whole.against_name,
        whole.against if other else None,
        modifiers(whole.against_modifiers, lifted) if other else None,
        whole.weapon if attacker_open else None,
        whole.grade,
        whole.critical and (lifted or not whole.dice[0].sealed),
    )


def threat(whole: Threat, attacker_open: bool, target_open: bool, lifted: bool) -> public.Threat:
    blows = [
        public.Blow(x.part, x.weapon, x.damage, x.modifiers, x.grade, x.extra, x.throws, x.tags)
        if attacker_open
        else public.Blow(x.part, None, (), (), x.grade)
        for x in whole.blows
    ]
    to_damage = whole.to_damage if whole.apparent is None else whole.apparent
    return public.Threat(
        tuple([check(each, attacker_open, target_open, lifted) for each in whole.checks]),
        tuple(blows),
        whole.marks,
        whole.defense,
        modifiers(whole.score, lifted) if attacker_open and whole.score else None,
        tuple([(u.name, u.value) for u in to_damage if attacker_open]),
    )


def prompt(whole: Prompt, target_open: bool, lifted: bool) -> public.Prompt:
    kept = whole.kept if target_open else None
    return public.Prompt(
        whole.id,
        whole.seq,
        whole.attacker,
        whole.attacker_name,
        whole.attacker_open,
        whole.target,
        whole.choices if target_open else (),
        threat(whole.threat, lifted or whole.attacker_open, target_open, lifted),
        public.Kept(kept.choice, kept.bonus, faces(kept.faces, lifted)) if kept else None,
    )


def request(whole: Request, fight: Fight, lifted: bool) -> public.Request:
    asked, source = whole.asked, whole.stake.source
    against = asked.against if lifted or not asked.veiled else None
    who = if_in_view(fight, source, lifted)
    held = [x for x in fight.combatants[whole.target].effects if x.id == whole.stake.about]
    reason = next((x.name for x in held if lifted or not is_sealed(fight, x)), None)
    return public.Request(whole.id, whole.seq, whole.target, asked.name, against, who, reason)
