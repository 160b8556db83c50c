"""One audience's fold of a log, able to show any past moment without holding the entries."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Sequence

from fraylog.domain import events as e
from fraylog.domain.log.entry import DamagedLog, Record, check_link, open_entry
from fraylog.domain.log.lineage import Lineage
from fraylog.projections.reading import Log, batches
from fraylog.projections.view import (
    BEFORE_THE_LOG,
    LASTING,
    Step,
    View,
    advance,
    events_of,
    goes_back_to,
)

CHECKPOINT_EVERY = 64


class Chronicle:
    """Checkpoints are a disposable cache. One follows each correction, so that the way from a
    checkpoint to any seq is a plain fold that never has to look further back."""

    def __init__(self, log: Log, behind_screen: bool, spacing: int = CHECKPOINT_EVERY) -> None:
        self.log = log
        self.behind_screen = behind_screen
        self.view = BEFORE_THE_LOG
        self.lineage = Lineage()
        self.round_starts: dict[tuple[int, int], list[int]] = {}
        """By encounter and round. A rewind can make a round start more than once."""
        self._spacing = spacing
        self._checkpoints = [BEFORE_THE_LOG]
        self._recalled = BEFORE_THE_LOG

    async def read_to_end(self, last: int | None = None) -> None:
        """Fold what the log holds, or its entries up to `last`."""
        while self.view.seq != last and (batch := await self.log.read(self.view.seq + 1, 256)):
            for entry in batch[: None if last is None else last - self.view.seq]:
                check_link(entry, self.view.seq + 1, self.view.hash)
                record = open_entry(entry, self.behind_screen)
                self.fold(record, await self.look_back(record))

    async def look_back(self, record: Record) -> View | None:
        """What `fold` needs for a correction. Kept apart, so that folding itself never waits."""
        to = goes_back_to(events_of(record, self.behind_screen))
        if to is not None and not 1 <= to <= self.view.seq:
            raise DamagedLog(record.seq, "goes back to an entry that does not come before it")
        return None if to is None else await self.recall(to)

    def fold(self, record: Record, back: View | None = None) -> Step:
        before, events = self.view, events_of(record, self.behind_screen)
        after = advance(before, record, self.behind_screen, back)
        base = (back or before).fight
        is_action = after.fight is not base or bool(events and type(events[-1]) not in LASTING)
        attack = 0
        for event in events[:3]:  # Only a rewind and a reveal can come before a declaration.
            if type(event) is e.AttackDeclared:
                attack = record.seq
                break
            if type(event) is e.DefenseDeclared and event.prompt in base.prompts:
                attack = base.prompts[event.prompt].seq
        struck: Sequence[int] = ()
        restored: Sequence[int] = ()
        if back:
            struck, restored = self.lineage.append_correction(back.seq, is_action, attack)
        else:
            self.lineage.append(is_action, attack)
        now, then = after.fight.encounter, base.encounter
        if now and now is not then and not (then and then.round == now.round):
            self.round_starts.setdefault((now.number, now.round), []).append(record.seq)
        if back or record.seq % self._spacing == 0:
            self._checkpoints.append(after)
        self.view = after
        return Step(record, self.behind_screen, before, after, struck, restored)

    async def recall(self, seq: int) -> View:
        """The view just after an entry."""
        if seq == self.view.seq:
            return self.view
        if seq == self._recalled.seq:
            return self._recalled
        view = self._checkpoint(seq)
        async for step in self._walk(view, seq):
            view = step.after
        self._recalled = view
        return view

    async def steps(self, first: int, last: int) -> AsyncIterator[Step]:
        """Past entries as they were when they were live."""
        if first <= last:
            async for step in self._walk(self._checkpoint(first - 1), last):
                if step.record.seq >= first:
                    yield step

    def _checkpoint(self, seq: int) -> View:
        return self._checkpoints[bisect_right(self._checkpoints, seq, key=lambda v: v.seq) - 1]

    async def _walk(self, view: View, last: int) -> AsyncIterator[Step]:
        lineage = self.lineage
        async for batch in batches(self.log, view.seq + 1, last):
            for entry in batch:
                check_link(entry, view.seq + 1, view.hash)
                record = open_entry(entry, self.behind_screen)
                to = goes_back_to(events_of(record, self.behind_screen))
                if to is None:
                    after = advance(view, record, self.behind_screen)
                    yield Step(record, self.behind_screen, view, after)
                else:
                    after = self._checkpoint(entry.seq)
                    moved = lineage.between(lineage.tip_at(view.seq), lineage.tip_at(to))
                    yield Step(record, self.behind_screen, view, after, *moved)
                view = after
