"""A live connection to one table, which mends itself. See docs/python-client.md."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, Self
from weakref import WeakSet

import aiohttp
import msgpack

from fraylog.api import CONNECT_SECONDS, NETWORK_ERRORS, Api, new_command_id, unreachable
from fraylog.errors import PASSING, Refused, Unreachable, refusal_in
from fraylog.links import read_link
from fraylog.updates import Inbox, Json, Update, read_update, recent_items

log = logging.getLogger("fraylog.client")

_SUBPROTOCOL = "fraylog.v1.msgpack"
_FINAL_CLOSES = frozenset({4400, 4401, 4403, 4404, 4500})
_HEARTBEAT_SECONDS = 20
_LONGEST_PAUSE = 3.0
_MESSAGE_BYTES = 64 * 1024


async def take_seat(invite: str, name: str) -> str:
    """Take a seat with an invite link, and give the seat's own link. Keep it, to come back."""
    link = read_link(invite)
    async with Api.at_table(link) as api:
        taken = await api.call("POST", "/seats", json={"name": name})
    return f"{link.server}/t/{link.table}#{taken['token']}"


class Client:
    """One GM, player or spectator at a table. Use it with `async with`.

    Entering waits for the board, and raises Refused or Unreachable if the first try fails. From
    then on it reconnects and resumes for as long as the link is valid.
    """

    def __init__(
        self,
        link: str,
        *,
        subscribe: Sequence[Literal["feed", "board", "tally"]] = ("feed", "board"),
    ) -> None:
        self._link = read_link(link)
        self._subscribe = list(subscribe)
        self._now = Update(seq=0, hash="")
        self._feed: list[Json] = []
        self._welcome: Json = {}
        self._inboxes: WeakSet[Inbox] = WeakSet()
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._follower: asyncio.Task[None] | None = None
        self._ending: Exception | None = None
        self._news = asyncio.Event()
        # One command is in flight at a time, so that a retry cannot change their order.
        self._sending = asyncio.Lock()
        self._awaited: str | None = None
        self._reply: Json | None = None

    @property
    def role(self) -> str:
        """`gm`, `player` or `spectator`."""
        return str(self._welcome.get("role", ""))

    @property
    def seat(self) -> str | None:
        return self._welcome.get("seat")

    @property
    def seq(self) -> int:
        return self._now.seq

    @property
    def hash(self) -> str:
        """Of the latest entry. An audit that is given it shows that the log was not rewritten."""
        return self._now.hash

    @property
    def board(self) -> Json:
        return self._now.board

    @property
    def tally(self) -> Json:
        return self._now.tally

    @property
    def feed(self) -> Sequence[Json]:
        """The latest items, oldest first."""
        return self._feed

    async def __aenter__(self) -> Self:
        if self._follower:
            raise RuntimeError("A Client connects once. Make another")
        self._follower = asyncio.create_task(self._follow())
        try:
            await self._until(lambda: self.seq > 0)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for inbox in self._inboxes:
            inbox.end(StopAsyncIteration())
        self._end(Unreachable("The client is closed"))
        if self._follower:
            self._follower.cancel()
            await asyncio.wait([self._follower])

    def updates(self) -> AsyncIterator[Update]:
        """A snapshot of this moment, then one update for each entry, until the client closes."""
        self._check_open()
        inbox = Inbox(self._snapshot)
        self._inboxes.add(inbox)
        return inbox

    async def items_after(self, seq: int) -> list[Json]:
        """The next page of the feed, however far back: whole entries, oldest first.

        It is empty only if none follow. It is asked again for as long as the server is away.
        """
        page: Json = {"items": [], "next": seq}
        pauses = _pauses()
        async with Api.at_table(self._link) as api:
            while not page["items"] and "next" in page:
                self._check_open()
                try:
                    page = await api.get("/feed", after=page["next"])
                except (Refused, Unreachable) as error:
                    if isinstance(error, Refused) and error.code not in PASSING:
                        raise
                    await asyncio.sleep(next(pauses))
        return list(page["items"])

    async def do(self, command: str, /, *, id: str | None = None, **fields: Any) -> Json:
        """Send a command, and give its ack once `board` shows its effect. Raises Refused.

        It is sent again, with the same id, for as long as the server is away or busy. If you
        cancel it, it may have landed: pass an `id` of your own to be able to ask again.
        """
        command_id = new_command_id() if id is None else id
        message = {"type": "command", "id": command_id, "command": {**fields, "do": command}}
        frame = msgpack.packb(message)
        if len(frame) > _MESSAGE_BYTES:  # A huge one would end each socket that it was sent on.
            raise Refused("too_large", f"A message is limited to {_MESSAGE_BYTES >> 10} KiB")
        pauses = _pauses()
        async with self._sending:
            while True:
                reply = await self._ask(command_id, frame)
                if reply and reply["type"] == "ack":
                    return reply
                if reply and reply["code"] not in PASSING:
                    raise refusal_in(reply)
                await asyncio.sleep(next(pauses))

    async def _ask(self, command_id: str, frame: bytes) -> Json | None:
        """The reply, or None if the socket was lost first."""
        await self._until(lambda: self._socket is not None)
        socket = self._socket
        assert socket is not None
        self._awaited, self._reply = command_id, None
        with suppress(aiohttp.ClientError, OSError):  # The follower sees the loss too.
            await socket.send_bytes(frame)
        await self._until(lambda: self._is_answered() or self._socket is not socket)
        return self._reply if self._is_answered() else None

    def _is_answered(self) -> bool:
        return self._reply is not None and self._reply.get("seq", 0) <= self.seq

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._check_open()
            self._news.clear()
            await self._news.wait()

    def _check_open(self) -> None:
        if self._follower is None:
            raise RuntimeError("Connect first: async with Client(link) as client")
        if self._ending:
            raise self._ending

    def _snapshot(self, reason: str | None) -> Update:
        now = self._now
        return replace(now, feed=self._feed, struck=(), restored=(), snapshot=True, reason=reason)

    def _end(self, ending: Exception) -> None:
        self._ending = self._ending or ending
        for inbox in self._inboxes:
            inbox.end(ending)
        self._news.set()

    async def _follow(self) -> None:
        """Keeps a socket open. Whatever stops it for good is raised to everyone who waits."""
        try:
            timeout = aiohttp.ClientTimeout(CONNECT_SECONDS)  # It covers only the handshake.
            async with aiohttp.ClientSession(timeout=timeout) as session:
                pauses = _pauses()
                while True:
                    try:
                        failure = await self._attend(session)
                    except NETWORK_ERRORS as error:
                        failure = unreachable(self._link.server, error)
                    if not self.seq:
                        raise failure
                    if self._socket:
                        log.info("The connection was lost. Reconnecting")
                        self._socket, pauses = None, _pauses()
                        self._news.set()
                    await asyncio.sleep(next(pauses))
        except Exception as error:
            self._end(error)
        finally:
            self._socket = None

    async def _attend(self, session: aiohttp.ClientSession) -> Exception:
        """One socket's life. It gives what ended it, or raises that if no retry can help."""
        link = self._link
        hello: Json = {"type": "hello", "token": link.token, "subscribe": self._subscribe}
        if self.seq:
            hello |= {"after": self.seq, "hash": self.hash}
        failure: Exception = Unreachable(f"The connection to {link.server} was cut")
        async with session.ws_connect(
            f"{link.server}/api/v1/tables/{link.table}/live",
            protocols=[_SUBPROTOCOL],
            heartbeat=_HEARTBEAT_SECONDS,
            timeout=aiohttp.ClientWSTimeout(ws_close=1),
            max_msg_size=0,
        ) as socket:
            if socket.protocol != _SUBPROTOCOL:
                return Unreachable(f"What answers at {link.server} does not speak {_SUBPROTOCOL}")
            await socket.send_bytes(msgpack.packb(hello))
            while (frame := await socket.receive()).type is aiohttp.WSMsgType.BINARY:
                message = msgpack.unpackb(frame.data)
                if message["type"] == "update" and message["seq"] != self.seq + 1:
                    break  # Resuming fills the gap.
                if message["type"] == "error":
                    failure = refusal_in(message)
                self._take(message, socket)
                self._news.set()
            if frame.type is aiohttp.WSMsgType.CLOSE and frame.data in _FINAL_CLOSES:
                raise failure
        return failure

    def _take(self, message: Json, socket: aiohttp.ClientWebSocketResponse) -> None:
        match message["type"]:
            case "welcome":
                if self._welcome:
                    log.info("Connected again")
                self._welcome, self._socket = message, socket
            case "snapshot" | "update":
                self._now = read_update(self._now, message)
                self._feed = recent_items(self._feed, self._now)
                for inbox in self._inboxes:
                    inbox.put(self._now)
                if self._now.snapshot and self._reply and not self._is_answered():
                    # Redis lost the entry after the ack, so its update will never come.
                    self._reply = {"type": "error", "code": "unavailable"}
            case "ack" | "error" if socket is self._socket:
                # A message that could not be decoded is refused with no id.
                if message.get("id", self._awaited) == self._awaited:
                    self._reply = self._reply or message


def _pauses() -> Iterator[float]:
    """Ever longer, and uneven, so that a table's clients do not all come back at once."""
    pause = 0.1
    while True:
        yield random.uniform(pause / 2, pause)
        pause = min(_LONGEST_PAUSE, pause * 2)
