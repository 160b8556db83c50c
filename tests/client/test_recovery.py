"""The client while the network, the server or Redis fails."""

import asyncio

import pytest

from fraylog import Client, Refused, Unreachable
from tests.client.relay import Relay, eventually
from tests.support.hosted import Hosted
from tests.support.sheets import BRANN


async def until_seq(updates, seq):
    seen = []
    async with asyncio.timeout(60):
        while not seen or seen[-1].seq < seq:
            seen.append(await anext(updates))
    return seen


async def test_a_command_whose_ack_was_lost_is_rolled_once(hosted, table):
    async with Relay(hosted) as relay, Client(relay.link(table.gm)) as gm:
        relay.loses_replies = True
        rolling = asyncio.create_task(gm.do("roll", dice="10d20"))
        await eventually(lambda: table.gm.whole_feed(kind="roll"))
        relay.cut()
        relay.loses_replies = False
        assert (await rolling)["feed"] == await table.gm.whole_feed(kind="roll")
        assert gm.seq == 2


async def test_what_happened_during_a_drop_comes_with_no_gap_and_no_duplicate(hosted, table):
    async with Relay(hosted) as relay, Client(relay.link(table.spectator)) as spectator:
        updates = spectator.updates()
        relay.is_down = True
        relay.cut()
        for _ in range(5):
            await table.gm.add(BRANN)
        relay.is_down = False
        seen = await until_seq(updates, 6)
    assert [(update.seq, update.snapshot) for update in seen] == [(n, n == 1) for n in range(1, 7)]
    assert seen[-1].board == await table.spectator.board()


async def test_a_long_absence_ends_in_a_snapshot_that_says_why(redis_url):
    async with Hosted(redis_url, resume_entries=2) as hosted, Relay(hosted) as relay:
        table = await hosted.table()
        async with Client(relay.link(table.gm)) as gm:
            updates = gm.updates()
            relay.is_down = True
            relay.cut()
            for _ in range(5):
                await table.gm.add(BRANN)
            relay.is_down = False
            _, caught_up = await until_seq(updates, 6)
        assert (caught_up.snapshot, caught_up.reason) == (True, "too_far_behind")
        assert caught_up.board == await table.gm.board()


async def test_a_command_waits_for_the_server_to_come_back(hosted, table):
    async with Client(table.gm.link) as gm:
        await hosted.stop()
        rolling = asyncio.create_task(gm.do("roll", dice="d20"))
        await hosted.start()
        assert (await rolling)["seq"] == 2


async def test_a_command_waits_for_redis_to_come_back(own_redis):
    async with Hosted(own_redis.url) as hosted:
        table = await hosted.table()
        async with Client(table.gm.link) as gm:
            own_redis.kill()
            rolling = asyncio.create_task(gm.do("roll", dice="d20"))
            done, _ = await asyncio.wait([rolling], timeout=0.5)
            assert not done
            await asyncio.to_thread(own_redis.start)
            assert (await rolling)["seq"] == 2


async def test_a_cancelled_command_can_be_asked_again_by_its_id(hosted, table):
    async with Relay(hosted) as relay, Client(relay.link(table.gm)) as gm:
        relay.loses_replies = True
        rolling = asyncio.create_task(gm.do("roll", id="my-own-id", dice="d20"))
        await eventually(lambda: table.gm.whole_feed(kind="roll"))
        rolling.cancel()
        relay.cut()
        relay.loses_replies = False
        assert (await gm.do("roll", id="my-own-id", dice="d20"))["seq"] == 2


async def test_a_replaced_link_ends_the_updates_and_the_commands(table):
    ann = await table.join("Ann")
    async with Client(ann.link) as client:
        updates = client.updates()
        await table.gm.call("POST", f"/seats/{ann.seat}/link")
        with pytest.raises(Refused) as refused:
            await until_seq(updates, 99)
        assert refused.value.code == "unauthorized"
        with pytest.raises(Refused):
            await client.do("roll", dice="d20")


async def test_closing_frees_a_command_that_is_waiting(hosted, table):
    async with Relay(hosted) as relay:
        async with Client(relay.link(table.gm)) as gm:
            relay.loses_replies = True
            rolling = asyncio.create_task(gm.do("roll", dice="d20"))
            await eventually(lambda: table.gm.whole_feed(kind="roll"))
        with pytest.raises(Unreachable, match="closed"):
            await rolling
