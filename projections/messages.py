"""The protocol's snapshots, updates and acks, for one viewer."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from fraylog.domain.events import CombatantAdded
from fraylog.projections.board import board, board_patch
from fraylog.projections.chronicle import Chronicle
from fraylog.projections.items import Item
from fraylog.projections.patch import Json
from fraylog.projections.replay import Pager
from fraylog.projections.tally import tally, tally_patch
from fraylog.projections.view import Step, View, events_of

SNAPSHOT_ITEMS = 50


class _Message(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    pass


class Snapshot(_Message, frozen=True, tag="snapshot"):
    seq: int
    hash: str
    feed: Sequence[Item] | None = None
    board: Json | None = None
    tally: Json | None = None
    reason: str | None = None


class Update(_Message, frozen=True, tag="update"):
    seq: int
    hash: str
    feed: Sequence[Item] | None = None
    board: Json | None = None
    tally: Json | None = None
    struck: Sequence[int] | None = None
    restored: Sequence[int] | None = None


class Ack(_Message, frozen=True, tag="ack"):
    id: str
    seq: int
    feed: Sequence[Item]
    combatants: Sequence[str] | None = None


async def snapshot(
    chronicle: Chronicle, view: View, seat: str | None, wants: Collection[str], reason: str | None
) -> Snapshot:
    feed = None
    if "feed" in wants:
        feed = (await Pager(chronicle, seat, view.seq).before(view.seq + 1, SNAPSHOT_ITEMS)).items
    return Snapshot(
        view.seq,
        view.hash.hex(),
        feed,
        board(view) if "board" in wants else None,
        tally(view) if "tally" in wants else None,
        reason,
    )


def update(step: Step, items: Sequence[Item], wants: Collection[str]) -> Update:
    return Update(
        step.after.seq,
        step.after.hash.hex(),
        items if items and "feed" in wants else None,
        (board_patch(step.before, step.after) or None) if "board" in wants else None,
        (tally_patch(step.before, step.after) or None) if "tally" in wants else None,
        step.struck or None,
        step.restored or None,
    )


def ack(command_id: str, step: Step, items: Sequence[Item]) -> Ack:
    events = events_of(step.record, step.behind_screen)
    added = None
    if events and isinstance(events[0], CombatantAdded):
        added = [event.combatant for event in events if isinstance(event, CombatantAdded)]
    return Ack(command_id, step.after.seq, items, added)
