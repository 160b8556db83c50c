"""The tally of one encounter: the counts at its end, less those before its start."""

from operator import sub
from typing import Any

from msgspec.structs import astuple

from fraylog.domain.history.history import History
from fraylog.projections.history.encounters import find_encounter
from fraylog.projections.tally.counts import NONE_ROLLED, Counts, Score
from fraylog.projections.tally.on_demand import counts_at
from fraylog.projections.tally.shapes import Tally
from fraylog.projections.tally.summary import Counted, whole


async def tally_of_encounter(history: History, number: int) -> tuple[int, Tally]:
    """With the seq at which it ended."""
    encounter = await find_encounter(history, number)
    before = await counts_at(history, encounter.seq - 1)
    end = await counts_at(history, encounter.last)
    scores = {
        key: Score(*map(_less, astuple(score), astuple(was))) if was else score
        for key, score in end.combatants.items()
        if score != (was := before.combatants.get(key))
    }
    rounds = {when: damage for when, damage in end.rounds.items() if when[0] == number}
    d20s = {
        seat: [*map(sub, faces, before.d20s.get(seat, NONE_ROLLED))]
        for seat, faces in end.d20s.items()
    }
    sides = {side: _less(grades, before.sides[side]) for side, grades in end.sides.items()}
    view = await history.recall(encounter.last)
    return view.seq, whole(Counted(view, Counts(scores, rounds, sides, {**d20s})))


def _less(now: Any, was: Any) -> Any:
    if isinstance(now, dict):
        return {key: more for key, times in now.items() if (more := times - was.get(key, 0))}
    return now - was if isinstance(now, int) else now
