"""Frames for clients, gathered during one turn of the event loop and written at its end.

A client's update and ack then share one write. And a batch of commands is worked out before the
kernel is called for any of them, which keeps the processor's caches warm.
"""

import asyncio
from collections.abc import Iterable
from typing import Protocol


class Recipient(Protocol):
    def write(self, frames: bytes) -> None: ...


class Outbox:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[Recipient, bytes] = {}

    def post(self, recipients: Iterable[Recipient], frame: bytes) -> None:
        waiting = self._waiting
        if not waiting:
            self._loop.call_soon(self._flush)
        for recipient in recipients:
            waiting[recipient] = waiting[recipient] + frame if recipient in waiting else frame

    def take(self, recipient: Recipient) -> bytes:
        """What waits for one recipient, which must go out before its close frame."""
        return self._waiting.pop(recipient, b"")

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, {}
        for recipient, frames in waiting.items():
            recipient.write(frames)
