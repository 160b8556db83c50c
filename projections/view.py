"""What one audience knows after an entry, and the step from one entry to the next."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from fraylog.domain import events as e
from fraylog.domain.evolve import evolve, evolve_table
from fraylog.domain.log.entry import NO_HASH, DamagedLog, Record
from fraylog.domain.log.scenes import show
from fraylog.domain.state import NO_FIGHT, NO_TABLE, Fight, Table
from fraylog.projections.scores import NO_SCORES, Faces, Scores, count_faces, score

LASTING = frozenset(get_args(e.LastingEvent))


class View(Struct, frozen=True, gc=False):
    seq: int
    hash: bytes
    table: Table
    fight: Fight
    scores: Scores
    faces: Faces


BEFORE_THE_LOG = View(0, NO_HASH, NO_TABLE, NO_FIGHT, NO_SCORES, {})


class Step(Struct, frozen=True, gc=False):
    record: Record
    behind_screen: bool
    before: View
    after: View
    struck: Sequence[int] = ()
    restored: Sequence[int] = ()


def events_of(record: Record, behind_screen: bool) -> tuple[e.Event, ...]:
    """The GM reads the sealed part, and everyone else the public one. Whispers change no state."""
    if not behind_screen:
        return record.public.events
    if record.sealed is None:
        raise DamagedLog(record.seq, "lacks its sealed part")
    return record.sealed.events


def goes_back_to(events: Sequence[e.Event]) -> int | None:
    return events[0].to if events and isinstance(events[0], e.FightRewound) else None


def advance(view: View, record: Record, behind_screen: bool, back: View | None = None) -> View:
    """`back` is the view that a correction returns to."""
    events = events_of(record, behind_screen)
    table, fight, scores = view.table, (back or view).fight, (back or view).scores
    try:
        if behind_screen:
            for event in events:
                fight = evolve(fight, event)
        elif record.public.scene:
            fight = show(fight, record.public.scene)
        if events and type(events[0]) in LASTING:
            table = evolve_table(table, events[0])
        by = record.sealed.by if behind_screen and record.sealed else record.public.by
        faces = count_faces(view.faces, by, events)
        return View(record.seq, record.hash, table, fight, score(scores, events, fight), faces)
    except (LookupError, AssertionError, TypeError) as error:
        raise DamagedLog(record.seq, "does not follow from the entries before it") from error
