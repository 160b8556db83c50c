"""The tally: hits and defenses by combatant, damage by round, and each seat's luck."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from operator import mul

from msgspec.structs import asdict

from fraylog.domain.state import GM
from fraylog.projections.patch import Json, diff
from fraylog.projections.scores import NONE_ROLLED, blank_score
from fraylog.projections.view import View

FEWEST_ROLLS = 10
_FAIR_MEAN = 10.5
_FAIR_SPREAD = sqrt((20**2 - 1) / 12)
_ONE_TIME_IN_TWENTY = 1.96


def tally(view: View) -> Json:
    return {
        "combatants": {
            key: _row(view, key) for key in {**view.scores.combatants, **view.fight.combatants}
        },
        "seats": {seat: _seat(view, seat) for seat in (GM, *view.table.seats)},
        "rounds": _rounds(view.scores.rounds.items()),
    }


def tally_patch(before: View, after: View) -> Json:
    if before.table is not after.table:
        return diff(tally(before) if before.seq else {}, tally(after))
    patch: Json = {}
    if combatants := _combatants_patch(before, after):
        patch["combatants"] = combatants
    if before.faces is not after.faces:
        seats = (GM, *after.table.seats)
        rolled = [seat for seat in seats if before.faces.get(seat) is not after.faces.get(seat)]
        patch["seats"] = {seat: _seat_patch(before, after, seat) for seat in rolled}
    old, new = before.scores.rounds, after.scores.rounds
    if old is not new:
        gone, come = old.items() - new.items(), new.items() - old.items()
        if rounds := diff(_rounds(gone), _rounds(come)):
            patch["rounds"] = rounds
    return patch


def _combatants_patch(before: View, after: View) -> Json:
    moved = _changed(before.scores.combatants, after.scores.combatants)
    moved += _changed(before.fight.combatants, after.fight.combatants)
    patch: Json = {}
    for key in dict.fromkeys(moved):
        was, now = _row(before, key), _row(after, key)
        if was != now:
            patch[key] = diff(was, now) if was and now else now
    return patch


def _changed(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    if old is new:
        return []
    return [key for key, value in new.items() if value is not old.get(key)] + [
        *old.keys() - new.keys()
    ]


def _seat_patch(before: View, after: View, seat: str) -> Json:
    old, new = before.faces.get(seat, NONE_ROLLED), after.faces[seat]
    faces = {str(face): count for face, count in enumerate(new, 1) if count != old[face - 1]}
    return {"d20": faces, **_luck(new)}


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


def _row(view: View, key: str) -> Json | None:
    """There is one for everyone at the table, and for those who fought and have left."""
    score, combatant = view.scores.combatants.get(key), view.fight.combatants.get(key)
    if combatant is None:
        return asdict(score) if score else None
    row = asdict(score or blank_score(view.fight, key))
    row["name"], row["side"] = combatant.name, combatant.side
    return row


def _seat(view: View, seat: str) -> Json:
    counts = view.faces.get(seat, NONE_ROLLED)
    return {
        "name": view.table.seats.get(seat, "GM"),
        "d20": {str(face): count for face, count in enumerate(counts, 1) if count},
        **_luck(counts),
    }


def _luck(counts: Sequence[int]) -> Json:
    rolls = sum(counts)
    mean = sum(map(mul, counts, range(1, 21))) / rolls if rolls else 0
    luck, verdict = judge_luck(mean, rolls)
    return {"rolls": rolls, "mean": round(mean, 2), "luck": luck, "verdict": verdict}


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
