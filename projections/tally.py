"""The tally: hits and defenses by combatant, damage by round, and each seat's luck."""

from collections.abc import Iterable
from math import sqrt

from msgspec.structs import asdict

from fraylog.domain.state import GM
from fraylog.projections.patch import Json, diff
from fraylog.projections.scores import blank_score
from fraylog.projections.view import View

FEWEST_ROLLS = 10
_FAIR_MEAN = 10.5
_FAIR_SPREAD = sqrt((20**2 - 1) / 12)
_ONE_TIME_IN_TWENTY = 1.96


def tally(view: View) -> Json:
    return {
        "combatants": {key: _row(view, key) for key in _keys(view)},
        "seats": {seat: _seat(view, seat) for seat in (GM, *view.table.seats)},
        "rounds": _rounds(view.scores.rounds.items()),
    }


def tally_patch(before: View, after: View) -> Json:
    if before.table is not after.table:
        return diff(tally(before) if before.seq else {}, tally(after))
    moved = [
        key
        for key in _keys(before) | _keys(after)
        if before.scores.combatants.get(key) is not after.scores.combatants.get(key)
        or before.fight.combatants.get(key) is not after.fight.combatants.get(key)
    ]
    rolled = [s for s in (GM, *after.table.seats) if before.faces.get(s) is not after.faces.get(s)]

    def part(view: View) -> Json:
        keys = _keys(view)
        return {
            "combatants": {key: _row(view, key) for key in moved if key in keys},
            "seats": {seat: _seat(view, seat) for seat in rolled},
        }

    patch = diff(part(before), part(after))
    old, new = before.scores.rounds.items(), after.scores.rounds.items()
    if rounds := diff(_rounds(old - new), _rounds(new - old)):
        patch["rounds"] = rounds
    return patch


def _rounds(rounds: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> Json:
    return {
        f"{encounter}.{round_}": {
            "encounter": encounter,
            "round": round_,
            "party": party,
            "foe": foe,
        }
        for (encounter, round_), (party, foe) in sorted(rounds)
    }


def _keys(view: View) -> Json:
    """Everyone at the table, and those who fought and have left."""
    return {**view.scores.combatants, **view.fight.combatants}


def _row(view: View, key: str) -> Json:
    row = asdict(view.scores.combatants.get(key) or blank_score(view.fight, key))
    if combatant := view.fight.combatants.get(key):
        row |= {"name": combatant.name, "side": combatant.side}
    return row


def _seat(view: View, seat: str) -> Json:
    counts = view.faces.get(seat, ())
    rolls = sum(counts)
    mean = sum(face * count for face, count in enumerate(counts, 1)) / rolls if rolls else 0
    luck, verdict = judge_luck(mean, rolls)
    return {
        "name": view.table.seats.get(seat, "GM"),
        "d20": {str(face): count for face, count in enumerate(counts, 1) if count},
        "rolls": rolls,
        "mean": round(mean, 2),
        "luck": luck,
        "verdict": verdict,
    }


def judge_luck(mean: float, rolls: int) -> tuple[str, str]:
    """Unusual means that a fair d20's average strays this far less than one time in twenty."""
    if rolls < FEWEST_ROLLS:
        return "too_few", "Too few rolls to say anything about luck."
    average = f"an average of {mean:.1f} over {rolls:,} rolls"
    if abs(mean - _FAIR_MEAN) <= _ONE_TIME_IN_TWENTY * _FAIR_SPREAD / sqrt(rolls):
        return "ordinary", f"Ordinary luck: {average} is normal for a fair die."
    luck, word = ("high", "good") if mean > _FAIR_MEAN else ("low", "bad")
    return luck, (
        f"Unusually {word} luck: {average}. "
        "A fair die strays this far from 10.5 less than one time in twenty."
    )
