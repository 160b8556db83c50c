"""The WebSocket: hello, then the snapshot or the missed updates, then commands."""

import asyncio
import logging
from typing import Annotated, Any, Literal

from aiohttp import WSMessage, WSMsgType, web
from aiohttp.http_websocket import WSMessageTextBytes
from msgspec import Meta, Struct

from fraylog.domain.log.entry import DamagedLog
from fraylog.domain.parsing import parse, parse_command
from fraylog.domain.refusal import Code, Refusal
from fraylog.server.access import identify, unauthorized
from fraylog.server.client_socket import ClientSocket, Close, Socket
from fraylog.server.greeting import greet
from fraylog.server.live_table import LiveTable, damaged
from fraylog.server.routes.requests import TABLE
from fraylog.server.services import SERVICES, Services
from fraylog.server.wire import (
    FORMATS,
    JSON,
    check_command_id,
    check_plain,
    command_id_of,
    too_large,
)

logger = logging.getLogger(__name__)
routes = web.RouteTableDef()

_HEARTBEAT_SECONDS = 30
_OVERSIZE_READ = 16
"""A frame up to this many times the limit is read and refused. A larger one ends the socket."""

_Frame = WSMessage | WSMessageTextBytes
_DATA = (WSMsgType.TEXT, WSMsgType.BINARY)
_CLOSES: dict[Code, Close] = {
    "invalid": Close.BAD_HELLO,
    "unauthorized": Close.UNAUTHORIZED,
    "forbidden": Close.FORBIDDEN,
    "not_found": Close.DELETED,
    "damaged": Close.DAMAGED,
}


class _Hello(Struct):
    token: str
    subscribe: frozenset[Literal["feed", "board", "tally"]] = frozenset({"feed", "board"})
    after: Annotated[int, Meta(ge=0)] | None = None
    hash: str | None = None


@routes.get(TABLE + "/live", allow_head=False)
async def live(request: web.Request) -> web.StreamResponse:
    services = request.app[SERVICES]
    limits = services.limits
    if services.silent_sockets >= limits.silent_sockets:
        raise Refusal("rate_limited", "Too many sockets have not said hello. Try again shortly")
    ws: Socket = web.WebSocketResponse(
        protocols=tuple(FORMATS),
        compress=False,  # It costs most of the throughput, and 145 KB for each connection.
        heartbeat=_HEARTBEAT_SECONDS,
        max_msg_size=limits.message_bytes * _OVERSIZE_READ,
        decode_text=False,
    )
    transport = request.transport
    if transport is None or not ws.can_prepare(request):
        raise Refusal("invalid", "This route is a WebSocket")
    try:
        await ws.prepare(request)
    except ConnectionError:
        return web.Response(status=400)
    client = ClientSocket(ws, transport, FORMATS.get(ws.ws_protocol or "", JSON), limits)
    services.sockets.add(client)
    try:
        await _attend(services, request.match_info["table"], ws, client)
    except Refusal as refusal:
        services.metrics.refused(refusal.code)
        client.close(_CLOSES.get(refusal.code, Close.TRY_LATER), refusal)
    except DamagedLog as damage:
        client.close(Close.DAMAGED, damaged(damage))
    finally:
        services.sockets.remove(client)
        services.metrics.slow_clients.inc(client.fell_behind)
        await client.finish()
    return ws


async def _attend(services: Services, table_id: str, ws: Socket, client: ClientSocket) -> None:
    hello = await _hello(services, ws, client)
    if hello is None:
        return
    table = await _let_in(services, table_id, hello, client)
    try:
        await greet(table, client, hello.after, hello.hash, services.limits.resume_entries)
        while (frame := await ws.receive()).type in _DATA and client.is_open:
            await _answer(services, table, client, frame)
    finally:
        table.dismiss(client)


async def _hello(services: Services, ws: Socket, client: ClientSocket) -> _Hello | None:
    seconds = services.limits.hello_seconds
    services.silent_sockets += 1
    try:
        async with asyncio.timeout(seconds):
            frame = await ws.receive()
    except TimeoutError:
        client.close(Close.NO_HELLO, Refusal("unauthorized", f"No hello came within {seconds:g} s"))
        return None
    finally:
        services.silent_sockets -= 1
    if frame.type not in _DATA:
        return None
    try:
        message = _decode(client, frame)
        _check(services, frame, message)
    except Refusal as refusal:
        client.close(Close.BAD_HELLO, refusal)
        return None
    if message.get("type") != "hello" or "token" not in message:
        raise Refusal("unauthorized", "The first message must be a hello, with a token")
    return parse(message, _Hello)


async def _let_in(
    services: Services, table_id: str, hello: _Hello, client: ClientSocket
) -> LiveTable:
    found = await services.tables.find(table_id)
    viewer = identify(found.glance.meta, hello.token) if found else None
    if found is None or viewer is None:
        raise unauthorized()
    if viewer.role == "invite":
        raise Refusal(
            "forbidden", "An invite only lets you take a seat. Connect with the seat's token"
        )
    client.token, client.viewer, client.wants = hello.token, viewer, hello.subscribe
    table = await services.tables.open(found)
    client.hold()
    table.admit(client)
    return table


def _decode(client: ClientSocket, frame: _Frame) -> dict[str, Any]:
    wire = client.wire
    if (frame.type is WSMsgType.BINARY) != wire.is_binary:
        kind = "binary" if wire.is_binary else "text"
        raise Refusal("invalid", f"This socket speaks {wire.name}, in {kind} frames")
    message = wire.decode(frame.data)
    if not isinstance(message, dict):
        raise Refusal("invalid", "A message is an object with a type")
    return message


def _check(services: Services, frame: _Frame, message: object) -> None:
    if len(frame.data) > services.limits.message_bytes:
        raise too_large("A message", services.limits.message_bytes)
    check_plain(message)


async def _answer(
    services: Services, table: LiveTable, client: ClientSocket, frame: _Frame
) -> None:
    """Whatever is wrong with a message, the client is told and the socket stays usable."""
    command_id = None
    try:
        try:
            message = _decode(client, frame)
        except Refusal:
            _check(services, frame, None)  # Its size is the first thing wrong with it.
            raise
        command_id = command_id_of(message)
        _check(services, frame, message)
        if message.get("type") == "command":
            checked_id, command = (
                check_command_id(command_id),
                parse_command(message.get("command")),
            )
            client.send(await services.play(table, client.viewer.seat, checked_id, command))
        elif message.get("type") == "ping":
            client.send({"type": "pong"})
            await asyncio.sleep(0)
        else:
            raise Refusal("invalid", "type: expected command or ping")
    except Refusal as refusal:
        services.metrics.refused(refusal.code)
        client.refuse(refusal, command_id)
        await asyncio.sleep(0)  # A flood of bad frames must not keep the loop to itself.
