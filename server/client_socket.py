"""One client's WebSocket, written to without ever waiting for it."""

import asyncio
from enum import IntEnum

from fraylog.domain.refusal import Refusal
from fraylog.server.access import Viewer
from fraylog.server.limits import Limits
from fraylog.server.outbox import Outbox
from fraylog.server.websocket import WebSocket
from fraylog.server.wire import Format, error_body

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
    """Frames go from the outbox to the transport. Waiting for a stalled client would hold up a
    table, and a queue and a task for each client cost a third of the speed.
    """

    __slots__ = (
        "_held",
        "_held_bytes",
        "_limits",
        "_outbox",
        "_room",
        "_transport",
        "fell_behind",
        "is_sent_away",
        "token",
        "viewer",
        "wants",
        "wire",
        "ws",
    )

    def __init__(self, ws: WebSocket, wire: Format, limits: Limits, outbox: Outbox) -> None:
        self.wire = wire
        self.token = ""
        self.viewer = Viewer("spectator")
        self.wants: frozenset[str] = frozenset()
        self.fell_behind = False
        self.is_sent_away = False
        """The server ended it, so nothing more that it says is heeded."""
        self.ws = ws
        self._transport = ws.transport
        self._limits = limits
        self._outbox = outbox
        self._room = limits.backlog_bytes
        self._held: list[bytes] | None = None
        self._held_bytes = 0

    @property
    def is_open(self) -> bool:
        return self.ws.is_open and not self._transport.is_closing()

    @property
    def is_catching_up(self) -> bool:
        return self._held is not None

    def send(self, message: object) -> None:
        self.push(self.wire.frame(message))

    def refuse(self, refusal: Refusal, command_id: str | None = None) -> None:
        addressed = {} if command_id is None else {"id": command_id}
        self.send({"type": "error", **addressed, **error_body(refusal)})

    def push(self, frame: bytes) -> None:
        self._outbox.post((self,), frame)

    def write(self, frames: bytes) -> None:
        transport = self._transport
        if self._held is not None:
            self._held.append(frames)
            self._held_bytes += len(frames)
            if self._held_bytes > self._limits.backlog_bytes:
                self._cut_off()
        elif self.ws.is_open and not transport.is_closing():
            if (waiting := transport.get_write_buffer_size()) == 0:
                # One write may be larger than the limit: a big roster is no sign of a slow client.
                self._room = self._limits.backlog_bytes + len(frames)
            elif waiting > self._room:
                self._cut_off()
                return
            transport.write(frames)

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
            self.write(b"".join(held))

    def _cut_off(self) -> None:
        # A close frame would only queue behind all that the client is not reading.
        self.fell_behind = self.is_sent_away = True
        self._held = None
        self.ws.abort()

    def close(self, code: Close, refusal: Refusal | None = None) -> None:
        if not self.is_sent_away:
            updates = self._outbox.take(self)
            if self._held is None:  # To one that is still catching up, they would leave a gap.
                self.write(updates)
            self._held = None
            if refusal:
                self.refuse(refusal)
                self.write(self._outbox.take(self))
            self.is_sent_away = True
            self.ws.close(code, code.name.lower())
