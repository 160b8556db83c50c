"""The floor's server: `python -m bench.servers.floor_app GM_UPDATE UPDATE ACK`, each a size.

It decodes nothing and stores nothing. Frames are made once and go straight to each transport,
which is quicker than aiohttp's own `send_bytes`, so no server built on aiohttp has less to do.
"""

import asyncio
import gc
import socket
import struct
import sys
from collections import defaultdict

from aiohttp import web

from bench.websocket import LOOPBACK, TEXT
from fraylog.server.hosting.process import run_loop


def _frame(start: bytes, size: int) -> bytes:
    return struct.pack("!BBH", TEXT, 126, size) + start.ljust(size)


async def serve(gm_update_size: int, update_size: int, ack_size: int) -> None:
    gm_update, update = _frame(b"update", gm_update_size), _frame(b"update", update_size)
    ack = _frame(b"ack", ack_size)
    tables: defaultdict[str, dict[asyncio.Transport, bytes]] = defaultdict(dict)

    async def live(request: web.Request) -> web.StreamResponse:
        ws = web.WebSocketResponse(compress=False, decode_text=False)
        await ws.prepare(request)
        table, own = tables[request.path], request.transport
        assert own
        table[own] = gm_update if (await ws.receive()).data == b"gm" else update
        try:
            await ws.send_str("welcome")
            async for _ in ws:
                for transport, frame in table.items():
                    transport.write(frame)
                own.write(ack)
        finally:
            del table[own]
        return ws

    app = web.Application()
    app.router.add_get("/{table}", live)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    listener = socket.create_server((LOOPBACK, 0))
    await web.SockSite(runner, listener, backlog=4_096).start()
    gc.collect()
    gc.freeze()
    print(f"http://{LOOPBACK}:{listener.getsockname()[1]}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    run_loop(serve(*map(int, sys.argv[1:])))
