"""The running counts behind the tally."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fraylog.domain import events as e
from fraylog.domain.rules.exchange import Roll
from fraylog.domain.state import Encounter, Fight

ROUNDS_KEPT = 50

_THROWS_D20S = frozenset({e.D20Rolled, e.InitiativeSet, e.DiceRolled})
NONE_ROLLED = (0,) * 20

Faces = dict[str, Sequence[int]]
"""For each seat, how often its d20s showed each face."""

Rounds = dict[tuple[int, int], tuple[int, int]]
"""By encounter and round, the damage dealt by the party and by its foes."""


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


class Scores(Struct, frozen=True, gc=False):
    combatants: dict[str, Score]
    rounds: Rounds


NO_SCORES = Scores({}, {})


def is_critical(roll: Roll) -> bool:
    """A natural 20, in a system where that counts for something."""
    return roll.hit_strength is not None and bool(roll.dice) and roll.dice[0].face == 20


def count_faces(faces: Faces, seat: str | None, events: Sequence[e.Event]) -> Faces:
    counts: list[int] | None = None
    for event in events:
        if type(event) in _THROWS_D20S and not (type(event) is e.DiceRolled and event.secret):
            for die in e.dice_of(event):
                if die.sides == 20 and not die.carried:
                    counts = counts or [*faces.get(seat or "", NONE_ROLLED)]
                    counts[die.face - 1] += 1
    return {**faces, seat: counts} if counts and seat else faces


def score(scores: Scores, events: Sequence[e.Event], fight: Fight) -> Scores:
    declared: e.AttackDeclared | e.DefenseDeclared | None = None
    criticals = 0
    strengths: list[int] = []
    for event in events:
        if type(event) is e.AttackDeclared or type(event) is e.DefenseDeclared:
            declared, criticals, strengths = event, 0, []
        elif type(event) is e.D20Rolled:
            criticals += is_critical(event.roll)
        elif type(event) is e.DamageRolled and event.hit.hit_strength and not event.stopped:
            strengths.append(event.hit.hit_strength)
        elif type(event) is e.AttackResolved and declared:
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
    rows = scores.combatants.copy()
    outcome, damage = resolved.outcome, resolved.damage
    was = rows.get(declared.attacker) or blank_score(fight, declared.attacker)
    by_strength = was.strengths
    for strength in strengths:
        by_strength = _one_more(by_strength, str(strength))
    rows[declared.attacker] = Score(
        was.name,
        was.side,
        was.attacks + (type(declared) is e.AttackDeclared),
        was.hits + (outcome == "hit"),
        was.criticals + criticals,
        by_strength,
        was.defenses,
        was.dealt + damage,
        was.taken,
    )
    if outcome != "pending":
        target = rows.get(declared.target) or blank_score(fight, declared.target)
        rows[declared.target] = replace(
            target, defenses=_one_more(target.defenses, outcome), taken=target.taken + damage
        )
    if damage and fight.encounter:
        return Scores(rows, _with_damage(scores.rounds, fight.encounter, was.side, damage))
    return Scores(rows, scores.rounds)


def _with_damage(rounds: Rounds, now: Encounter, side: str, damage: int) -> Rounds:
    key = (now.number, now.round)
    party, foe = rounds.get(key, (0, 0))
    rounds = rounds.copy()
    rounds[key] = (party + damage, foe) if side == "party" else (party, foe + damage)
    if len(rounds) > ROUNDS_KEPT:
        del rounds[next(iter(rounds))]
    return rounds


def blank_score(fight: Fight, key: str) -> Score:
    # An attacker can have left while its attack waited for an answer.
    combatant = fight.combatants.get(key)
    return Score(combatant.name, combatant.side) if combatant else Score("Someone", "foe")


def _one_more(counts: dict[str, int], key: str) -> dict[str, int]:
    counts = counts.copy()
    counts[key] = counts.get(key, 0) + 1
    return counts
