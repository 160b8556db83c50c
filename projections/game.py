"""A table's log folded for both audiences: all that is needed to write its next entry."""

from typing import get_args

from fraylog.domain import commands as c
from fraylog.domain.decide import check_role
from fraylog.domain.decide.draft import Past
from fraylog.domain.dice.seeds import Commitment
from fraylog.domain.log.entry import Record
from fraylog.domain.log.scribe import Head, Recalled, Request
from fraylog.domain.state import GM
from fraylog.projections.chronicle import CHECKPOINT_EVERY, Chronicle
from fraylog.projections.reading import Log
from fraylog.projections.view import Step, events_of, goes_back_to

_CORRECTIONS = frozenset(get_args(c.Correction))


class Game:
    def __init__(self, log: Log, spacing: int = CHECKPOINT_EVERY) -> None:
        self.gm = Chronicle(log, behind_screen=True, spacing=spacing)
        self.players = Chronicle(log, behind_screen=False, spacing=spacing)
        self.public_promise: Commitment | None = None
        self.sealed_promise: Commitment | None = None

    def chronicle(self, seat: str | None) -> Chronicle:
        return self.gm if seat == GM else self.players

    @property
    def head(self) -> Head:
        view = self.gm.view
        return Head(view.seq, view.hash, view.table, view.fight, self.players.view.fight)

    async def fold(self, record: Record) -> tuple[Step, Step]:
        """The GM's step and the players'. Any waiting comes first, so they move together."""
        gm_back = players_back = None
        if goes_back_to(events_of(record, behind_screen=True)) is not None:
            gm_back = await self.gm.look_back(record)
            players_back = await self.players.look_back(record)
        steps = self.gm.fold(record, gm_back), self.players.fold(record, players_back)
        if record.public.seed:
            self.public_promise = record.public.seed.next
        if record.sealed and record.sealed.seed:
            self.sealed_promise = record.sealed.seed.next
        return steps

    async def recall_for(self, request: Request) -> Recalled | None:
        """The past that a correction needs, or None for any other command."""
        command = request.command
        if type(command) not in _CORRECTIONS:
            return None
        assert isinstance(command, c.Correction)
        check_role(self.gm.view.table, command, request.by)
        to = self.gm.lineage.reach(command)
        entries = []
        for seq in self.gm.lineage.exchange(command.seq) if isinstance(command, c.Amend) else ():
            async for step in self.gm.steps(seq, seq):
                entries.append((seq, events_of(step.record, behind_screen=True)))
        past = Past(to, (await self.gm.recall(to)).fight, tuple(entries))
        shown_to = self.players.lineage.tip_at(to)
        if shown_to == self.players.lineage.tip:
            return Recalled(past, self.players.view.fight, None)
        return Recalled(past, (await self.players.recall(shown_to)).fight, shown_to)
