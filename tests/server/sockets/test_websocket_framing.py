"""The connection itself, with frames that an ordinary client library would not let a test send."""

import asyncio
import json
import random
from unittest.mock import Mock

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from fraylog.server.sockets.websocket import WebSocket
from tests.support.hosted import PATIENCE, Hosted


class Bare:
    """A client that answers nothing by itself."""

    async def open(self, server, table):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", server.port)
        self.core = ClientProtocol(parse_uri(f"ws://127.0.0.1/api/v1/tables/{table.id}/live"))
        self.core.send_request(self.core.connect())
        self.writer.write(b"".join(self.core.data_to_send()))
        self.core.receive_data(await self.reader.readuntil(b"\r\n\r\n"))
        assert (self.core.events_received()[0].status_code, self.core.handshake_exc) == (101, None)
        self.hello = json.dumps({"type": "hello", "token": table.gm.token}).encode()
        self.frames = []
        return self

    def send(self, opcode, data, fin=True, mask=True):
        self.writer.write(Frame(opcode, data, fin).serialize(mask=mask))

    async def hears(self, opcode, start=b""):
        """False if the server ends the connection first."""
        async with asyncio.timeout(PATIENCE):
            while not any(f.opcode is opcode and f.data.startswith(start) for f in self.frames):
                if not (data := await self.reader.read(65_536)):
                    return False
                self.core.receive_data(data)
                self.frames += self.core.events_received()
        return True


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def heard_from(reads, most_bytes=1 << 20):
    """The messages that come of exactly these reads, which a real socket would not keep apart."""
    listener = Mock()
    connection = WebSocket(Mock(), listener, most_bytes)
    for data in reads:
        connection.data_received(data)
    return [call.args for call in listener.on_message.call_args_list]


@pytest.fixture
async def bare(hosted, table):
    client = await Bare().open(hosted, table)
    yield client
    client.writer.close()


async def test_a_message_may_come_in_fragments_with_a_ping_between(bare):
    bare.send(Opcode.TEXT, bare.hello[:9], fin=False)
    bare.send(Opcode.PING, b"there?")
    bare.send(Opcode.CONT, bare.hello[9:])
    assert await bare.hears(Opcode.PONG, b"there?")
    assert await bare.hears(Opcode.TEXT, b'{"type":"snapshot"')


@pytest.mark.parametrize("size", [1, 125, 126, 127, 65_535, 65_536])
def test_a_message_of_any_size_is_read_whole(size):
    data = random.Random(size).randbytes(size).hex()[:size].encode()
    text, binary = (masked(opcode, data) for opcode in (Opcode.TEXT, Opcode.BINARY))
    expected = [(data, False), (data, True)] * 3
    assert heard_from([text, binary, text + binary, text, binary]) == expected


def test_a_payload_that_looks_like_a_frame_is_never_taken_for_one():
    lookalike = masked(Opcode.TEXT, b"not a message")
    header = bytes([0x82, 0x80 + len(lookalike), 0, 0, 0, 0])  # This mask changes nothing.
    before, after = masked(Opcode.TEXT, b"before"), masked(Opcode.TEXT, b"after")
    expected = [(b"before", False), (lookalike, True), (b"after", False)]
    assert heard_from([before + header, lookalike, after]) == expected


async def test_nothing_is_heard_past_the_size_limit_or_inside_another_message():
    small = masked(Opcode.TEXT, b"small")
    assert heard_from([masked(Opcode.TEXT, bytes(101)), small], most_bytes=100) == []
    assert heard_from([masked(Opcode.TEXT, b"begun", fin=False), small]) == []


async def test_a_frame_against_the_standard_closes_the_socket(bare):
    bare.send(Opcode.TEXT, bare.hello, mask=False)
    assert await bare.hears(Opcode.CLOSE, (1002).to_bytes(2))


@pytest.mark.parametrize("pieces", [[b'"\xff"'], [b'"\xed\xa0\x80"'], [b'"\xe7', b'\xab"']])
async def test_text_that_is_not_utf_8_closes_the_socket(bare, pieces):
    for place, piece in enumerate(pieces):
        bare.send(Opcode.CONT if place else Opcode.TEXT, piece, fin=piece is pieces[-1])
    assert await bare.hears(Opcode.CLOSE, (1007).to_bytes(2))


async def test_a_character_may_span_fragments_and_nothing_is_heard_after_a_bad_one():
    whole = "竜".encode()
    split = masked(Opcode.TEXT, whole[:1], fin=False) + masked(Opcode.CONT, whole[1:])
    bad, late = masked(Opcode.TEXT, b"\xff"), masked(Opcode.TEXT, b"late")
    reads = [masked(Opcode.BINARY, b"\xff"), split + bad + late, late]
    assert heard_from(reads) == [(b"\xff", True), (whole, False)]


@pytest.mark.parametrize("version", ["14", "0", ""])
async def test_a_client_of_another_version_is_told_ours(hosted, table, version):
    headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": version}
    headers["Sec-WebSocket-Key"] = "A" * 22 + "=="
    url = f"{hosted.url}/api/v1/tables/{table.id}/live"
    async with hosted.http.get(url, headers=headers) as reply:
        assert (reply.status, reply.headers["Sec-WebSocket-Version"]) == (400, "13")


async def test_a_command_sent_just_before_closing_still_lands(bare, table):
    watcher = await table.spectator.follow()
    command = {"type": "command", "id": "last-words", "command": {"do": "roll", "dice": "d6"}}
    bare.send(Opcode.TEXT, bare.hello)
    bare.send(Opcode.TEXT, json.dumps(command).encode())
    bare.send(Opcode.CLOSE, (1000).to_bytes(2))
    assert await bare.hears(Opcode.CLOSE, (1000).to_bytes(2))
    assert (await watcher.next("update"))["feed"][0]["command_id"] == "last-words"


@pytest.mark.slow
async def test_a_silent_client_is_pinged_and_then_dropped_and_one_that_answers_stays(redis_url):
    async with Hosted(redis_url, heartbeat_seconds=0.4) as server:
        table = await server.table()
        answering, silent = await table.spectator.follow(), await Bare().open(server, table)
        silent.send(Opcode.TEXT, silent.hello)
        assert await silent.hears(Opcode.PING)
        assert not await silent.hears(Opcode.CLOSE)
        silent.writer.close()
        await answering.reaches((await table.gm.do("roll", dice="d6"))["seq"])
        assert len(server.services.sockets) == 1
