"""The running counts behind the tally."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fraylog.domain import events as e
from fraylog.domain.rules.exchange import Roll
from fraylog.domain.state import Fight

ROUNDS_KEPT = 50

Faces = dict[str, tuple[int, ...]]
"""For each seat, how often its d20s showed each face."""


class Score(Struct, frozen=True, gc=False):
    name: str
    side: str
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    strengths: dict[str, int] = {}
    defenses: dict[str, int] = {}
    dealt: int = 0
    taken: int = 0


class RoundDamage(Struct, frozen=True, gc=False):
    encounter: int
    round: int
    party: int = 0
    foe: int = 0


class Scores(Struct, frozen=True, gc=False):
    combatants: dict[str, Score]
    rounds: dict[str, RoundDamage]


NO_SCORES = Scores({}, {})


def is_critical(roll: Roll) -> bool:
    """A natural 20, in a system where that counts for something."""
    return roll.hit_strength is not None and bool(roll.dice) and roll.dice[0].face == 20


def count_faces(faces: Faces, seat: str | None, events: Sequence[e.Event]) -> Faces:
    counts: list[int] | None = None
    for event in events:
        if isinstance(event, e.DiceRolled) and event.secret:
            continue
        for die in e.dice_of(event):
            if die.sides == 20 and not die.carried:
                counts = counts or list(faces.get(seat or "", (0,) * 20))
                counts[die.face - 1] += 1
    return {**faces, seat: tuple(counts)} if counts and seat else faces


def score(scores: Scores, events: Sequence[e.Event], fight: Fight) -> Scores:
    declared: e.AttackDeclared | e.DefenseDeclared | None = None
    criticals = 0
    strengths: list[int] = []
    for event in events:
        if isinstance(event, e.AttackDeclared | e.DefenseDeclared):
            declared, criticals, strengths = event, 0, []
        elif isinstance(event, e.D20Rolled):
            criticals += is_critical(event.roll)
        elif isinstance(event, e.DamageRolled) and event.hit.hit_strength and not event.stopped:
            strengths.append(event.hit.hit_strength)
        elif isinstance(event, e.AttackResolved) and declared:
            scores = _with_exchange(scores, fight, declared, event, criticals, strengths)
    return scores


def _with_exchange(
    scores: Scores,
    fight: Fight,
    declared: e.AttackDeclared | e.DefenseDeclared,
    resolved: e.AttackResolved,
    criticals: int,
    strengths: list[int],
) -> Scores:
    rows = dict(scores.combatants)
    outcome, damage = resolved.outcome, resolved.damage
    attacker = rows.get(declared.attacker) or blank_score(fight, declared.attacker)
    by_strength = attacker.strengths
    for strength in strengths:
        by_strength = _one_more(by_strength, str(strength))
    rows[declared.attacker] = replace(
        attacker,
        attacks=attacker.attacks + isinstance(declared, e.AttackDeclared),
        hits=attacker.hits + (outcome == "hit"),
        criticals=attacker.criticals + criticals,
        strengths=by_strength,
        dealt=attacker.dealt + damage,
    )
    if outcome != "pending":
        target = rows.get(declared.target) or blank_score(fight, declared.target)
        rows[declared.target] = replace(
            target, defenses=_one_more(target.defenses, outcome), taken=target.taken + damage
        )
    rounds = scores.rounds
    if damage and (encounter := fight.encounter):
        key = f"{encounter.number}.{encounter.round}"
        dealt = rounds.get(key) or RoundDamage(encounter.number, encounter.round)
        side = attacker.side
        rounds = {**rounds, key: replace(dealt, **{side: getattr(dealt, side) + damage})}
        if len(rounds) > ROUNDS_KEPT:
            del rounds[next(iter(rounds))]
    return Scores(rows, rounds)


def blank_score(fight: Fight, key: str) -> Score:
    # An attacker can have left while its attack waited for an answer.
    combatant = fight.combatants.get(key)
    return Score(combatant.name, combatant.side) if combatant else Score("Someone", "foe")


def _one_more(counts: dict[str, int], key: str) -> dict[str, int]:
    return {**counts, key: counts.get(key, 0) + 1}
