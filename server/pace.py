"""Keeping one table's heavy work off the event loop that all tables share.

The rules and the projections are plain Python that cannot pause. A usual step of theirs takes a
fraction of a millisecond and runs on the loop. A table whose steps take longer runs them *aside*,
in a thread, from which the interpreter takes its lock back whenever the loop has work.
"""

import asyncio
import sys
import threading
import time
import types
from collections.abc import AsyncIterator, Callable, Coroutine, Generator
from typing import Any, TypeVar, cast

T = TypeVar("T")

_FREE_SECONDS = 0.001
"""Of each step. Only the rest counts against a table."""
_SHARE = 0.005
"""Of the loop's time, for what counts. So under 1% of others' commands meet a long step."""
_BURST_SECONDS = 0.02
_LONGEST_ASIDE_SECONDS = 60
_SWITCH_SECONDS = 0.00002
"""The loop waits this long for the lock, a dozen times in a command. Python's own is 5 ms."""
_CHUNK_BYTES = 64 * 1024


class _Here(threading.local):
    is_driven = False
    is_aside = False


here = _Here()


def favour_the_loop() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)


@types.coroutine
def on_loop(waiting: Coroutine[Any, Any, T]) -> Generator[Any, Any, T]:
    """The only way in which work that is given to `Pace.run` may wait."""
    if here.is_driven:
        return cast("T", (yield waiting))
    return (yield from waiting.__await__())


class Pace:
    """One table's steps never overlap, so they may share its history as they would on the loop."""

    __slots__ = ("_queued", "_repaid_at", "_turn")

    def __init__(self) -> None:
        self._repaid_at = 0.0
        self._queued = 0
        self._turn = asyncio.Lock()

    @property
    def is_heavy(self) -> bool:
        return self._repaid_at - time.monotonic() > _BURST_SECONDS / _SHARE

    def forgive(self) -> None:
        self._repaid_at = 0.0

    async def call(self, step: Callable[[], T], aside: bool = False) -> T:
        async def work() -> T:
            return step()

        return await self.run(work(), aside)

    async def run(self, work: Coroutine[Any, Any, T], aside: bool = False) -> T:
        """Each stretch between two waits is a step.

        `aside` is for what may be heavy even at a table that has been light so far.
        """
        resume: Callable[[Any], Any] = work.send
        given: object = None
        while True:
            if aside or self._queued or self.is_heavy:
                done, outcome = await self._step_aside(resume, given)
            else:
                done, outcome = self._step(resume, given)
            if done:
                result: T = outcome
                return result
            try:
                resume, given = work.send, await outcome
            except Exception as error:
                resume, given = work.throw, error

    async def chunks(self, pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        """The same bytes, in chunks that are each worth a step."""

        async def chunk() -> bytes:
            gathered, size = [], 0
            while size < _CHUNK_BYTES and (piece := await anext(pieces, None)) is not None:
                gathered.append(piece)
                size += len(piece)
            return b"".join(gathered)

        while made := await self.run(chunk()):
            yield made

    async def _step_aside(self, resume: Callable[[Any], Any], given: object) -> tuple[bool, Any]:
        self._queued += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(self._step, resume, given, aside=True)
        finally:
            self._queued -= 1

    def _step(
        self, resume: Callable[[Any], Any], given: object, aside: bool = False
    ) -> tuple[bool, Any]:
        """Whether the work is done, and its result or else what it waits for."""
        here.is_driven, here.is_aside, began = True, aside, time.thread_time()
        try:
            return False, resume(given)
        except StopIteration as done:
            return True, done.value
        finally:
            here.is_driven = here.is_aside = False
            if (over := time.thread_time() - began - _FREE_SECONDS) > 0:
                now = time.monotonic()
                owed = max(0, self._repaid_at - now) + over / _SHARE
                self._repaid_at = now + min(owed, _LONGEST_ASIDE_SECONDS)
