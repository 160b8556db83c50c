"""A history's counts, worked out only when someone asks, and kept for the next who does."""

from bisect import bisect_right
from operator import itemgetter
from weakref import WeakKeyDictionary

from fraylog.domain.history.history import CHECKPOINT_EVERY, History
from fraylog.domain.history.view import MISFITS, Step, does_not_follow, goes_back_to
from fraylog.projections.tally.counts import NO_COUNTS, Counts, count

_SEQ = itemgetter(0)


class _Known:
    """Counts, each with its seq. As in a history, a checkpoint follows every correction."""

    def __init__(self) -> None:
        self._checkpoints = [(0, NO_COUNTS)]
        self._furthest = self._latest = self._checkpoints[0]

    def nearest(self, seq: int) -> tuple[int, Counts]:
        if self._furthest[0] <= seq:
            return self._furthest
        checkpoint = self._checkpoints[bisect_right(self._checkpoints, seq, key=_SEQ) - 1]
        return self._latest if checkpoint[0] < self._latest[0] <= seq else checkpoint

    def keep(self, step: Step, counts: Counts) -> None:
        self._latest = known = (step.after.seq, counts)
        if known[0] > self._furthest[0]:
            self._furthest = known
            if step.move or known[0] % CHECKPOINT_EVERY == 0:
                self._checkpoints.append(known)


_KNOWN: WeakKeyDictionary[History, _Known] = WeakKeyDictionary()


def _known(history: History) -> _Known:
    return _KNOWN.get(history) or _KNOWN.setdefault(history, _Known())


async def counts_at(history: History, seq: int) -> Counts:
    counted, counts = _known(history).nearest(seq)
    if counted < seq:
        async for step in history.steps(counted + 1, seq):
            counts = await counts_after(history, step, counts)
    return counts


async def counts_after(history: History, step: Step, before: Counts) -> Counts:
    to = step.move and goes_back_to(step.record, step.behind_screen)
    base = await counts_at(history, to) if to else before
    try:
        counts = count(before, base, step)
    except MISFITS as error:
        raise does_not_follow(step.record) from error
    _known(history).keep(step, counts)
    return counts
