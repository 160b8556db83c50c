"""The generator's checks, against a small server that can be told to go wrong."""

import asyncio
import random
import struct
import sys

import pytest
from aiohttp import web

from bench.errors import Spoiled
from bench.load import Load
from bench.servers.floor import Floor, Sizes
from bench.websocket import TEXT, payload_bounds

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The benchmark needs Linux")

UPDATE = b"update".ljust(300)


async def faithful(ws, role, attack):
    await ws.send_frame(UPDATE, web.WSMsgType.TEXT)


@pytest.fixture
async def play():
    """Plays at one table of six seats and three watchers. `tell` sends each update."""
    runners = []

    async def play(tell, how=lambda load: load.play_flat_out(attacks=5), acks=1, patience=60):
        clients = []

        async def live(request):
            ws = web.WebSocketResponse()
            await ws.prepare(request)
            clients.append((ws, await ws.receive_str()))
            await ws.send_str("welcome")
            async for message in ws:
                for client, role in reversed(clients):
                    await tell(client, role, int(message.data))
                for _ in range(acks):
                    await ws.send_str("ack")
            return ws

        app = web.Application()
        app.router.add_get("/{table}", live)
        runners.append(web.AppRunner(app, shutdown_timeout=0.1))
        await runners[-1].setup()
        await web.TCPSite(runners[-1], "127.0.0.1", 0).start()
        server = Floor(0, runners[-1].addresses[0][1], Sizes(20, 0, 0, 0))

        def generate():
            with Load(server, [server.new_table()], patience) as load:
                load.add_watchers(3)
                how(load)
                return load

        return await asyncio.to_thread(generate)

    yield play
    for runner in runners:
        await runner.cleanup()


async def test_each_update_to_each_client_is_counted(play):
    load = await play(faithful, lambda load: load.play_flat_out(attacks=100))
    assert (len(load.took), load.deliveries) == (100, 900)


async def test_an_open_loop_makes_one_attack_at_each_table(play):
    load = await play(faithful, lambda load: load.play_a_second(random.Random(1)))
    assert (len(load.took), load.deliveries) == (1, 9)


async def test_an_update_that_takes_many_reads_counts_once(play):
    async def at_length(ws, role, attack):
        await ws.send_str("update" * 12_000)

    assert (await play(at_length)).deliveries == 45


@pytest.mark.parametrize(
    ("victim", "complaint"), [("gm", "Client 0 .* 2 updates of 3"), ("spectator", "4 updates of 5")]
)
async def test_a_lost_update_spoils_the_run(play, victim, complaint):
    async def forgetful(ws, role, attack):
        if (role, attack) != (victim, 2):
            await faithful(ws, role, attack)

    with pytest.raises(Spoiled, match=complaint):
        await play(forgetful, patience=2)


async def test_an_update_too_many_spoils_the_run(play):
    async def stammering(ws, role, attack):
        for _ in range(2 if (role, attack) == ("spectator", 0) else 1):
            await faithful(ws, role, attack)

    with pytest.raises(Spoiled, match="6 updates of 5"):
        await play(stammering)


async def test_a_missing_ack_spoils_the_run(play):
    with pytest.raises(Spoiled, match="0 acks for 5 attacks"):
        await play(faithful, acks=0, patience=2)


async def test_a_message_that_is_not_expected_spoils_the_run(play):
    async def refusing(ws, role, attack):
        await ws.send_str("not your turn")

    with pytest.raises(Spoiled, match="not your turn"):
        await play(refusing)


@pytest.mark.parametrize(
    ("header", "size"),
    [
        (bytes([TEXT, 5]), 5),
        (struct.pack("!BBH", TEXT, 126, 300), 300),
        (struct.pack("!BBQ", TEXT, 127, 70_000), 70_000),
    ],
)
def test_a_frame_is_never_taken_for_whole_before_it_is(header, size):
    data = header + bytes(size)
    assert payload_bounds(data, 0) == (len(header), len(data))
    for cut in (*range(len(header) + 1), len(data) - 1):
        assert payload_bounds(data[:cut], 0)[1] > cut
