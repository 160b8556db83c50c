"""A TCP relay on loopback in front of a test's own server, which can lose what it carries."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, hosted, prefix=""):
        self._hosted, self._prefix = hosted, prefix
        self._transports, self._pumps = [], set()
        self.is_down = False
        self.loses_replies = False
        self.cuts_after = None
        """Bytes of reply after which a connection is cut."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}{self._prefix}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._pumps)

    def link(self, seat):
        return seat.link.replace(self._hosted.url, self.url)

    def cut(self):
        while self._transports:
            self._transports.pop().abort()

    async def _carry(self, reader, writer):
        if self.is_down:
            writer.transport.abort()
            return
        self._pumps.add(asyncio.current_task())
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self._hosted.port)
        self._transports += [writer.transport, server_writer.transport]
        await asyncio.gather(self._ask(reader, server_writer), self._reply(server_reader, writer))

    async def _ask(self, reader, writer):
        """As a proxy would, it takes its prefix off, and knows no path without it."""
        with suppress(OSError):
            while data := await reader.read(65_536):
                if self._prefix:
                    data = data.replace(b" /api/", b" /nowhere/")
                    data = data.replace(f" {self._prefix}/api/".encode(), b" /api/")
                writer.write(data)
        writer.close()

    async def _reply(self, reader, writer):
        carried = 0
        with suppress(OSError):
            while data := await reader.read(512):
                carried += len(data)
                if self.cuts_after is not None and carried > self.cuts_after:
                    break
                if not self.loses_replies:
                    writer.write(data)
        writer.close()


async def eventually(condition):
    """Waits for a function, plain or async, to give something true."""
    async with asyncio.timeout(60):
        while True:
            found = condition()
            if found := await found if asyncio.iscoroutine(found) else found:
                return found
            await asyncio.sleep(0.02)
