"""The protocol's HTTP routes, for the client and the command line."""

import asyncio
import json
import os
import re
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any, Self

import aiohttp

from fraylog.errors import PASSING, Refused, Unreachable, refusal_in
from fraylog.links import Link
from fraylog.updates import Json

NETWORK_ERRORS = (aiohttp.ClientError, TimeoutError, UnicodeError)
"""A host name that IDNA cannot encode gives the last."""
CONNECT_SECONDS = 10
_REPLY_SECONDS = 120
_RETRY_PAUSES = (0.25, 0.5, 1, 2)
_BUSY_STATUSES = (429, 502, 503, 504)


class _ProxyBusy(Unreachable):
    """A proxy turned the request away, or could not pass it on."""


class Api:
    """One server, or one table of it, as seen with one token."""

    def __init__(self, server: str, token: str, table: str | None = None) -> None:
        self.server = server
        self._root = f"{server}/api/v1" + (f"/tables/{table}" if table else "")
        self._headers = {"Authorization": f"Bearer {token}"}

    @classmethod
    def at_table(cls, link: Link) -> Self:
        return cls(link.server, link.token, link.table)

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(headers=self._headers)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    @asynccontextmanager
    async def open(
        self, method: str, path: str, patience: float | None = _REPLY_SECONDS, **options: Any
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A successful reply, with its body still to read. Raises Refused or Unreachable."""
        timeout = aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS, sock_read=patience)
        try:
            async with self._session.request(
                method, self._root + path, timeout=timeout, allow_redirects=False, **options
            ) as reply:
                if reply.status >= 300:
                    error = await self._json(reply)
                    if not _is_fraylogs(error):
                        raise no_fraylog(self.server, reply.status)
                    raise refusal_in(error)
                yield reply
        except NETWORK_ERRORS as error:
            raise unreachable(self.server, error) from error

    async def call(self, method: str, path: str, **options: Any) -> Json:
        """Asked once, since asking again could do it twice."""
        async with self.open(method, path, **options) as reply:
            return await self._json(reply)

    async def get(self, path: str, **query: int | str | None) -> Json:
        given = {name: value for name, value in query.items() if value is not None}
        return await self.insist("GET", path, params=given)

    async def command(self, command_id: str, command: Mapping[str, Any]) -> Json:
        return await self.insist("POST", "/commands", json={"id": command_id, "command": command})

    async def insist(self, method: str, path: str, **options: Any) -> Json:
        """For what is safe to repeat: asked again after a busy server or a lost reply."""
        for pause in _RETRY_PAUSES:
            try:
                return await self.call(method, path, **options)
            except Refused as refusal:
                if refusal.code not in PASSING:
                    raise
            except Unreachable as error:
                if not (isinstance(error, _ProxyBusy) or _was_cut_off(error.__cause__)):
                    raise
            await asyncio.sleep(pause)
        return await self.call(method, path, **options)

    async def _json(self, reply: aiohttp.ClientResponse) -> Json:
        try:
            body = json.loads(await reply.read())
        except ValueError:
            body = None
        if not isinstance(body, dict):
            raise no_fraylog(self.server, reply.status)
        return body


def new_command_id() -> str:
    return secrets.token_urlsafe(12)


def _is_fraylogs(error: Json) -> bool:
    """A proxy may answer in JSON too, and its refusal says nothing about the link."""
    return "message" in error and bool(re.fullmatch("[a-z_]+", str(error.get("code"))))


def _was_cut_off(error: BaseException | None) -> bool:
    cuts = (aiohttp.ClientPayloadError, aiohttp.ServerDisconnectedError, aiohttp.ClientOSError)
    return isinstance(error, cuts) and not isinstance(error, aiohttp.ClientConnectorError)


def no_fraylog(server: str, status: int) -> Unreachable:
    if status in _BUSY_STATUSES:
        return _ProxyBusy(f"Cannot reach {server}: a proxy in front of it answered HTTP {status}")
    hint = ", a redirect: use the address that it leads to" if 300 <= status < 400 else ""
    return Unreachable(f"What answers at {server} is not Fraylog (HTTP {status}{hint})")


def unreachable(server: str, error: BaseException) -> Unreachable:
    if isinstance(error, aiohttp.WSServerHandshakeError):
        return no_fraylog(server, error.status)
    if _was_cut_off(error):
        return Unreachable(f"The connection to {server} was cut")
    if isinstance(error, TimeoutError):
        cause = "it did not answer in time"
    elif isinstance(error, aiohttp.ClientConnectorCertificateError):
        cause = "its certificate is not trusted"
    elif isinstance(error, aiohttp.ClientSSLError):
        cause = "it does not speak HTTPS"
    elif isinstance(error, aiohttp.ClientConnectorDNSError):
        cause = "its name was not found"
    elif isinstance(error, aiohttp.ClientConnectorError):
        cause = os.strerror(error.errno).lower() if error.errno else "no connection"
    elif isinstance(error, aiohttp.InvalidURL | UnicodeError):
        cause = "that is not a valid address"
    else:
        cause = "its answer is not HTTP"
    return Unreachable(f"Cannot reach {server}: {cause}")
