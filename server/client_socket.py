"""One client's WebSocket, written to without ever waiting for it."""

import asyncio
from enum import IntEnum
from typing import Literal

from aiohttp import web

from fraylog.domain.refusal import Refusal
from fraylog.server.access import Viewer
from fraylog.server.limits import Limits
from fraylog.server.wire import Format, error_body

Socket = web.WebSocketResponse[Literal[False]]
"""Its text frames are left as bytes."""

_CLOSE_SECONDS = 1
_DRAIN_POLL_SECONDS = 0.02


class Close(IntEnum):
    STOPPING = 1012
    TRY_LATER = 1013
    BAD_HELLO = 4400
    UNAUTHORIZED = 4401
    FORBIDDEN = 4403
    DELETED = 4404
    NO_HELLO = 4408
    DAMAGED = 4500


class ClientSocket:
    """Frames go straight to the transport. aiohttp's own send waits for a stalled client, which
    would hold up a whole table, and a queue and a task for each client cost a third of the speed.
    """

    __slots__ = (
        "_closing",
        "_held",
        "_held_bytes",
        "_limits",
        "_room",
        "_transport",
        "_ws",
        "fell_behind",
        "token",
        "viewer",
        "wants",
        "wire",
    )

    def __init__(
        self,
        ws: Socket,
        transport: asyncio.Transport,
        wire: Format,
        limits: Limits,
    ) -> None:
        self.wire = wire
        self.token = ""
        self.viewer = Viewer("spectator")
        self.wants: frozenset[str] = frozenset()
        self.fell_behind = False
        self._ws = ws
        self._transport = transport
        self._limits = limits
        self._room = limits.backlog_bytes
        self._held: list[bytes] | None = None
        self._held_bytes = 0
        self._closing: asyncio.Task[None] | None = None

    @property
    def is_open(self) -> bool:
        return not (self._closing or self._ws.closed or self._transport.is_closing())

    @property
    def is_catching_up(self) -> bool:
        return self._held is not None

    def send(self, message: object) -> None:
        self.push(self.wire.frame(message))

    def refuse(self, refusal: Refusal, command_id: str | None = None) -> None:
        addressed = {} if command_id is None else {"id": command_id}
        self.send({"type": "error", **addressed, **error_body(refusal)})

    def push(self, frame: bytes) -> None:
        transport = self._transport
        if self._held is not None:
            self._held.append(frame)
            self._held_bytes += len(frame)
            if self._held_bytes > self._limits.backlog_bytes:
                self._cut_off()
        elif self._closing is None and not transport.is_closing():
            if (waiting := transport.get_write_buffer_size()) == 0:
                # One frame may be larger than the limit: a big roster is no sign of a slow client.
                self._room = self._limits.backlog_bytes + len(frame)
            elif waiting > self._room:
                self._cut_off()
                return
            transport.write(frame)

    def hold(self) -> None:
        """Keep live frames back, while the client is brought up to the present."""
        self._held = []

    async def send_ahead(self, frame: bytes) -> None:
        """Write ahead of what is held, at the pace at which the client reads."""
        transport = self._transport
        if self.is_open:
            transport.write(frame)
        least, stalled = len(frame) + self._limits.backlog_bytes, 0.0
        while (
            self.is_open
            and (waiting := transport.get_write_buffer_size()) > self._limits.backlog_bytes // 4
        ):
            least, stalled = min(least, waiting), stalled if waiting >= least else 0
            if (stalled := stalled + _DRAIN_POLL_SECONDS) > self._limits.stalled_seconds:
                self._cut_off()
            await asyncio.sleep(_DRAIN_POLL_SECONDS)

    def release(self) -> None:
        held, self._held, self._held_bytes = self._held, None, 0
        if held:
            self.push(b"".join(held))

    def _cut_off(self) -> None:
        # A close frame would only queue behind all that the client is not reading.
        self.fell_behind = True
        self._held = None
        self._transport.abort()

    def close(self, code: Close, refusal: Refusal | None = None) -> None:
        if self._closing is None:
            self._held = None
            if refusal:
                self.refuse(refusal)
            self._closing = asyncio.create_task(self._close(code))

    async def _close(self, code: Close) -> None:
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._ws.close(code=code, message=code.name.lower().encode())
        except TimeoutError:  # It is not reading, and a plain close would wait until it does.
            self._transport.abort()

    async def finish(self) -> None:
        """Free the socket, even if its client has stopped reading."""
        if self._closing:
            await self._closing
        if self._transport.get_write_buffer_size():
            asyncio.get_running_loop().call_later(_CLOSE_SECONDS, self._transport.abort)
